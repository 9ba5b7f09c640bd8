// The forms of records that only BLS12-381 has.
#include "host/formats/key_reader.hpp"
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

TEST(BlsReader, ABadLineOfATableKeepsItsIndex) {
  const std::string text =
      "\xEF\xBB\xBF# validators\r\nPubkey\r\n0xA1\r\n\r\nzz\r\n" + std::string(5000, 'a') + "\npubkey\n a2 ";
  host::MemorySource bytes(text, 3);
  host::TextStream stream(bytes);
  host::KeyReader reader(stream);
  std::string all;
  while (const std::optional<Record> record = reader.next()) all += shown(*record) + "|";
  EXPECT_EQ(all, "a1,| bad-hex| too-large| bad-hex|a2,|");
}

}  // namespace
}  // namespace pairslice::test
