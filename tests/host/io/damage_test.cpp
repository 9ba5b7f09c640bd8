// Damage never hides a record, and never takes more than linear time.
#include "tests/support/damage.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "host/io/reader.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

const std::string kHex(96, 'a');
const host::Schema& schema() { return host::schema_of(Operation::kVerify, true); }

std::string json(const std::string& id) {
  return R"({"id":")" + id + R"(","pubkey":")" + kHex + R"(","message":"","signature":"00"})";
}
std::string row(const std::string& id) { return id + "," + kHex + ",00," + kHex; }
const std::string kHeader = "id,pubkey,message,signature";

// Each record's id, or ! for one with a fault; and #N for N that are commented out.
std::string read(const std::string& text) {
  host::MemorySource bytes(text, 7);
  host::TextStream stream(bytes);
  const auto reader = host::open_reader(stream, schema(), host::InputFormat::kAuto);
  std::string found;
  while (const std::optional<Record> record = reader->next())
    found += record->fault ? "!" : record->origin.id.value_or("?");
  const std::uint64_t commented_out = reader->counts().commented_out;
  return commented_out == 0 ? found : found + "#" + std::to_string(commented_out);
}

TEST(Damage, RowsAboveTheHeaderGetAResult) {
  const std::string rest = "\n" + kHeader + "\n" + row("a");
  for (const std::string& stray : {row("x"), row("#1"), "# the end" + row("x"), "Export" + kHex,
                                   std::string("x,00,00,00"), "\"" + row("x"), "```" + row("x")})
    EXPECT_EQ(read(stray + rest), "!a") << stray;
  for (const std::string& title :
       std::vector<std::string>{"Export", "Export,,,", "Made by,Ann,,", "\"One, two, three, four\"",
                                "# a, b, c, d", "# key " + kHex})
    EXPECT_EQ(read(title + rest), "a") << title;
  EXPECT_EQ(read(kHeader + ",note" + row("x") + ",\n" + row("a")), "!a");
  EXPECT_EQ(read(kHeader + ",\"note\n" + row("x") + ",\"\n" + row("a")), "!a");
  EXPECT_EQ(read_records(Operation::kHash, "Messages\n61\nmessage\n62").size(), 2);
}

TEST(Damage, StrayQuotesJoinNoRows) {
  EXPECT_EQ(read(kHeader + ",note\n" + row("x") + ",\"\n" + row("y") + ",\"\n" + row("a") + ","), "!!a");
  EXPECT_EQ(read(kHeader + "\n\"" + row("x") + "\n" + row("a") + "\n" + row("b\"")), "!ab\"");
  EXPECT_EQ(read(kHeader + "\n\"" + row("x") + "\n" + row("a\"")), "!a\"");
  EXPECT_EQ(read(kHeader + ",note\n" + row("x") + ",\"\ny,zz,zz,zz,\"\n"), "!!");
  for (const std::string& note :
       std::vector<std::string>{"one\ntwo", "a, b, c, d, e\nf, g, h, i, j\nk", "see\n" + kHex,
                                "{\n  \"\"a\"\": \"\"" + kHex + "\"\",\n  \"\"b\"\": 1\n}"}) {
    EXPECT_EQ(read(kHeader + ",note\n" + row("a") + ",\"" + note + "\"\n" + row("b")), "ab") << note;
    EXPECT_EQ(read("note," + kHeader + "\n\"" + note + "\"," + row("a")), "a") << note;
  }
  EXPECT_EQ(read(kHeader + ",note\n" + row("x") + ",\"\n" + row("a") + ",\n" + row("b") + ",\"one\ntwo\""),
            "!ab");
}

TEST(Damage, ARecordOnACodeFencesLineIsRead) {
  for (const std::string fence : {"```", "```json", "``` json ", "````"}) {
    EXPECT_EQ(read(fence + json("a") + "\n" + json("b") + "```"), "ab") << fence;
    EXPECT_EQ(read(fence + "[" + json("a") + ",\n" + json("b") + "\n```]"), "ab") << fence;
  }
  EXPECT_EQ(read("```{.json} title=x\n" + json("a") + "\n```" + json("b")), "ab");
  EXPECT_EQ(read("```" + kHeader + "\n" + row("a") + "\n" + row("b") + "```"), "ab");
}

TEST(Damage, ACommentHidesNoRecord) {
  for (const std::string& comment : {"# the end" + json("x"), "// [1]" + json("x"),
                                     "# " + json("x") + json("y"), "#end[" + json("x") + "]"}) {
    EXPECT_EQ(read(comment + "\n" + json("a")), "!a") << comment;
    EXPECT_EQ(read(json("a") + comment + "\n" + json("b")), "a!b") << comment;
  }
  EXPECT_EQ(read("# " + json("x") + "\n" + json("a") + "\n//" + json("y") + ", # why\n"), "a#2");
  EXPECT_EQ(read("# {\n#  \"pubkey\": \"00\",\n#  \"signature\": \"00\"\n# }\n" + json("a")), "a#1");
  EXPECT_EQ(read("# made with {\"seed\": 3, \"id\": 4}\n" + json("a")), "a");
  EXPECT_THAT(read("{\n# note" + json("x") + "\n" + json("a").substr(1)), testing::StartsWith("!"));
}

