// The command, with `--backend rtl`.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;

using RtlCommand = Cli;
using SlowRtlCommand = Cli;

TEST_F(RtlCommand, PairsFromAFile) {
  put("one", vector_line("pair.jsonl", "generator"));
  const Outcome outcome = sh("$PS pair $C --backend rtl one");
  expect_all_as_promised({find_vector("pair.jsonl", "generator")}, outcome);
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, EndsWith(" on rtl\n"));
}

TEST_F(RtlCommand, IsASimulationThatAutoNeverPicks) {
  EXPECT_THAT(sh("$PS devices").out, ContainsRegex("\nrtl +cpu +1 +ss2-1223 +usable: a simulation"));
  put("one", vector_line("pair.jsonl", "generator"));
  for (const std::string flags : {"", "--device cpu"})
    EXPECT_THAT(sh("$PS pair $C one " + flags).err, testing::Not(HasSubstr("rtl")));
}

TEST_F(RtlCommand, LacksOtherCurvesAndRho) {
  for (const std::string command :
       {"pair --curve ss3-509 </dev/null", "rho solve --challenge \"$V/../koblitz/planted-41.json\""})
    EXPECT_EQ(sh("$PS " + command + " --backend rtl").code, 3) << command;
}

TEST_F(RtlCommand, BenchGivesItsCyclesInEveryForm) {
  const Outcome outcome = sh("$PS bench --backend rtl --json | tee saved");
  const std::string cycles = parse_json(outcome.out).at("simulations.0.cycles");
  EXPECT_LE(std::stoul(cycles), 35000);
  EXPECT_THAT(sh("$PS bench --from saved --report page").out, ContainsRegex("ss2-1223 +rtl +" + cycles));
  EXPECT_THAT(get("page"), HasSubstr(cycles));
}

void expect_vectors(const std::string& command, const Outcome& outcome) {
  expect_all_as_promised(load_vectors(command + ".jsonl"), outcome);
  EXPECT_EQ(outcome.code, command == "hash" ? 0 : 1);
  EXPECT_THAT(outcome.err, EndsWith(" on rtl\n"));
}

TEST_F(SlowRtlCommand, PassesAllVectors) {
  for (const std::string command : {"pair", "check", "verify", "hash"})
    expect_vectors(command, sh("c=" + command + "; $PS $c $C --backend rtl \"$V/$c.jsonl\""));
}

TEST_F(SlowRtlCommand, SplitsAMillerLoop) {
  expect_vectors("check", sh("$PS check $C --backend rtl --latency --threads 3 \"$V/check.jsonl\""));
}

TEST_F(SlowRtlCommand, PassesItsSelfTest) {
  EXPECT_THAT(sh("$PS selftest --backend rtl").out, ContainsRegex("^rtl +cpu +ss2-1223 +ok"));
}

}  // namespace
}  // namespace pairslice::test
