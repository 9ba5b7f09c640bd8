// `bench`: what it measures, and what it makes of saved results.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"
#include "tests/cli/report.hpp"

namespace pairslice::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

const std::string kPlain = report_with(
    R"("cpu":"Old <b>","jobs":[)"
    R"({"curve":"ss2-1223","backend":"avx2","device":"cpu","lanes":256,"operation":"pair","threads":1,"records":256,"seconds":0.512,"records_per_second":500}],)"
    R"("field":[{"curve":"ss2-1223","backend":"avx2","device":"cpu","lanes":256,"operation":"multiply","ns_per_element":200,)"
    R"("logic_instructions":400000,"ceiling_per_ns":12.5,"ceiling_share":0.625}])");

std::string row(const std::string& backend, int threads, int records, const std::string& rest) {
  return R"({"curve":"ss2-1223","backend":")" + backend +
         R"(","device":"cpu","lanes":1,"operation":"pair","threads":)" + std::to_string(threads) +
         R"(,"records":)" + std::to_string(records) + R"(,"seconds":)" + rest + "}";
}

std::string full() {
  return report_with(R"("cpu":"New","cores":2,"ghz":4,"jobs":[)" + row("avx2", 1, 512, "0.512") + "," +
                     row("clmul", 1, 32, "0.016") + R"(],"batches":[)" + row("clmul", 1, 1, "0.001") + "," +
                     row("clmul", 1, 16, "0.008") + R"(],"latency":[)" + row("clmul", 1, 1, "0.0006") + "," +
                     row("clmul", 2, 1, R"(0.0004,"runs":9,"spread":0.25)") + "," +
                     row("clmul", 1, 1, R"(0.0008,"modelled":true)") + "," +
                     row("clmul", 8, 1, R"(0.0002,"modelled":true)") + "]");
}

TEST_F(Cli, BenchReportsJobsAndKernels) {
  const Flat report =
      sh("$PS bench --json --backend portable $C --batch 2 --threads 1 --seconds 1").results().at(0);
  EXPECT_EQ(report.at("schema"), "1");
  EXPECT_EQ(report.at("jobs.0.operation"), "pair");
  EXPECT_GT(std::stod(report.at("jobs.0.records_per_second")), 0);
  EXPECT_THAT(std::stod(report.at("jobs.0.two_input_gates")),
              testing::AllOf(testing::Gt(3e8), testing::Lt(1e9)));
  EXPECT_EQ(report.at("field.0.operation"), "multiply");
  EXPECT_GT(std::stod(report.at("field.0.ceiling_share")), 0);
  EXPECT_EQ(report.at("batches.0.records"), "2");
  EXPECT_FALSE(report.contains("batches.1.records"));
}

TEST_F(Cli, BenchReportsLatencyAndRoundTrips) {
  const Outcome outcome =
      sh("$PS bench --json --backend scalar --curve ss3-509 --threads 2 --seconds 1 --report a.html | tee "
         "a.json");
  const Flat report = outcome.results().at(0);
  EXPECT_NEAR(std::stod(report.at("latency.0.cycles_per_record")) /
                  std::stod(report.at("latency.0.seconds")) / 1e9 / std::stod(report.at("ghz")),
              1, 0.01);
  EXPECT_EQ(report.at("latency.1.threads"), "2");
  EXPECT_FALSE(report.contains("latency.1.modelled"));
  EXPECT_EQ(report.at("latency.6.threads"), "16");
  EXPECT_EQ(report.at("latency.6.modelled"), "true");
  EXPECT_THAT(get("a.html"), HasSubstr("ss3-509 (not secure): millions of cycles"));
  const Flat again = sh("$PS bench --from a.json --json").results().at(0);
  EXPECT_EQ(again.size(), report.size());
  EXPECT_EQ(again.at("batches.1.seconds"), report.at("batches.1.seconds"));
}

TEST_F(Cli, BenchShowsSavedResults) {
  put("a", kPlain);
  put("b", full());
  EXPECT_THAT(sh("$PS bench --from a").out,
              ContainsRegex("pair +2000.0 us/record +500 records/s.*400000 logic instructions, 6[23]% of"));
  const std::string text = sh("$PS bench --from b --report page").out;
  EXPECT_THAT(text, ContainsRegex("clmul +2 +400 +1,600,000 +1.50x +.25% of 9"));
  EXPECT_THAT(text, ContainsRegex("clmul +8 +200 +800,000 +4.00x +modelled"));
  const std::string page = get("page");
  for (const char* part : {"fastest is <b>clmul</b>", "records in the batch", "Aranha et al.", ">18.8<",
                           "Cryptoprocessor", "8 threads, modelled"})
    EXPECT_THAT(page, HasSubstr(part));
  EXPECT_THAT(page, Not(ContainsRegex("<script|src=|href=|[^a-z](nan|inf)[^a-z]")));
  EXPECT_THAT(sh("$PS bench --from a --report -").out, HasSubstr("Old &#60;b&#62;"));
}

TEST_F(Cli, BenchComparesMachines) {
  put("a", kPlain);
  put("b", "\xEF\xBB\xBF" + full());
  const std::string text = sh("$PS bench --compare a b").out;
  EXPECT_THAT(text, ContainsRegex("fastest +pair +1 +2,000 +500 +4.00x"));
  EXPECT_THAT(text, ContainsRegex("avx2 +pair +1 +2,000 +1,000 +2.00x"));
  EXPECT_THAT(text, ContainsRegex("clmul +pair +1 +- +500 +-"));
  const Flat report = sh("$PS bench --json --compare b a").results().at(0);
  EXPECT_EQ(report.at("jobs.0.speedup"), "0.25");
  EXPECT_EQ(report.at("field.0.a_seconds"), "null");
}

