// Finding records inside wrappers, and their fields under other names and in other forms.
#include <gmock/gmock.h>

#include <random>

#include "tests/support/chunks.hpp"
#include "tests/support/data.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

host::Schema schema_with(const host::Settings& settings, Operation operation = Operation::kHash) {
  host::Schema schema = host::schema_of(operation, true);
  schema.reading = host::Reading(schema, settings);
  return schema;
}

// Each record's fields in hex, or its reason.
std::string found_in(const std::string& text, const host::Settings& settings = {},
                     Operation operation = Operation::kHash) {
  const host::Schema schema = schema_with(settings, operation);
  std::string all;
  for (const Record& record : read_records(schema, text)) {
    all += all.empty() ? "" : " ";
    if (record.fault) all += to_string(record.fault->reason);
    for (const Bytes& field : record.fault ? std::vector<Bytes>() : record.fields) all += to_hex(field);
  }
  EXPECT_EQ(describe_records(schema, host::InputFormat::kAuto, text, text.size() < 4096 ? 1 : 4096, true),
            describe_records(schema, host::InputFormat::kAuto, text, text.size(), false));
  return all;
}

std::string detail_in(const std::string& text, Operation operation = Operation::kVerify) {
  return read_records(schema_with({}, operation), text).at(0).fault.value().detail;
}

const std::string kOne = R"({"message":"01"})";
const std::string kTwo = R"({"message":"02"})";

TEST(Wrappers, StandForWhatTheyHold) {
  const std::string both = "[" + kOne + "," + kTwo + "]";
  for (const std::string& text :
       {R"({"jsonrpc":"2.0","id":1,"result":)" + both + "}",
        R"({"meta":{"message":"ff"},"Data":{"result":)" + both + R"(},"more":["]"]})",
        R"([{"data":)" + kOne + R"(},{"data":[]},{"data":[)" + kTwo + "]}]",
        R"({"data":)" + kOne + "}\r\n" + R"({"data":{}})" + "\r\n" + R"({"data":[)" + kTwo + "]}",
        "{\n // saved\n \"data\": [\n  " + kOne + ",\n ],\n # more\n \"result\":\n " + kTwo + ",\n}\n"})
    EXPECT_EQ(found_in(text), "01 02") << text;
}

TEST(Wrappers, AnObjectWithAFieldIsARecord) {
  EXPECT_EQ(found_in(R"({"data":[)" + kOne + R"(],"message":"03"})"), "03");
  EXPECT_EQ(found_in(R"({"data":[],"\u006dessage":"03"})"), "03");
  EXPECT_EQ(found_in(R"({"result":null} {"data":"01"} {"data":[1,2]})"),
            "missing-field missing-field missing-field");
}

TEST(Wrappers, NoListOfOneIsPassedOver) {
  const std::string lists = R"({"data":[)" + kOne + R"(],"result":[1,)" + kTwo + "]}";
  EXPECT_EQ(found_in(lists), "01 bad-record 02");
  EXPECT_EQ(found_in(lists, {{"--records", "result"}}), "bad-record 02");
}

TEST(Wrappers, HaveNoSizeLimit) {
  const std::string padded = R"({"message":"01","pad":")" + std::string(1 << 20, 'x') + "\"},";
  std::string text = R"({"data":[)";
  for (int i = 0; i < 34; ++i) text += padded;
  host::MemorySource source(text += R"(],"message":"02"})");
  host::TextStream stream(source);
  const host::Schema schema = schema_with({});
  const auto reader = host::open_reader(stream, schema, host::InputFormat::kAuto);
  for (int i = 0; i < 34; ++i) {
    EXPECT_FALSE(reader->next().value().fault);
    EXPECT_LT(stream.view(text.size()).size(), 5U << 20);
  }
  EXPECT_THAT(reader->next().value().fault.value().detail, HasSubstr("a field of its own"));
  EXPECT_FALSE(reader->next());
}

