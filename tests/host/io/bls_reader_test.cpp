// The forms of records that only BLS12-381 has.
#include <gmock/gmock.h>

#include "host/io/key_reader.hpp"
#include "host/jobs/ethereum/amounts.hpp"
#include "host/util/number.hpp"
#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

// Its shape, its fields and its fault.
std::string shown(const Record& record) {
  std::string text = record.precompile ? "input " : "";
  if (const std::optional<Aggregate>& shape = record.aggregate) {
    text +=
        std::to_string(shape->keys) + "/" + (shape->messages ? std::to_string(*shape->messages) : "-") + " ";
    for (const std::uint32_t index : shape->indices.value_or(std::vector<std::uint32_t>()))
      text += "#" + std::to_string(index) + " ";
  }
  for (const Bytes& field : record.fields) text += to_hex(field) + ",";
  return record.fault ? text + record.fault->field + " " + std::string(to_string(record.fault->reason))
                      : text;
}

std::string read(const std::string& text, Operation operation = Operation::kVerify) {
  std::string all;
  for (const Record& record : bls_records(operation, text)) all += (all.empty() ? "" : " | ") + shown(record);
  return all;
}

TEST(BlsReader, Lists) {
  EXPECT_EQ(read(R"({"signature":"cc","Messages":["0xB1",""],"PUBKEYS":["a1","a2"]})"), "2/2 a1,a2,b1,,cc,");
  EXPECT_EQ(read(R"({"indices":[7.0,"8"],"message_text":"a","signature":"cc","pubkeys":null})"),
            "0/- #7 #8 61,cc,");
  EXPECT_EQ(read(R"({"pubkeys":["a1","zz"],"messages":7})"), "2/2 a1,pubkeys bad-hex");
  EXPECT_EQ(read(R"({"pubkeys":["a1"],"messages":"b1"})"), "1/1 a1,messages bad-record");
  EXPECT_EQ(read(R"({"pubkeys":["a1"],"messages":[["b1"]]})"), "1/1 a1,messages bad-record");
  EXPECT_EQ(read(R"({"pubkeys":"a1"})"), "pubkeys bad-record");
  EXPECT_EQ(read(R"({"pubkey":"a1","messages":["b1"]})"), "pubkeys missing-field");
  for (const std::string index : {"-1", "1.000", "4294967296", "null", "\"\""})
    EXPECT_EQ(read(R"({"indices":[)" + index + "]}"), "indices bad-record") << index;
}

TEST(BlsReader, RivalFieldsRefuseARecord) {
  EXPECT_EQ(read(R"({"pubkey":"a1","pubkeys":["a1"]})"), "pubkey bad-record");
  EXPECT_EQ(read(R"({"indices":[1],"pubkeys":["a1"]})"), "indices bad-record");
  EXPECT_EQ(read(R"({"pubkeys":["a1"],"Pubkeys":["a2"]})"), "pubkeys bad-record");
  EXPECT_EQ(read(R"({"pubkeys":["a1"],"messages":["b1"],"message":""})"), "message bad-record");
  EXPECT_EQ(read(R"({"pubkeys":["a1"],"messages":["b1"],"message_text":""})"), "messages bad-record");
  EXPECT_EQ(read(R"({"input":"00","pairs":[]})", Operation::kCheck), "pairs bad-record");
}

TEST(BlsReader, OtherCurvesIgnoreTheseFields) {
  const std::string text =
      R"({"pubkey":"a1","message":"","signature":"cc","pubkeys":[],"indices":3,"input":1,"pairs":[]})";
  EXPECT_EQ(shown(read_records(Operation::kVerify, text).at(0)), "a1,,cc,");
  EXPECT_EQ(shown(read_records(Operation::kCheck, text).at(0)), "");
}

TEST(BlsReader, Csv) {
  EXPECT_EQ(
      read("pubkey;pubkeys;indices;message;signature\na1;;;b1;cc\n;\"[\"\"a1\"\"]\";;;cc\n;;[1,2];b1;cc"),
      "a1,b1,cc, | 1/- a1,,cc, | 0/- #1 #2 b1,cc,");
  EXPECT_EQ(read("pubkeys\tmessages\tsignature\n[\"a1\"]\t[\"b1\"]\tcc"), "1/1 a1,b1,cc,");
  EXPECT_EQ(read("Name,Input\nfirst,0x01", Operation::kCheck), "input 01,");
  EXPECT_EQ(
      read("Randomness of a day\nRound,Signature,Previous Signature\n 258 ,cc,\n1.5,cc,", Operation::kBeacon),
      "0000000000000102,cc,,, | round bad-record");
}