std::string signatures(const std::string& backend, const std::string& device, const std::string& rest) {
  return R"({"curve":"bls12-381","backend":")" + backend + R"(","device":")" + device +
         R"(","lanes":1,"operation":"verify","threads":1,"records":1,"seconds":)" + rest + "}";
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST_F(Cli, BenchLeadsWithSignaturesBesideBlst) {
  const std::string jobs = R"("jobs":[)" + row("clmul", 1, 32, "0.016") + "," +
                           signatures("avx2", "cpu", R"(0.0002,"runs":1)") + "]";
  put("with", report_with(jobs + R"(,"peers":[)" + signatures("blst", "cpu", "0.0006") + "]"));
  put("without", report_with(jobs));
  const std::string text = sh("$PS bench --from with --report page").out;
  EXPECT_THAT(text,
              ContainsRegex("Distinct keys and messages +avx2 +1 +5,000 +3.00x +one run\n +blst +1 +1,667"));
  EXPECT_LT(text.find("Signatures a second"), text.find("ss2-1223"));
  EXPECT_THAT(text, testing::AllOf(HasSubstr("not secure"), Not(HasSubstr("Published"))));
  const std::string page = get("page");
  EXPECT_LT(page.find("5,000 (3.00x blst, one run)"), page.find("ss2-1223"));
  EXPECT_THAT(page, HasSubstr(">ss2-1223 (not secure)<"));
  EXPECT_THAT(sh("$PS bench --from without").out, ContainsRegex("Published speeds over blst .* on an AMD"));
  EXPECT_EQ(sh("$PS bench --from with --json").results().at(0).at("peers.0.backend"), "blst");
}

TEST_F(Cli, BenchChartsSayWhatIsBetterAndKeepMeasuredMarksOnTop) {
  put("b", full());
  const std::string page = sh("$PS bench --from b --report -").out;
  EXPECT_EQ(occurrences(page, " is better<"), occurrences(page, "<svg"));
  EXPECT_GE(occurrences(page, "<svg"), 4);
  const std::size_t start = page.find("millions of cycles for one pairing");
  const std::string chart = page.substr(start, page.find("</svg>", start) - start);
  EXPECT_LT(chart.rfind("r='7'"), chart.find("r='4'"));
}

TEST_F(Cli, BenchReportsThatItLackedItsCores) {
  const Outcome outcome =
      sh("taskset -c \"$(taskset -cp $$ | grep -o '[0-9]*$')\" $PS bench --json --backend scalar --curve "
         "ss3-509 --threads 3 --seconds 1 --report page | tee a");
  EXPECT_LT(std::stod(outcome.results().at(0).at("core_share")), 0.5);
  for (const std::string& text :
       {outcome.err, get("page"), sh("$PS bench --from a").out, sh("$PS bench --compare a a").out})
    EXPECT_THAT(text, HasSubstr("% of the time on its cores"));
  put("idle", report_with(R"("core_share":0.9)"));
  EXPECT_EQ(sh("$PS bench --from idle").err, "");
}

TEST_F(Cli, BenchChartsAnyNumberOfMachines) {
  put("a", kPlain);
  put("b", full());
  put("c", report_with(R"("cpu":"Third","jobs":[)" + row("clmul", 1, 4, "0.001") + "," +
                       signatures("avx2", "cpu", "0.0002") + "," + signatures("scalar", "cpu", "0.002") +
                       "," + signatures("cuda", "cuda0", "0.00001") + "]"));
  EXPECT_THAT(sh("$PS bench --compare a b c --report page").out,
              ContainsRegex("fastest +pair +1 +2,000 +500 +250 +4.00x +8.00x"));
  for (const char* part :
       {"A: avx2, one thread", "B: clmul", "C: clmul", "C: cuda0", ">100,000<", "Old &#60;b&#62;"})
    EXPECT_THAT(get("page"), HasSubstr(part));
  EXPECT_THAT(get("page"), Not(HasSubstr("C: scalar")));
  EXPECT_EQ(sh("$PS bench --json --compare a b c").results().at(0).at("jobs.0.seconds.2"), "0.00025");
}

TEST_F(Cli, BenchRefusesWhatItDidNotWrite) {
  put("good", kPlain);
  for (const std::string& text : std::vector<std::string>{
           "", "[]", "{\"schema\":1}", report_with(R"("schema":2)"), report_with(R"("jobs":[7])"),
           report_with(R"("ghz":"4")"), report_with(R"("jobs":[)" + row("a", 1, 0, "1") + "]"),
           report_with(R"("jobs":[)" + row("a", 1, 1, "-1") + "]")}) {
    put("bad", text);
    const Outcome outcome = sh("$PS bench --compare good bad");
    EXPECT_EQ(outcome.code, 2) << text;
    EXPECT_THAT(outcome.err, HasSubstr("bad is not")) << text;
  }
  for (const std::string arguments :
       {"--compare", "--compare good absent", "--compare good good --report good", "--from good $C",
        "--from good --report good", "--batch 0"})
    EXPECT_EQ(sh("$PS bench " + arguments).code, 2) << arguments;
  EXPECT_EQ(get("good"), kPlain);
}

}  // namespace
}  // namespace pairslice::test