// Whichever byte is lost or is the last, no record goes missing without a result that says so.
TEST(Wrappers, DamageIsNeverSilent) {
  const std::string reply = R"({"v":"a","data":[{"data":)" + kOne + "}," + kTwo + R"(],"w":{"x":[1]}})";
  for (const std::string& head : {std::string(), kOne + "\n", std::string("[\n")}) {
    const std::string text =
        head + reply + (head == "[\n" ? ",\n" : "\n") + reply + (head == "[\n" ? "]" : "");
    const std::string whole = found_in(text);
    for (std::size_t at = head.size() + 2; at < text.size(); ++at) {
      const std::string damaged = std::string(text).erase(at, 1);
      const std::string found = found_in(damaged);
      EXPECT_TRUE(found == whole || found.find('-') != std::string::npos) << damaged << found;
      if (at < head.size() + reply.size()) {
        EXPECT_THAT(found_in(text.substr(0, at)), HasSubstr("bad-record")) << at;
      }
    }
  }
}

TEST(Wrappers, ABrokenOneCostsOnlyItsLine) {
  EXPECT_EQ(
      found_in(R"({"data":)" + kOne + "}\n" + R"({"data":[)" + kOne + "\n" + R"({"data":)" + kTwo + "}"),
      "01 01 bad-record 02");
}

TEST(Wrappers, TakeLinearTime) {
  const std::vector<std::string> parts{R"({"data":)", R"({"data":[)", R"({"a":[)", "{", "}",      "]",
                                       ",",           "\n",           "\"",        "#", R"("b":)"};
  std::mt19937 random(3);
  for (int i = 0; i < 400; ++i) {
    std::string unit;
    for (std::size_t count = 1 + random() % 4; count != 0; --count) unit += parts[random() % parts.size()];
    const host::Schema schema = schema_with({{"--records", i % 2 == 0 ? "" : "a"}});
    const auto looks = [&](std::size_t bytes) {
      std::string text;
      while (text.size() < bytes) text += unit;
      host::MemorySource source(text);
      host::TextStream stream(source);
      for (const auto reader = host::open_reader(stream, schema, host::InputFormat::kJson); reader->cut();) {
      }
      return stream.scanned();
    };
    EXPECT_LT(looks(40000), 6 * looks(10000)) << unit << i;
  }
}

TEST(Finding, RecordsByAPath) {
  const host::Settings path{{"--records", "a.b"}};
  EXPECT_EQ(
      found_in(R"({"message":"ff","a":[{"b":[)" + kOne + R"(]},{"b":[]},{"c":1,"B":)" + kTwo + "}]}", path),
      "01 02");
  EXPECT_EQ(found_in(R"({"data":{"a":{"b":[{"data":)" + kOne + "}]}}}", path), "01");
  EXPECT_EQ(found_in(R"({"a":[{"c":[]},{"b":null},{"b":[)" + kOne + "]}]}\n" + kTwo, path),
            "missing-field missing-field 01 missing-field");
  EXPECT_THROW(found_in("message\n00\n", path), IoError);
}

TEST(Finding, NamesInAnySpelling) {
  const auto verify = [](const std::string& text) { return found_in(text, {}, Operation::kVerify); };
  const std::string rest = R"(,"messageText":"a","SIGNATURE":"03"})";
  EXPECT_EQ(verify(R"({"pub-key":"01")" + rest + R"({"publicKey":"01")" + rest), "016103 016103");
  EXPECT_EQ(
      verify(R"({"public_key":"ff","pubkey":"01")" + rest + R"({"pubkey":"01","public_key":"ff")" + rest),
      "016103 016103");
  EXPECT_EQ(verify(R"({"public_keys":["ff"],"pubkeys":["01"])" + rest +
                   R"({"pubkeys":null,"public_keys":["01"])" + rest),
            "016103 016103");
  EXPECT_EQ(verify(R"({"pubkey":"01","pub_key":"01")" + rest), "bad-record");
  EXPECT_EQ(verify("Public Key,pubkey,Message-Text,signature\nff,01, a,03\n"), "01206103");
  EXPECT_EQ(read_records(Operation::kHash, R"({"id":"a","_id":"b","message":""})").at(0).origin.id, "a");
}

TEST(Finding, FieldsByAPath) {
  const host::Settings fields{{"--field", "pubkeys=signers.key\nmessage=body.m\n"}};
  const auto verify = [&](const std::string& text) { return found_in(text, fields, Operation::kVerify); };
  EXPECT_EQ(
      verify(
          R"({"data":[{"signers":[{"key":"01"},{"key":[2]}],"body":{"m":[3]},"message":"ff","signature":"04"}]})"),
      "01020304");
  EXPECT_EQ(verify(R"({"signers":{"key":["01"]},"body":[{"m":"03"},{"m":"03"}],"signature":"04"})"),
            "bad-record");
  EXPECT_EQ(verify(R"({"signers":{"key":["01"]},"message":"03","signature":"04"})"), "missing-field");
  EXPECT_EQ(found_in("message;Signed Root\nff;01\n", {{"--field", "message=signed_root"}}), "01");
}

