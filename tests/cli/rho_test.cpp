// `rho solve`, `walk` and `bench`, on the CPU and on devices.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/cli/rho.hpp"

namespace pairslice::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// The first four are short.
void expect_walked(const Outcome& outcome, std::size_t count) {
  const std::vector<Flat> vectors = load_vectors("koblitz/walk.jsonl");
  const std::vector<Flat> results = outcome.results();
  ASSERT_EQ(results.size(), count) << outcome.err;
  for (std::size_t i = 0; i < count; ++i) {
    for (const char* field : {"end.x", "end.y", "end_weight"})
      EXPECT_EQ(results[i].at(field), vectors[i].at(field)) << i;
  }
  EXPECT_EQ(outcome.code, 0);
}

std::string stand_in(const std::string& devices) { return "export STANDIN_DEVICES='" + devices + "'; "; }

TEST_F(CliRho, SolvesOnEveryBackEndOfTheCpu) {
  for (const std::string& backend : bitsliced_backends()) {
    const Outcome outcome = run("$PS rho solve $P41 --seed 1 --backend " + backend);
    EXPECT_EQ(outcome.out, kPlanted41) << backend;
    EXPECT_EQ(outcome.code, 0);
    EXPECT_THAT(outcome.err, ContainsRegex("solved after .* on " + backend + ": .* steps/s, [0-9]+ points"));
  }
  EXPECT_EQ(run("$PS rho solve $P41 --quiet --threads 3").err, "");
}

TEST_F(CliRho, SolvesInSmallSubgroups) {
  for (const std::string name : {"a1-41", "a1-41-tiny"}) {
    const std::string k = parse_json(read_file(vector_path("koblitz/" + name + ".json"))).at("k");
    EXPECT_EQ(run("for seed in 1 2 3; do $PS rho solve --seed $seed --challenge " + name + ".json; done")
                  .column("k"),
              k + " " + k + " " + k);
  }
  EXPECT_EQ(run("sed 's/164f1bc5563/1352ac41f43/; s/a8fe7069c8/133562e648f/' a1-41-tiny.json | "
                "$PS rho solve --challenge - --backend scalar")
                .column("k"),
            "1");
}

TEST_F(CliRho, SecondsBoundARunThatShowsItsProgress) {
  Child child(rho_script("exec $PS rho solve $E130 --threads 1 2>&1"));
  std::string line;
  while (!(line = child.read_line()).empty() && line.find("steps/s") == std::string::npos) {
  }
  EXPECT_THAT(line, ContainsRegex("steps/s, [0-9]+ points, expected time left [0-9.]+ years"));
  child.interrupt();
  EXPECT_THAT(child.read_all(), HasSubstr("unsolved"));
  EXPECT_EQ(child.wait(), -SIGINT);
#ifndef PAIRSLICE_SANITIZED
  EXPECT_TRUE(std::getenv("PAIRSLICE_EMULATOR") != nullptr || child.peak_kilobytes() < 64 * 1024);
#endif

  const Outcome bounded = run("$PS rho solve $E130 --seconds 0.1");
  EXPECT_EQ(bounded.code, 1);
  EXPECT_EQ(bounded.out, "");
}

TEST_F(CliRho, BadChallengesAndFlagsExit2) {
  for (const std::string command : {"solve --store made", "walk walk.jsonl", "bench", "merge old"}) {
    for (const auto& [edit, why] : {std::pair{"s/41, 3/47, 5/", "degree"},
                                    {"s/41, 3/41, 2/", "reducible"},
                                    {"s/1352ac/1352ad/", "not on the curve"},
                                    {"s/2e3/2e5/", "wrong order"},
                                    {R"(s/^{/{"m":18446744073709551616,/)", "from 2^64 up"}}) {
      const Outcome outcome = run("sed '" + std::string(edit) + "' a1-41-tiny.json >bad; $PS rho " + command +
                                  " --challenge bad");
      EXPECT_EQ(outcome.code, 2) << command;
      EXPECT_THAT(outcome.err, HasSubstr(why));
    }
  }
  EXPECT_FALSE(std::filesystem::exists(folder_ / "made"));
  for (const std::string flags : {"", "solve", "solve --challenge absent", "solve $P41 --seconds -1",
                                  "solve $P41 --store ''", "walk --challenge -", "merge $P41"})
    EXPECT_EQ(run("$PS rho " + flags).code, 2) << flags;
}

TEST_F(CliRho, WalksAsTheVectorsSay) {
  std::vector<std::string> backends = bitsliced_backends();
  backends.insert(backends.end(), {"auto", "scalar"});
  for (const std::string& backend : backends)
    expect_walked(run("$PS rho walk $E130 walk.jsonl --backend " + backend), 8);
}

TEST_F(CliRho, WalkRefusesBadStartsAndGoesOn) {
  put("in", R"({"start":{"x":"0","y":"1"},"steps":1}
{"start":{"x":"1","y":"0"},"steps":1}
{"start":{"x":"b590480480","y":"ae0e79ffcd"},"steps":1}
{"start":{"x":"20000000000","y":"0"},"steps":1}
{"start":{"x":"b590480480","y":"ae0e79ffcc"},"steps":-1}
{"start":{"x":"b590480480","y":"ae0e79ffcc"}}
{"start":{"x":"b590480480"},"steps":1}
{"start":{"x":"zz","y":"0"},"steps":1}
{"start":{"x":"0x00B590480480","y":"ae0e79ffcc"},"steps":0}
)");
  const Outcome outcome = run("$PS rho walk $P41 in");
  EXPECT_EQ(
      outcome.column("reason"),
      "not-in-subgroup not-in-subgroup not-on-curve bad-encoding bad-record missing-field missing-field "
      "bad-hex -");
  EXPECT_EQ(outcome.column("field"), "start start start start steps steps start start -");
  EXPECT_EQ(outcome.results().back().at("end.x"), "b590480480");
  EXPECT_EQ(outcome.code, 1);
}

