// What --output may replace, runs that meet on one file, inputs that change, and arguments as they were
// typed.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"
#include "tests/cli/report.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

const std::string kRecord = "{\"message\":\"61\"}\n";

TEST_F(Cli, OutputReplacesOnlyTheCommandsOwn) {
  put("in", kRecord + "{}\n");
  ASSERT_EQ(
      sh(R"($PS keygen --scheme ethereum | sed 's/}$/,"message":"61"}/' > secret; $PS sign --scheme ethereum secret > signed)")
          .code,
      0);
  const std::vector<std::string> commands{
      "hash $C in", "verify --scheme ethereum signed", "sign --scheme ethereum secret",
      "sample verify $C --count 1", R"(deposits --network mainnet "$V/../bls12-381/more/deposits.jsonl")"};
  for (const std::string& first : commands) {
    for (const char* format : {"jsonl", "csv"}) {
      const std::string earlier = sh("$PS " + first + " --format " + format).out;
      ASSERT_NE(earlier, "");
      for (const std::string& second : commands) {
        put("out", earlier);
        const Outcome outcome = sh("$PS " + second + " --output out");
        EXPECT_EQ(outcome.code == 2, first != second) << second << " over " << earlier;
        if (first == second) continue;
        EXPECT_THAT(outcome.err, HasSubstr("--force"));
        EXPECT_EQ(get("out"), earlier);
      }
    }
  }
}

TEST_F(Cli, OutputLeavesOtherFilesAloneUnlessForced) {
  put("in", kRecord);
  const std::string results = sh("$PS hash $C in").out;
  for (const std::string flags : {"", " --resume"}) {
    for (const std::string& content :
         {kRecord, results + kRecord, std::string("message\n61\n"), std::string("\n")}) {
      put("out", content);
      EXPECT_EQ(sh("rm -f out.*; $PS hash $C --output out in" + flags).code, 2) << content;
      EXPECT_EQ(sh("cat out*").out, content);
      EXPECT_EQ(sh("$PS hash $C --output out in --force" + flags).code, 0);
      EXPECT_EQ(get("out"), results);
    }
    for (const std::string& content : {std::string(), results + results.substr(0, 30)}) {
      put("out", content);
      EXPECT_EQ(sh("rm -f out.*; $PS hash $C --output out in" + flags).code, 0) << content;
      EXPECT_EQ(get("out"), results);
    }
    EXPECT_THAT(sh("$PS hash $C --output in in --force" + flags).err, HasSubstr("also an input"));
  }
  for (const std::string name : {"out.partial", "out.checkpoint", "out.checkpoint.new"}) {
    EXPECT_THAT(sh("rm -f out*; echo precious > " + name + "; $PS hash $C --output out --resume in").err,
                HasSubstr("--force"));
    EXPECT_EQ(get(name), "precious\n");
  }
}

TEST_F(Cli, AReportReplacesOnlyAReport) {
  put("a", report_with(R"("cpu":"a")"));
  put("page", "precious");
  EXPECT_EQ(sh("$PS bench --from a --report page").code, 2);
  EXPECT_EQ(get("page"), "precious");
  EXPECT_EQ(sh("$PS bench --from a --report page --force && $PS bench --from a --report page").code, 0);
}

TEST_F(Cli, KeygenReplacesNothingAndKeepsItsFilePrivate) {
  EXPECT_EQ(
      sh("umask 022; touch old; for f in old new; do $PS keygen $C --output $f; done; stat -c %a old new")
          .out,
      "600\n600\n");
  const std::string first = get("new");
  for (const std::string command : {"keygen $C", "keygen $C --force", "sample verify $C --count 1"})
    EXPECT_EQ(sh("$PS " + command + " --output new").code, 2) << command;
  EXPECT_EQ(get("new"), first);
}

TEST_F(Cli, ARunThatFailsBeforeItsFirstRecordLeavesTheEarlierOutput) {
  put("in", kRecord);
  put("empty", "");
  const std::string results = sh("$PS hash $C in | tee out").out;
  for (const std::string arguments : {"absent", "empty", "--resume absent", "--format csv absent"}) {
    EXPECT_EQ(sh("$PS hash $C --output out " + arguments).code, 2);
    EXPECT_EQ(sh("$PS hash $C --output new " + arguments + "; cat out* new*").out, results) << arguments;
    EXPECT_FALSE(std::filesystem::exists(folder_ / "new"));
  }
  for (const std::string flags : {"", " --resume"}) {
    put("fips.cnf", "openssl_conf = a\n[a]\nalg_section = b\n[b]\ndefault_properties = fips=yes\n");
    EXPECT_EQ(sh("OPENSSL_CONF=fips.cnf $PS hash $C --output out in" + flags).code, 3);
    EXPECT_EQ(get("out"), results);
  }
  EXPECT_EQ(sh("$PS hash $C --output out --failures-only in && wc -c < out").out, "0\n");
}