TEST(Finding, SetFillsWhatIsLackingAndRefusesAnotherValue) {
  const host::Settings set{{"--set", "message=0x61\npubkey=AB\n"}};
  EXPECT_EQ(
      found_in(
          R"({"signature":"03"} {"signature":"03","pubkey":"ab","message_text":"a"} {"signature":"03","message":"62"})"
          R"({"signature":"03","message":""} {"signature":"03","indices":[0]} {"signature":"03","pubkey":null})",
          set, Operation::kVerify),
      "ab6103 ab6103 bad-record bad-record bad-record ab6103");
  EXPECT_EQ(found_in("signature,pubkey\n03,\n03,ab\n03,ac\n", set, Operation::kVerify),
            "ab6103 ab6103 bad-record");
}

TEST(Finding, AMissingFieldSaysWhereToLook) {
  EXPECT_EQ(detail_in(R"({"pk":"01","message":"","signature":""})"),
            "the record has pk, message, signature; try --field pubkey=pk");
  EXPECT_THAT(detail_in(R"({"a":{"publicKey":"01"},"signature":""})"),
              HasSubstr("try --field pubkey=a.publicKey"));
  EXPECT_THAT(detail_in(R"({"a":[{"b":[{"pubkey":"01"}]}]})"), HasSubstr("try --records a.b"));
  EXPECT_THAT(detail_in("pubkey,message,Sig\n01,02,03\n"), HasSubstr("try --field signature=Sig"));
  EXPECT_THAT(detail_in(R"({"a;rm 'b":{"pubkey":"01"}})"), HasSubstr(R"(--records 'a;rm '\''b')"));
}

TEST(Values, BytesInEveryForm) {
  EXPECT_EQ(
      found_in(R"({"message":"\\x01ff"} {"message":[1,255]} {"message":{"type":"Buffer","data":[1,255]}})"),
      "01ff 01ff 01ff");
  EXPECT_EQ(found_in("id,message\na,\\x01ff\nb,\"[1, 255]\"\n"), "01ff 01ff");
  for (const char* value :
       {"[256]", "[-1]", "[1.5]", R"(["1"])", "[[1]]", R"({"data":[1]})", R"({"type":"Buffer"})"})
    EXPECT_EQ(found_in(std::string(R"({"message":)") + value + "}"), "bad-record") << value;
  EXPECT_EQ(found_in("id,message\na,+/8=\nb,-_8\nc,AQ==\nd,\ne,A\nf,A=Q=\ng,A*==\nh,0x01\n",
                     {{"--bytes", "base64"}}),
            "fbff fbff 01  bad-hex bad-hex bad-hex d31d35");
}

TEST(Values, EveryCharacterInEveryPlaceOfHex) {
  for (int c = 0; c < 256; ++c) {
    for (std::size_t at = 3; at < 37; ++at) {
      std::string text(38, '1');
      text[at] = static_cast<char>(c);
      const std::optional<Bytes> bytes = host::parse_hex(text);
      ASSERT_EQ(bytes.has_value(), std::isxdigit(c) != 0) << c;
      text[at] = static_cast<char>(std::tolower(c));
      ASSERT_TRUE(!bytes || to_hex(*bytes) == text) << text;
    }
  }
}

TEST(Values, BadHexNamesOtherAlphabets) {
  const auto about = [](const std::string& value) {
    return detail_in(R"({"message":")" + value + "\"}", Operation::kHash);
  };
  EXPECT_THAT(about("X+zrZv/IbzjZUnhsbWlsecLbwjndTpG0ZynXOif7V+k="), HasSubstr("base64"));
  EXPECT_THAT(about("bls12381:6aGxBiDyBZxEL9RKJz8W2h7VQUUKv9BPqHbC2DNWKExVRM7GWtLk6mTQBYXbpgRHwp"),
              HasSubstr("base58"));
  EXPECT_THAT(about(std::string(63, 'a') + "g"), HasSubstr("character 64"));
}

}  // namespace
}  // namespace pairslice::test
