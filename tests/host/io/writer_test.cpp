#include "host/io/writer.hpp"

#include <gtest/gtest.h>

#include "tests/support/data.hpp"

namespace pairslice::test {
namespace {

using host::OutputFormat;

std::string written(Operation operation, OutputFormat format, const Result& result, bool with_file = false) {
  const host::ResultWriter writer(host::schema_of(operation), format, with_file);
  std::string text = writer.header();
  writer.append(text, result);
  return text;
}

TEST(Writer, PrintsTheDocumentedLines) {
  EXPECT_EQ(written(Operation::kVerify, OutputFormat::kJsonLines, {{1, 1, "", "a"}, Status::kValid}),
            R"({"record":1,"line":1,"id":"a","status":"valid"})"
            "\n");
  const Result bad{{2, 2, "f", "b"}, Status::kMalformed, Fault{Reason::kNotInSubgroup, "q", 3}};
  EXPECT_EQ(
      written(Operation::kCheck, OutputFormat::kJsonLines, bad, true),
      R"({"record":2,"file":"f","line":2,"id":"b","status":"malformed","field":"q","pair":3,"reason":"not-in-subgroup"})"
      "\n");
  EXPECT_EQ(written(Operation::kPair, OutputFormat::kCsv, {{1, 2}, Status::kOk, {}, {{0xAB, 0x01}}}),
            "record,line,id,status,field,pair,reason,detail,gt\n1,2,,ok,,,,,ab01\n");
}

TEST(Writer, AnyIdSurvivesJson) {
  const std::string id("\"\\\n\t\0\x7F\xC3\xA9", 8);
  EXPECT_EQ(printed(Operation::kVerify, {{1, 1, "", id}, Status::kValid}).at("id"), id);
}

TEST(Writer, AnIdStaysTextInCsv) {
  const std::vector<std::pair<std::string, std::string>> cases{{"=1+1", "'=1+1"},
                                                               {"+1", "'+1"},
                                                               {"-1", "'-1"},
                                                               {"@a", "'@a"},
                                                               {" =a", "\"' =a\""},
                                                               {"\t=a\n", "\\u0009=a\\u000a"},
                                                               {"a=b", "a=b"},
                                                               {"a,\"b\"", R"("a,""b""")"},
                                                               {"a;=b;c", "\"a;'=b;c\""},
                                                               {"; \"-1", R"(";' ""-1")"}};
  for (const auto& [id, cell] : cases) {
    EXPECT_EQ(
        split_lines(written(Operation::kVerify, OutputFormat::kCsv, {{1, 1, "", id}, Status::kValid})).at(1),
        "1,1," + cell + ",valid,,,,");
  }
}

}  // namespace
}  // namespace pairslice::test
