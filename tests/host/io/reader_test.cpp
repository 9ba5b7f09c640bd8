// Input as people, Windows and spreadsheets save it, and input that is damaged.
#include <gtest/gtest.h>

#include <algorithm>

#include "host/io/text_stream.hpp"
#include "pairslice/errors.hpp"
#include "tests/support/data.hpp"

namespace pairslice::test {
namespace {

// "id:field,field" for each record, with "!reason@field" for a fault.
std::string summary(const std::vector<Record>& records) {
  std::string text;
  for (const Record& record : records) {
    if (!text.empty()) text += ' ';
    if (record.origin.id) text += *record.origin.id + ":";
    for (const Bytes& field : record.fields)
      text += to_hex(field) + (&field == &record.fields.back() ? "" : ",");
    if (!record.fault) continue;
    text += "!" + std::string(to_string(record.fault->reason));
    if (!record.fault->field.empty()) text += "@" + record.fault->field;
    if (record.fault->pair != 0) text += std::to_string(record.fault->pair);
  }
  return text;
}

// In the test data ` stands for a double quote.
std::string with_quotes(std::string text) {
  std::ranges::replace(text, '`', '"');
  return text;
}

using Cases = std::vector<std::pair<std::string, std::string>>;

void expect_reads(Operation operation, const Cases& cases) {
  for (const auto& [text, wanted] : cases) {
    EXPECT_EQ(summary(read_records(operation, with_quotes(text))), wanted) << text;
    EXPECT_EQ(summary(read_records(operation, with_quotes(text), 1)), wanted) << "a byte at a time: " << text;
  }
}

std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

const std::string kA = "{`id`:`a`,`p`:`ab`,`q`:`01`}";
const std::string kB = "{`id`:`b`,`p`:`cd`,`q`:`02`}";
const std::string kPrettyA = "  {\n    `id`: `a`,\n    `p`: `ab`,\n    `q`: `01`\n  }";
const std::string kPrettyB = "  {\n    `id`: `b`,\n    `p`: `cd`,\n    `q`: `02`\n  }";
const std::string kBoth = "a:ab,01 b:cd,02";

TEST(Reader, EveryFormOfAFileReadsTheSame) {
  const std::vector<std::string> forms{
      kA + "\n" + kB + "\n",
      kA + "\r\n\r\n" + kB,
      kA + "\r" + kB + "\r\x1A",
      "\xEF\xBB\xBF" + kA + "\n\xEF\xBB\xBF" + kB,
      "# comment\n" + kA + "\n  # id,p,q\n \t\n" + kB + " # trailing\n",
      kA + ",\n" + kB + ",\n",
      kA + kB,
      "{`id`:`a`,`p`:`ab`,`q`:`01`,`x`:[`,]`,] , }\n" + kB,
      "[" + kA + "," + kB + "]",
      "[\n" + kA + ",\n# comment\n" + kB + ",\n]\n",
      "[" + kA + "]\n[" + kB + "]\n",
      "[\n" + kPrettyA + ",\n" + kPrettyB + "\n]",
      kPrettyA + "\n" + kPrettyB,
      "{`id`:`a`,\n# it's `here` {\n`p`:`ab`,`q`:`01`}\n" + kB,
      "{` ID `:`a`,`P`:` 0xAB "
      "`,`Q`:`0X01`,`n`:123456789012345678901234567890,`x`:{`p`:[1.5e3,null,true]}}\n" +
          kB,
      "{`id`:`a`,`\\u0070`:`\\u0061b`,`q`:`01`,`note`:`}\\`{`}\n" + kB,
      "id,p,q\na,ab,01\nb,cd,02\n",
      "ID;Q;P\r\na;01;AB\r\n;;\r\n\r\nb;02;0xcd",
      "id\tp\tq\ra\tab\t01\rb\tcd\t02\r",
      "id|p|q\na|ab|01\nb|cd|02\n\x1A",
      "\xEF\xBB\xBF`id`,`p`,`q`\n`a`,`ab`,`01`\n``,``,``\n`b`,`cd`,`02`\n",
      "sep=;\n[Export] of p, q\n\n# id,p,q\nid;p;q\na;ab;01\nb;cd;02\n",
      " id , p , q ,,\n a , `ab` ,\u00A001,,,,\nb,'cd,=`02`\n",
      "#,id,`a\nnote`,p,q\n1,a,`x,\n``y```,ab,01\n2,b,,cd,02\n",
  };
  for (const std::string& form : forms) {
    expect_reads(Operation::kPair, {{form, kBoth}});
    if (!std::ranges::all_of(form, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) continue;
    const std::u16string wide(form.begin(), form.end());
    for (const bool big_endian : {false, true}) {
      expect_reads(Operation::kPair,
                   {{utf16(wide, big_endian), kBoth}, {utf16(u"\uFEFF" + wide, big_endian), kBoth}});
    }
  }
}

TEST(Reader, SkipsACodeFenceAroundTheFile) {
  EXPECT_EQ(summary(read_records(Operation::kHash, "```json\n{\"message\":\"61\"}\n```\n")), "61");
  EXPECT_EQ(summary(read_records(Operation::kHash, "```csv\nMessage Text\na\n```\n")), "61");
  EXPECT_EQ(summary(read_records(Operation::kHash, "message_text\na\n```\n")), "61 606060");
}

TEST(Reader, DamagedJsonCostsOneRecord) {
  const std::string around = "a:ab,01 !bad-record b:cd,02";
  for (const std::string bad :
       {"{`p`:`ab", "{`p`:`ab`,", "{`p`:", "{`p`:ab}", "{`p`:`ab` `q`:`01`}", "{`p`:[`ab`}",
        "{`p:`ab`,`q`:`01`}", "{`p`:`ab`,`q`:`01`,`n`:01}", "{`p`:`ab`,`q`:`01`,`n`:[tru]}",
        "{`p`:`ab`,`q`:`01`,`n`:`\xFF`}", "junk", "17", "null", "`text`", "[1, 2]"}) {
    expect_reads(Operation::kPair, {{kA + "\n" + bad + "\n" + kB, around},
                                    {bad + "\n" + kA + "\n" + kB, "!bad-record " + kBoth},
                                    {kA + "\n" + kB + "\n" + bad, kBoth + " !bad-record"},
                                    {"[\n  " + kA + ",\n  " + bad + ",\n  " + kB + "\n]", around}});
  }
  expect_reads(Operation::kPair,
               {{"[" + kA + ",{`p`:`ab,`q`:`01`}," + kB + "]", around},
                {"[" + kA + ",{`p`:`ab`,`q`:`01`," + kB + "]", around},
                {"[\n" + kPrettyA + ",\n  {\n    `p`: `ab,\n    `x`: [\n      {},\n      {}\n    ]\n  },\n" +
                     kPrettyB + "\n]",
                 around},
                {kA + "\n" + kA + ",`p`:`ff`}\n" + kB, around},
                {"{`p`:`ab\njunk\n" + kA, "!bad-record !bad-record a:ab,01"},
                {"[" + kA + "," + kB, kBoth + " !bad-record"},
                {"[" + kA + ",{`p`:`a", "a:ab,01 !bad-record"}});
}

TEST(Reader, DamagedCsvCostsOneRecord) {
  for (const std::string bad : {"x,`ab,01", "`x,ab,01", "x,`ab`c,01", "x,ab,01,extra"}) {
    expect_reads(Operation::kPair,
                 {{"id,p,q\na,ab,01\n" + bad + "\nb,cd,02\n", "a:ab,01 !bad-record b:cd,02"},
                  {"id,p,q\n" + bad + "\n`a`,`ab`,`01`\n", "!bad-record a:ab,01"}});
  }
  expect_reads(Operation::kPair,
               {{"id,p,q\nx,`ab,01\na,ab,01\ny,ab`,01\n", "!bad-record a:ab,01 y:!bad-hex@p"}});
}

TEST(Reader, NamesTheFieldAtFault) {
  expect_reads(Operation::kPair, {{"{`q`:`01`}", "!missing-field@p"},
                                  {"{`p`:`ab`,`q`:null}", "ab!missing-field@q"},
                                  {"{`p`:`abc`,`q`:`zz`}", "!bad-hex@p"},
                                  {"{`p`:`a b`,`q`:`01`}", "!bad-hex@p"},
                                  {"{`p`:12,`q`:`01`}", "!bad-record@p"},
                                  {"{`p`:`ab`,`q`:`01`,`Q`:`01`}", "!bad-record@q"},
                                  {"{`id`:1,`id`:2,`p`:`ab`,`q`:`01`}", "!bad-record@id"},
                                  {"p,q,P\nab,01,ab", "!bad-record@p"},
                                  {"id,p\na,ab", "a:ab!missing-field@q"},
                                  {"id,p,q\na,ab", "a:ab!missing-field@q"},
                                  {"id,p,q\n#1,ab,01\n# note", "#1:ab,01 # note:!missing-field@p"}});
}

TEST(Reader, ReadsListsOfPairs) {
  const std::string pair = "{`p`:`ab`,`q`:`01`}";
  expect_reads(Operation::kCheck, {{"{`pairs`:[" + pair + ",{`Q`:`02`,`P`:`cd`}]}", "ab,01,cd,02"},
                                   {"{`pairs`:[\n" + pair + ",\n" + pair + "\n]}", "ab,01,ab,01"},
                                   {"{`pairs`:[" + pair + ",{`p`:`cd`}]}", "ab,01,cd!missing-field@q2"},
                                   {"{`pairs`:[" + pair + ",7]}", "ab,01!bad-record@pairs2"},
                                   {"{`pairs`:[{`p`:`ab`,`p`:`ab`,`q`:`01`}]}", "!bad-record@p1"},
                                   {"{`pairs`:[" + pair + "],`PAIRS`:[]}", "!bad-record@pairs"},
                                   {"{`pairs`:" + pair + "}", "!bad-record@pairs"},
                                   {pair, "!missing-field@pairs"},
                                   {"id,pairs\na,`[{``p``:``ab``,``q``:``01``}]`\nb,[\nc,",
                                    "a:ab,01 b:!bad-record@pairs c:!missing-field@pairs"}});
}

TEST(Reader, NeverChangesAText) {
  expect_reads(Operation::kHash,
               {{"{`message_text`:` \\u00e9\\n`}", "20c3a90a"},
                {"{`message_text`:`0xAB`}", "30784142"},
                {"{`message_text`:12}", "!bad-record@message_text"},
                {"{`message`:`61`,`Message_Text`:`a`}", "!bad-record@message"},
                {"id,message_text\na, x \nb,`x,\r\n```\nc,", "a:207820 b:782c0d0a22 c:"},
                {"message_text\n#x\n\n``\n \n", "2378  20"},
                {"message_text\nx,y\nx,\n", "!bad-record !bad-record"},
                {"message,message_text\n61,", "!bad-record@message"},
                {"id,message_text\n\xE9\x80,\xE9", "\xC3\xA9\xE2\x82\xAC:!bad-encoding@message_text"},
                {utf16(u"\uFEFFmessage_text\n\U0001F600", false), "f09f9880"},
                {utf16(u"\uFEFFmessage_text\n" + std::u16string{0xD800} + u"\nx", false),
                 "!bad-encoding@message_text 78"}});
}

TEST(Reader, ALoneSurrogateMattersOnlyInAFieldThatIsRead) {
  expect_reads(Operation::kHash,
               {{"{`note`:[`\\ud83d`,`\\udc00 \\ud83d\\ude00`],`\\ud83d`:1,`message`:`61`}", "61"},
                {"{`note`:`\\ud83d\\q`,`message`:`61`}", "!bad-record"},
                {"{`message_text`:`\\ud83d\\ude00`}", "f09f9880"},
                {"{`message_text`:`\\ude00`}", "!bad-encoding@message_text"},
                {"{`message`:`\\ud83d`}", "!bad-hex@message"},
                {"{`id`:`\\ud83d`,`message`:`61`}", "!bad-encoding@id"}});
  EXPECT_EQ(read_records(Operation::kHash, R"({"message_text":"a\ud83db"})").at(0).fault->detail.substr(0, 7),
            "\\ud83d ");
}

TEST(Reader, KeepsAnIdAsWritten) {
  expect_reads(Operation::kHash, {{"{`id`:1.50,`message`:`61`}", "1.50:61"},
                                  {"{`id`: [1, {}] ,`message`:`61`}", "[1, {}]:61"},
                                  {"id,message\n007,61\n,62", "007:61 62"}});
}

TEST(Reader, ExplainsWhatASpreadsheetDid) {
  for (const char* number : {"1.2E+95", "1,2E+95", "4E+306"}) {
    const std::vector<Record> records =
        read_records(Operation::kHash, std::string("id;message\na;") + number);
    EXPECT_EQ(summary(records), "a:!bad-hex@message");
    EXPECT_NE(records.at(0).fault->detail.find("spreadsheet"), std::string::npos);
  }
}

TEST(Reader, CountsLines) {
  const auto lines = [](const std::string& text) {
    std::vector<std::uint64_t> found;
    for (const Record& record : read_records(Operation::kPair, with_quotes(text), 1))
      found.push_back(record.origin.line);
    return found;
  };
  using Lines = std::vector<std::uint64_t>;
  EXPECT_EQ(lines("# c\r\n" + kA + "\r\n\r\n" + kB), (Lines{2, 4}));
  EXPECT_EQ(lines("[\n" + kPrettyA + ",\n" + kPrettyB + "]"), (Lines{2, 7}));
  EXPECT_EQ(lines("title\nid,p,q\n`a\na`,ab,01\n\nb,cd,02"), (Lines{3, 6}));
}

TEST(Reader, RefusesWhatHoldsNoFormat) {
  for (const char* text : {"just words\n", "a,b\n1,2\n", "\x1F\x8B\x08junk", "PK\x03\x04junk"}) {
    EXPECT_THROW(read_records(Operation::kPair, text), IoError) << text;
  }
  expect_reads(Operation::kPair, {{"", ""}, {"\n# c\n", ""}, {"[]", ""}, {"p,q\n", ""}});
}

TEST(ReaderLimits, Nesting) {
  const auto nested = [](std::size_t levels) {
    return "{`p`:`ab`,`q`:`01`,`x`:" + std::string(levels - 1, '[') + std::string(levels - 1, ']') + "}";
  };
  expect_reads(Operation::kPair, {{nested(64), "ab,01"},
                                  {nested(65) + "\n" + kB, "!too-large b:cd,02"},
                                  {"[" + nested(100000) + "," + kB + "]", "!too-large b:cd,02"},
                                  {"{`x`:" + std::string(100000, '[') + "\n" + kB, "!too-large b:cd,02"}});
}

// Each line nests inside the one before. Scanning on to the end for every one would take quadratic time.
TEST(ReaderLimits, UnclosedLinesAreOneRecordEach) {
  std::string text;
  for (int i = 0; i < 5000; ++i) text += "{`pairs`:[\n";
  const std::vector<Record> records = read_records(Operation::kPair, with_quotes(text + kB));
  ASSERT_EQ(records.size(), 5001);
  EXPECT_EQ(summary({records.front(), records.back()}), "!bad-record b:cd,02");
}

TEST(ReaderLimits, Pairs) {
  std::string list = "{`p`:`00`,`q`:`00`}";
  for (int i = 0; i < 16; ++i) list += "," + list;
  EXPECT_EQ(read_records(Operation::kCheck, with_quotes("{`pairs`:[" + list + "]}")).at(0).fields.size(),
            2 * kMaxPairs);
  EXPECT_EQ(summary(read_records(Operation::kCheck, with_quotes("{`pairs`:[" + list + ",{}]}"))),
            "!too-large@pairs");
}

TEST(ReaderLimits, Bytes) {
  const auto read = [](const std::string& text) {
    return summary(read_records(Operation::kPair, with_quotes(text)));
  };
  const auto padded = [](const std::string& head, std::size_t size, const std::string& tail) {
    return head + std::string(size - head.size() - tail.size(), 'x') + tail;
  };
  const std::size_t limit = host::kMaxRecordBytes;
  const std::string head = "{`p`:`ab`,`q`:`01`,`x`:`";
  EXPECT_EQ(read(padded(head, limit, "`}") + "\n" + padded(head, limit + 1, "`}") + "\n" + kB),
            "ab,01 !too-large b:cd,02");
  EXPECT_EQ(read("[" + padded(head, limit + 99999, "`}") + "," + kB + "]"), "!too-large b:cd,02");
  EXPECT_EQ(
      read("p,q,x\n" + padded("ab,01,", limit, "") + "\n" + padded("ab,01,", limit + 1, "") + "\ncd,02"),
      "ab,01 !too-large cd,02");
}

}  // namespace
}  // namespace pairslice::test