// The first run waits for more input, which also shows that its output can be followed.
TEST_F(Cli, TwoRunsNeverWriteOneFile) {
  put("in", kRecord);
  Child first(script("exec $PS hash $C --output out"));
  first.send(kRecord);
  const std::string results = sh("until [ -s out ]; do sleep 0.01; done; cat out").out;
  for (const std::string flags : {"", " --force", " --resume"}) {
    const Outcome second = sh("$PS hash $C --output out in" + flags);
    EXPECT_EQ(second.code, 2);
    EXPECT_THAT(second.err, HasSubstr("another run is writing out"));
    EXPECT_EQ(sh("cat out*").out, results);
  }
  EXPECT_THAT(sh("flock job.partial $PS hash $C --output job in").err,
              HasSubstr("another run is writing job.partial"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "job"));
  std::filesystem::remove(folder_ / "out");
  first.close_input();
  EXPECT_EQ(first.wait(), 2) << "its results are lost";
}

TEST_F(Cli, PipesAndDevicesAreWrittenAsTheyAre) {
  put("in", kRecord);
  const std::string results = sh("$PS hash $C in").out;
  EXPECT_EQ(sh("mkfifo pipe; $PS hash $C --output pipe in & cat pipe; wait").out, results);
  EXPECT_EQ(sh("$PS hash $C --output /dev/stdout in").out, results);
  EXPECT_EQ(sh("ln -s target link; $PS hash $C --output link in; test -L link && cat target").out, results);
}

// The run has read the file, and waits for its standard input.
TEST_F(Cli, AnInputThatChangesDuringTheRunIsAnError) {
  for (const auto& [change, code] : {std::pair{": > in", 2},
                                     {"cp in copy; mv copy in", 2},
                                     {"touch -d 2001-01-01 in", 2},
                                     {"echo >> in", 0},
                                     {"rm in", 0}}) {
    put("in", kRecord);
    Child child(script("exec $PS hash $C in -"));
    ASSERT_NE(child.read_line(), "");
    ASSERT_EQ(sh(change).code, 0);
    child.send(kRecord);
    child.close_input();
    EXPECT_EQ(child.wait(), code) << change;
  }
}

TEST_F(Cli, AnOptionNeverTakesAnotherWordForItsValue) {
  put("a", "");
  put("b", kRecord);
  for (const std::string arguments :
       {"hash $C --output= a b", "hash $C b --output --exact", "hash $C --dst= a b", "hash $C b --output -h",
        "hash $C --output -- a b", "deposits --network= mainnet b", "rho walk --challenge= a b",
        "bench --compare --json"}) {
    const Outcome outcome = sh("$PS " + arguments);
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("has no value|is a flag")) << arguments;
  }
  EXPECT_EQ(sh("LC_ALL=C ls; cat a").out, "a\nb\npairslice\nstderr\n");
  EXPECT_EQ(sh("$PS hash $C --dst=--exact b").code, 0);
}

TEST_F(Cli, FileNamesAreTakenVerbatim) {
  put("a", kRecord);
  for (const std::string name : {"[a]", "[a,a]", "[]", "{}", "++", "%%", "hash", "--exact", "--"}) {
    put(name, "{}\n");
    const Outcome outcome =
        sh("$PS hash $C a " + std::string(name.starts_with("--") ? "-- '" : "'") + name + "'");
    EXPECT_EQ(outcome.column("file"), "a " + name);
    EXPECT_EQ(outcome.code, 1);
  }
  put("report", report_with(R"("cpu":"any")"));
  for (const std::string list : {" '[x]' y", "='[x]' y", " report '[x]'"})
    EXPECT_THAT(sh("$PS bench --compare" + list).err, HasSubstr("[x]: No such file"));
  EXPECT_THAT(sh("$PS rho merge --challenge \"$V/../koblitz/planted-41.json\" '[x]'").err,
              HasSubstr("[x]/points"));
}

}  // namespace
}  // namespace pairslice::test
