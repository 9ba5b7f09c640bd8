// The readers on a schema that no job has: many fields, two objects, and a JSON subtree.
#include <gmock/gmock.h>

#include "host/util/number.hpp"
#include "tests/support/data.hpp"

namespace pairslice::test {
namespace {

using host::FieldType;

const host::Schema& schema() {
  static const host::Schema wide{.inputs = {{"block", FieldType::kJson},
                                            {"a.x", FieldType::kBytes},
                                            {"a.y", FieldType::kBytes},
                                            {"b.x", FieldType::kBytes},
                                            {"c", FieldType::kBytes},
                                            {"d", FieldType::kBytes},
                                            {"e", FieldType::kBytes},
                                            {"f", FieldType::kBytes},
                                            {"slot", FieldType::kNumber, host::kNumberBytes}}};
  return wide;
}

// The subtree, then the other fields in hex; or else the fault.
std::string read_one(const std::string& text) {
  const Record record = read_records(schema(), text).at(0);
  if (record.fault) return record.fault->field + ": " + record.fault->detail;
  std::string line(record.fields[0].begin(), record.fields[0].end());
  for (const Bytes& field : std::span(record.fields).subspan(1)) line += " " + to_hex(field);
  return line;
}

constexpr const char* kRest = R"(,"b.x":"03","c":"04","d":"05","e":"06","f":"07","slot":9})";
constexpr const char* kValues = " 01 02 03 04 05 06 07 0000000000000009";

TEST(Schema, ASubtreeKeepsItsText) {
  for (const std::string block : {R"({"body": [1, {"z": "}"}]})", "[]", R"("a\"b")", "-1.5e3", "true"}) {
    EXPECT_EQ(read_one(R"({"block": )" + block + R"( ,"a":{"y":"02","x":"01"})" + kRest), block + kValues);
    std::string cell;
    for (const char c : block) cell.append(c == '"' ? 2 : 1, c);
    EXPECT_EQ(
        read_one("slot,block,a.x,a.y,b,c,d,e,f\n9,\" " + cell + R"(",01,02,"{""x"":""03""}",04,05,06,07)"),
        block + kValues);
  }
}

TEST(Schema, RefusesWhatIsNoSubtreeOrObject) {
  const std::string header = "block,a.x,a.y,b.x,c,d,e,f,slot\n";
  for (const char* cell : {"{", "\"1,2\"", "nothing", "\"1],[2\""})
    EXPECT_EQ(read_one(header + cell + ",01,02,03,04,05,06,07,9"), "block: expected a JSON value") << cell;
  EXPECT_EQ(read_records(schema(), header + ",01,02,03,04,05,06,07,9").at(0).fault->reason,
            Reason::kMissingField);
  EXPECT_EQ(read_one(std::string(R"({"block":1,"a":7)") + kRest), "a: expected a JSON object with x and y");
  EXPECT_EQ(read_one(std::string(R"({"block":1,"a":{},"A":{})") + kRest),
            "a: the field is given more than once");
  EXPECT_EQ(read_one(std::string(R"({"block":1,"a":{"x":"01"})") + kRest),
            "a: a.y; the record has block, a, b.x, c, d, e, f, slot");
}

}  // namespace
}  // namespace pairslice::test