TEST(BlsReader, TooManyKeys) {
  std::string list = "0";
  for (std::size_t i = 1; i < kMaxKeys; ++i) list += ",0";
  const auto fault = [](const std::string& indices) {
    return bls_records(Operation::kVerify, R"({"message":"","signature":"","indices":[)" + indices + "]}")
        .at(0)
        .fault;
  };
  EXPECT_FALSE(fault(list));
  EXPECT_EQ(fault(list + ",0").value().reason, Reason::kTooLarge);
}

TEST(BlsReader, Amounts) {
  const auto amount = [](const std::string& value, std::string_view form = "") {
    host::Schema schema = host::schema_of(Operation::kDeposit);
    schema.inputs.at(schema.index_of("amount")) = host::amount_field(form);
    const Record record =
        read_records(schema,
                     R"({"pubkey":"","withdrawal_credentials":"","signature":"","amount":)" + value + "}")
            .at(0);
    return record.fault ? 0 : host::from_big_endian(record.fields.at(2));
  };
  for (const char* value : {"32000000000", R"("32000000000")", R"("0x0040597307000000")", R"("0x773594000")",
                            R"("0X00000000773594000")"})
    EXPECT_EQ(amount(value), 32'000'000'000) << value;
  EXPECT_EQ(amount(R"("00CA9A3B00000000")", "decimal"), 1'000'000'000);
  EXPECT_EQ(amount(R"("'0040597307000000")", "log"), 32'000'000'000);
  EXPECT_EQ(amount(R"("0040597307000000")", "decimal"), 40'597'307'000'000);
  EXPECT_EQ(amount("1000000000000000", "log"), 1'000'000'000'000'000);
  for (const char* value : {R"("0040597307000000")", R"("0x10000000000000000")", R"("0x")", R"("3b9aca00")"})
    EXPECT_EQ(amount(value), 0) << value;
}

// K and L stand for two keys. Gives each key's first byte, ! for a bad one, or the refusal.
std::string table(const std::string& lines) {
  std::string text;
  for (const char c : lines)
    text += c == 'K'   ? "a1" + std::string(94, '1')
            : c == 'L' ? "b2" + std::string(94, '2')
                       : std::string(1, c);
  host::MemorySource bytes(text, 3);
  host::TextStream stream(bytes);
  host::KeyReader reader(stream, 48);
  std::string all;
  try {
    while (const std::optional<Record> record = reader.next())
      all += record->fault ? "!" : to_hex(record->fields.at(0)).substr(0, 2);
  } catch (const IoError& error) {
    return error.what();
  }
  return all;
}

TEST(BlsReader, OnlyKeysTakeAnIndex) {
  for (const char* text :
       {"K\nL", "Public keys\n\nK\nL", "0\nK\nL",
        "\xEF\xBB\xBF# validators\r\nPubkey\r\n0xK\r\n# note\r\n L \r\n\r\n\r\n", "public_key\rK\rL\r\x1A",
        "Export, 3 May\n\n,,\n\"pubkey\",\"note\"\n\"K\",\n\"=\"\"L\"\"\";\n,\n",
        "```csv\npubkey\nK\nL\n```\n", "```K\nL```", " pubkey\n--------\n K\n# L\n# was: 0xK\n L\n"})
    EXPECT_EQ(table(text), "a1b2") << text;
  EXPECT_EQ(table("K\n" + std::string(96, 'z') + "\n" + std::string(192, '0') + "\nL"), "a1!00b2");
}

TEST(BlsReader, ALineThatLeavesAnIndexInDoubtRefusesTheTable) {
  for (const auto& [text, refusal] : std::vector<std::pair<std::string, std::string>>{
           {"K\n\nL", "line 2 is empty"},
           {"K\r\n\"\"\r\nL", "line 2 is empty"},
           {"pubkey\n\nK", "line 2 is empty"},
           {"pubkey\n\\N\nK", "line 2 is empty"},
           {"\"\"\nK", "line 1 is empty"},
           {"pubkey\nK\npubkey\nL", "line 3 is a second header"},
           {"K\nKL\nL", "line 2 is not one key"},
           {"KL\nL", "line 1 is not one key"},
           {"0x\nK", "line 1 is not one key"},
           {"pubkey\npending\nK", "line 2 stands under the header"},
           {"K\nzz\nL", "line 2 is not one key"},
           {"pubkeyK\nL", "line 1 is not one key"},
           {"index,pubkey\n0,K", "line 2 is not one key"},
           {"z" + std::string(95, '1') + "\nK", "line 1 is not one key"},
           {"K\n# the endL\nK", "line 2 has a key joined"},
           {"K\n# KL\nK", "line 2 has a key joined"},
           {"K\n" + std::string(70000, 'a'), "line 2 is far longer"}})
    EXPECT_THAT(table(text), testing::StartsWith(refusal)) << text;
}

}  // namespace
}  // namespace pairslice::test
