// The command on devices: PoCL, and the stand-in CUDA driver.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"
#include "tests/support/emulators.hpp"

namespace pairslice::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class OnDevices : public Cli {
 protected:
  void expect_vectors(const std::string& curve, const std::string& options) const {
    for (const std::string command : {"pair", "check", "verify"}) {
      const std::string file = curve + "/" + command + ".jsonl";
      const Outcome outcome =
          sh("$PS " + command + " --curve " + curve + " " + options + " \"$V/../" + file + "\"");
      expect_all_as_promised(load_vectors(file), outcome);
      EXPECT_EQ(outcome.code, 1);
      EXPECT_THAT(outcome.err, testing::EndsWith(" on " + options.substr(options.rfind(' ') + 1) + "\n"));
    }
  }

  void expect_bls_vectors(const std::string& options) const {
    const std::string file = "bls12-381/verify-min-pk-pop.jsonl";
    expect_all_as_promised(load_vectors(file),
                           sh("$PS verify --scheme ethereum " + options + " \"$V/../" + file + "\""));
  }
};

class Pocl : public OnDevices {
  void SetUp() override {
    if (!use_emulator("opencl")) GTEST_SKIP() << "PoCL is not in use";
  }
};

class StandIn : public OnDevices {
  void SetUp() override {
    if (!use_emulator("cuda")) GTEST_SKIP() << "this build has no CUDA";
  }
};

TEST_F(Cli, WithoutDriversTheDeviceBackEndsSayWhy) {
  for (const std::string backend : {"cuda", "opencl"}) {
    const std::string cause = "unavailable: (no driver was loaded|it is not in this build)";
    EXPECT_THAT(sh("$PS devices | grep ^" + backend).out, ContainsRegex(cause));
    const Outcome named = sh("$PS hash $C \"$V/hash.jsonl\" --backend " + backend);
    EXPECT_EQ(named.code, 3);
    EXPECT_THAT(named.err, ContainsRegex(cause));
    EXPECT_EQ(sh("$PS hash $C \"$V/hash.jsonl\" --device " + backend + "0").code, 3);
  }
}

TEST_F(Pocl, PassesAllVectors) { expect_vectors("ss2-1223", "--backend opencl"); }
TEST_F(Pocl, PassesBlsVectors) { expect_bls_vectors("--backend opencl"); }
TEST_F(Pocl, PassesAllTernaryVectors) { expect_vectors("ss3-509", "--backend opencl"); }

TEST_F(Pocl, IsListedAndCanBeAskedFor) {
  EXPECT_THAT(
      sh("$PS devices").out,
      ContainsRegex("opencl +opencl0 +61 +ss2-1223,ss3-509,bls12-381,bn254 +usable: .*not chosen by auto"));
  EXPECT_THAT(sh("$PS hash $C --device opencl0 \"$V/hash.jsonl\"").err, HasSubstr("on opencl"));
}

TEST_F(Pocl, KeepsItsCompiledKernelAndMendsADamagedOne) {
  const std::string hash = "$PS hash $C --backend opencl --output out \"$V/hash.jsonl\" && ";
  const std::string identity = "stat -c '%i %y' cache/opencl-*";
  const Outcome first = sh(hash + identity);
  ASSERT_EQ(first.code, 0) << first.err;
  EXPECT_EQ(sh(hash + identity).out, first.out);
  const Outcome mended = sh("truncate -s -1000 cache/opencl-* && wc -c cache/opencl-* >cut && " + hash +
                            "! wc -c cache/opencl-* | cmp -s - cut && cat out");
  expect_all_as_promised(load_vectors("hash.jsonl"), mended);
}

TEST_F(StandIn, PassesAllVectors) { expect_vectors("ss2-1223", "--backend cuda-sliced"); }
TEST_F(StandIn, PassesAllVectorsWithClmad) {
  if (!kHasClmad) GTEST_SKIP() << "this build lacks the kernel";
  expect_vectors("ss2-1223", "--backend cuda-clmad");
}
TEST_F(StandIn, PassesBlsVectors) { expect_bls_vectors("--backend cuda"); }
TEST_F(StandIn, PassesAllTernaryVectors) { expect_vectors("ss3-509", "--backend cuda"); }

TEST_F(StandIn, ListsEachKernelAndWhatKeepsOneOut) {
  const std::string listed = sh("STANDIN_DEVICES='sm=75;sm=90' $PS devices").out;
  EXPECT_THAT(listed, ContainsRegex("cuda-sliced +cuda0 +29 +ss2-1223 +usable"));
  EXPECT_THAT(listed,
              ContainsRegex(kHasClmad ? "cuda-clmad +cuda0 +0 +unavailable: the card is older than sm_80"
                                      : "cuda-clmad +cuda0 +0 +unavailable: .* needs nvcc 13.3"));
}