TEST_F(CliRho, WalkTakesTheFlagsOfRecordCommands) {
  const Flat v = load_vectors("koblitz/walk.jsonl").front();
  put("in.csv", "steps,start.x,start.y\n1," + v.at("start.x") + "," + v.at("start.y") + "\n");
  expect_walked(run("$PS rho walk $E130 in.csv"), 1);
  EXPECT_THAT(run("$PS rho walk $E130 in.csv --format csv").out,
              ContainsRegex("end,end_weight\n.*" + v.at("end.y") + ".*," + v.at("end_weight")));
  EXPECT_EQ(run("head -n 5 walk.jsonl | $PS rho walk $E130 --shard 2/2").column("record"), "2 4");
  expect_walked(run("$PS rho walk $E130 in.csv --output out --resume && cat out"), 1);
  EXPECT_EQ(run("$PS rho walk $P41 in.csv --output out --resume").code, 2);
}

// More records than any walker has lanes, of unequal lengths.
TEST_F(CliRho, WalkSharesManyRecordsAmongThreads) {
  const Outcome outcome =
      run(R"sh(yes "$(head -n 4 walk.jsonl)" | head -n 12000 | $PS rho walk $E130 --threads 2 |
               sed 's/.*"end":/{"end":/' >all; wc -l <all >&2; head -n 4 all >four
               yes "$(cat four)" | head -n 12000 | cmp - all && cat four)sh");
  expect_walked(outcome, 4);
}

TEST_F(CliRho, BenchReportsTheStepAndItsParts) {
  const Flat report = run("$PS rho bench $E130 --backend portable --seconds 0.2 --json").results().at(0);
  EXPECT_EQ(report.at("results.0.form"), "bitsliced normal");
  EXPECT_EQ(report.at("results.1.form"), "bitsliced polynomial");
  const auto number = [&](const std::string& key) { return std::stod(report.at("results.0." + key)); };
  EXPECT_NEAR(number("cycles_per_step") * number("steps_per_second") / number("gigahertz") / 1e9, 1, 0.01);
  EXPECT_NEAR(
      number("years") * number("mean_steps_per_second") * 31557600 / std::stod(report.at("expected_steps")),
      1, 0.01);
  EXPECT_TRUE(report.contains("results.1.cycles.conversion"));
  EXPECT_FALSE(report.contains("results.0.cycles.conversion"));
  EXPECT_THAT(run("$PS rho bench $E130 --backend scalar --seconds 0").out, ContainsRegex("Cell .* 746\n"));
}

class CliRhoOnCuda : public CliRho {
  void SetUp() override {
    if (!use_emulator("cuda")) GTEST_SKIP() << "this build has no CUDA";
  }
};

TEST_F(CliRhoOnCuda, WalksAndSolves) {
  expect_walked(run(stand_in("units=1") + "$PS rho walk $E130 walk.jsonl --backend cuda"), 8);
  const Outcome outcome = run(stand_in("units=1;units=2") + "$PS rho solve $P41 --seed 1 --backend cuda");
  EXPECT_EQ(outcome.out, kPlanted41);
  EXPECT_THAT(outcome.err, HasSubstr(" on cuda"));
}

// The first batch is the self-test.
TEST_F(CliRhoOnCuda, ANamedDeviceThatFailsGivesNoResult) {
  for (const std::string devices :
       {"fault=flip", "fault=flip after=1", "fault=stale after=1", "fault=dropped after=1",
        "fault=lost after=1", "fault=hang after=1", "busy=999999999"}) {
    const Outcome outcome = run(
        stand_in(devices) + (devices.starts_with("fault=hang") ? "export PAIRSLICE_DEVICE_TIMEOUT=1; " : "") +
        "head -n 1 walk.jsonl | $PS rho walk $E130 --backend cuda");
    EXPECT_EQ(outcome.code, 3) << devices;
    EXPECT_EQ(outcome.out, "") << devices;
    EXPECT_THAT(outcome.err, ContainsRegex("^pairslice: cuda0 .* failed")) << devices;
  }
  EXPECT_EQ(run(stand_in("fault=stale after=2") + "$PS rho solve $E130 --backend cuda").code, 3);
  EXPECT_EQ(run(stand_in("fault=flip") + "$PS rho bench $P41 --backend cuda").code, 3);
}

TEST_F(CliRhoOnCuda, TheOthersGoOnWithoutIt) {
  const std::string devices = stand_in("fault=stale after=1;units=1");
  const Outcome walked =
      run(devices + "head -n 4 walk.jsonl | $PS rho walk $E130 --device cuda0 --device cuda1");
  expect_walked(walked, 4);
  EXPECT_THAT(walked.err, ContainsRegex("warning: cuda0 .*going on without it"));
  EXPECT_EQ(run(devices + "$PS rho solve $P41 --device cuda0 --device cuda1").out, kPlanted41);
}

using CliRhoOnPocl = CliRho;

TEST_F(CliRhoOnPocl, WalksAndSolves) {
  if (!use_emulator("opencl")) GTEST_SKIP() << "PoCL is not in use";
  expect_walked(run("$PS rho walk $E130 walk.jsonl --backend opencl"), 8);
  EXPECT_EQ(run("$PS rho solve $P41 --seed 1 --backend opencl").out, kPlanted41);
}

}  // namespace
}  // namespace pairslice::test