TEST(Damage, ALostOrStrayBracketCostsOneRecord) {
  const std::string open = json("x").substr(0, json("x").size() - 1);
  const std::string rest = json("a") + "," + json("b");
  for (const std::string& bad : {open + R"(,"tags":["t"})", R"({"id":"[draft,"pubkey":"00"})" + std::string(),
                                 open, "[" + open, std::string("}")})
    EXPECT_EQ(read("[" + bad + "," + rest + "]").substr(read("[" + bad + "," + rest + "]").find_last_of('!')),
              "!ab")
        << bad;
  EXPECT_EQ(read("[[" + rest + "]"), "!ab");
  EXPECT_EQ(read(rest + "]"), "ab!");
  EXPECT_EQ(read(open + json("a") + json("b")), "!ab");
  EXPECT_EQ(read(json("a") + "\n[" + rest + "]"),
            "a!a"
            "b!");
  EXPECT_THAT(read_records(schema(), "[[" + rest + "]]").at(0).fault->detail,
              HasSubstr(std::to_string(rest.size() + 2) + " bytes skipped"));
}

TEST(Damage, APlantedRecordIsAlwaysReadOrAFaultIs) {
  Damage damage({{{"pubkey", kHex}, {"message", "00"}, {"signature", kHex + kHex}}}, 1);
  for (int i = 0; i < 20000; ++i) {
    const std::string text = damage.next();
    try {
      const std::vector<Record> records = read_records(schema(), text);
      const auto fails = [](const Record& record) { return record.fault || record.fields.at(1) != Bytes{0}; };
      ASSERT_TRUE(records.empty() || std::ranges::any_of(records, fails)) << text;
    } catch (const IoError&) {
      continue;  // this is exit 2, as is a file without a record
    }
  }
}

// How often each byte is looked at, on average, when `unit` is repeated after `head`.
double looks_for_each_byte(const std::string& head, const std::string& unit, std::size_t bytes) {
  std::string text = head;
  while (text.size() < bytes) text += unit;
  host::MemorySource source(text);
  host::TextStream stream(source);
  try {
    for (const auto reader = host::open_reader(stream, schema(), host::InputFormat::kAuto); reader->cut();) {
    }
  } catch (const IoError&) {
    EXPECT_EQ(head, "") << unit;
  }
  return static_cast<double>(stream.scanned()) / static_cast<double>(text.size());
}

// Quadratic time would look four times as often at each byte of the longer text.
void expect_linear(const std::string& head, const std::string& unit) {
  const double shorter = looks_for_each_byte(head, unit, 8000);
  EXPECT_GE(shorter, 1);
  EXPECT_LT(looks_for_each_byte(head, unit, 32000), 1.5 * shorter) << head << unit;
}

TEST(Damage, TimeIsLinear) {
  expect_linear(kHeader + "\n", "a\",\"00\",\"00\",\"00\n");
  expect_linear("[", R"({\"id\":\"a\"},)");
  expect_linear("[{\"a\":1,\n", "# ,{\n");
  expect_linear("", "a\",\"b\n");
  expect_linear(kHeader + std::string(3000, ',') + "\n", "a\",\"b\n");
  const std::vector<std::string> heads{"", "[", "[\n", "{}\n", "{\n}\n", kHeader + ",note\n"};
  const std::vector<std::string> parts{"{",  "}", "[", "]",  "\"",  "\"", ",",        ":",   "\n",
                                       "\n", " ", "#", "\\", "```", "a",  "{\"id\":", "\"\""};
  std::mt19937 random(2);
  for (int i = 0; i < 600; ++i) {
    std::string unit;
    for (std::size_t count = 1 + random() % 6; count != 0; --count) unit += parts[random() % parts.size()];
    expect_linear(heads[random() % heads.size()], unit);
  }
}

TEST(Damage, AFileThatIsWrittenOverWhileItIsReadIsAnError) {
  const std::string path =
      std::filesystem::temp_directory_path() / ("pairslice-input-" + std::to_string(getpid()));
  const auto after = [&](const std::string& text, std::ios::openmode mode) -> std::string {
    std::ofstream(path) << "aaaabbbb";
    const std::atomic<bool> never = false;
    host::FileSource file(path, never);
    std::string piece(4, 0);
    file.read(piece);
    std::ofstream(path, mode) << text;
    try {
      file.read(piece);
    } catch (const IoError& error) {
      piece = error.what();
    }
    return piece;
  };
  EXPECT_EQ(after("cccc", std::ios::app), "bbbb");
  EXPECT_THAT(after("aaaa", std::ios::trunc), HasSubstr("shrunk"));
  EXPECT_THAT(after("ccccddddeeee", std::ios::trunc), HasSubstr("written over"));
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace pairslice::test