// The start would take ten minutes.
TEST_F(StandIn, TheCommandDoesNotWaitForADeviceToStart) {
  const Outcome outcome = sh(R"({ yes '{"p":"01"}' | head -n 50000
                                   for i in $(seq 1000); do [ -e trace ] && break; sleep 0.1; done; } |
                                 STANDIN_TRACE=trace STANDIN_DEVICES=start=600000 $PS pair $C --threads 1 >out
                                 echo $? $(wc -l <out) $(cat trace))");
  EXPECT_EQ(outcome.out, "1 50000 cuInit\n");
}

TEST_F(StandIn, ASmallJobLeavesTheDriverAlone) {
  const std::string traced = "STANDIN_TRACE=trace $PS verify $C \"$V/verify.jsonl\" >out; ls";
  EXPECT_THAT(sh(traced).out, Not(HasSubstr("trace")));
  EXPECT_THAT(sh("STANDIN_TRACE=trace $PS devices >out; ls").out, HasSubstr("trace"));
}

// Records that fail to parse make a job look large at no cost. The real ones wait for the warning.
TEST_F(StandIn, ALargeJobWakesTheDeviceAndSurvivesItsFailure) {
  const Outcome outcome = sh(R"({ yes '{"p":"01"}' | head -n 50000
                                   for i in $(seq 1000); do grep -q warning stderr && break; sleep 0.1; done
                                   cat "$V/pair.jsonl"; } |
                                 STANDIN_DEVICES='fault=lost' $PS pair $C --threads 1 | tail -n +50001)");
  EXPECT_THAT(outcome.err, ContainsRegex("warning: cuda0 .* failed.*going on without it"));
  const std::vector<Flat> vectors = load_vectors("pair.jsonl");
  const std::vector<Flat> results = outcome.results();
  ASSERT_EQ(results.size(), vectors.size());
  for (std::size_t i = 0; i < vectors.size(); ++i) expect_as_promised(vectors[i], results[i]);
}

// An imaginary H100, whose batches of 16,893 would not fit.
TEST_F(StandIn, BatchesForALargeDeviceKeepToTheMemoryLimit) {
#ifdef PAIRSLICE_SANITIZED
  GTEST_SKIP() << "a sanitizer's own memory would be counted";
#endif
  put("one", vector_line("verify.jsonl", "good-0"));
  const auto peak = [&](const std::string& count) {
    Child child(script("yes \"$(cat one)\" | head -n " + count +
                       " | STANDIN_DEVICES='units=132 blocks=4 memory=8000000000 replay=1300'"
                       " $PS verify $C --exact --backend cuda-sliced --threads 1 --output /dev/null"));
    EXPECT_EQ(child.wait(), 0);
    return child.peak_kilobytes();
  };
  const long driver = peak("1");  // with the device's memory, which here is the host's
  EXPECT_LT(peak("100000") - driver, (128 + 64 - 16) * 1024);
}

// The first device passes its self-test of 11 batches, and is the faster, so it is sure to get work.
TEST_F(StandIn, AutoRedoesTheBatchesOfADeviceThatFails) {
  for (const std::string fault : {"valid", "stale"}) {
    const Outcome outcome = sh("STANDIN_DEVICES='sm=75 fault=" + fault + " after=11;sm=75 slow=2' " +
                               "$PS pair $C --device cuda0 --device cuda1 \"$V/pair.jsonl\"");
    expect_all_as_promised(load_vectors("pair.jsonl"), outcome);
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(split_lines(outcome.err),
                testing::ElementsAre(HasSubstr("warning: cuda0"), HasSubstr("38 records")));
  }
}

TEST_F(StandIn, ANamedBackEndExits3) {
  for (const std::string devices : {"fault=valid", "fault=lost after=12", "units=1;busy=999999999"}) {
    const Outcome outcome =
        sh("STANDIN_DEVICES='" + devices + "' $PS check $C --backend cuda-sliced \"$V/check.jsonl\"");
    EXPECT_EQ(outcome.code, 3) << devices;
    EXPECT_EQ(outcome.out, "") << devices;
    EXPECT_THAT(outcome.err, ContainsRegex("^pairslice: cuda[01] .* failed")) << devices;
  }
}

TEST_F(StandIn, SelftestNamesEachBadDevice) {
  const Outcome outcome = sh("STANDIN_DEVICES='fault=valid;fault=lost' $PS selftest $C --backend cuda");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(split_lines(outcome.out),
              testing::ElementsAre(ContainsRegex("cuda0 .*FAILED"), ContainsRegex("cuda1 .*FAILED")));
}

TEST_F(StandIn, BenchReportsEveryDevice) {
  const Outcome outcome = sh(
      "STANDIN_DEVICES='fault=lost;units=1;sm=60' $PS bench $C --json --backend cuda --seconds 1 --batch 1");
  EXPECT_EQ(outcome.code, 3);
  const Flat report = outcome.results().at(0);
  EXPECT_EQ(report.at("jobs.0.device"), "cuda1");
  EXPECT_GT(std::stod(report.at("jobs.0.records_per_second")), 0);
  EXPECT_EQ(report.at("field.0.device"), "cuda1");
  EXPECT_EQ(report.at("unmeasured.0.device"), "cuda2");
  EXPECT_EQ(report.at("unmeasured.1.device"), "cuda0");
}

}  // namespace
}  // namespace pairslice::test
