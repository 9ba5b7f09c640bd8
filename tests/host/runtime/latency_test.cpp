// The parallel Miller loop: its partition, its threads, and its results.
#include <gmock/gmock.h>

#include <latch>
#include <thread>

#include "host/runtime/miller_split.hpp"
#include "host/util/team.hpp"
#include "tests/support/data.hpp"
#include "tests/support/disguised.hpp"

namespace pairslice::test {
namespace {

TEST(MillerSplit, CoversEveryStepOnceAndBalances) {
  for (const std::size_t steps : {1, 127, 306}) {
    for (const unsigned threads : {1, 2, 3, 7, 16, 127, 128, 4096}) {
      for (const double share : {0.0, 0.01, 0.06, 0.5, 2.0}) {
        const std::vector<std::size_t> bounds = host::split_steps(steps, threads, share);
        ASSERT_EQ(bounds.front(), 0);
        ASSERT_EQ(bounds.back(), steps);
        ASSERT_LE(bounds.size() - 1, threads);
        ASSERT_EQ(std::ranges::adjacent_find(bounds, std::greater_equal()), bounds.end());
        if (share < 1) {
          ASSERT_LE(host::longest_part(bounds, share),
                    static_cast<double>(bounds[1]) + 2 +
                        share * static_cast<double>(threads > steps / 8 ? steps : 1));
        }
      }
    }
  }
  EXPECT_THAT(host::split_steps(600, 2, 0.5), testing::ElementsAre(0, 400, 600));
}

TEST(Team, RunsEachItemOnceAndRethrows) {
  host::Team team(3);
  for (std::size_t round = 0; round < 300; ++round) {
    std::vector<int> runs(round % 9);
    team.run(runs.size(), [&](std::size_t i) { ++runs[i]; });
    ASSERT_THAT(runs, testing::Each(1));
  }
  EXPECT_THROW(team.run(5,
                        [](std::size_t i) {
                          if (i == 3) throw IoError("three");
                        }),
               IoError);
  EXPECT_NO_THROW(team.run(5, [](std::size_t /*i*/) {}));
}

// No item ends before all have begun, so this hangs unless three threads take part.
TEST(Team, HelpersTakePartEvenAfterASleep) {
  host::Team team(3);
  for (int round = 0; round < 3; ++round) {
    std::latch together(3);
    std::atomic<int> met = 0;
    team.run(3, [&](std::size_t /*i*/) {
      together.arrive_and_wait();
      ++met;
    });
    EXPECT_EQ(met, 3);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

class Latency : public testing::TestWithParam<std::tuple<std::string, unsigned>> {};

TEST_P(Latency, GivesTheVectors) {
  const auto& [curve, threads] = GetParam();
  Engine engine({.threads = threads});
  for (const auto& [operation, name] : {std::pair{Operation::kPair, "/pair.jsonl"},
                                        {Operation::kCheck, "/check.jsonl"},
                                        {Operation::kVerify, "/verify.jsonl"}}) {
    const std::vector<Flat> vectors = load_vectors(curve + name);
    const std::vector<Result> results =
        engine.run({.operation = operation, .curve = curve, .latency = true},
                   read_records(operation, read_file(vector_path(curve + name))));
    ASSERT_EQ(results.size(), vectors.size());
    for (std::size_t i = 0; i < vectors.size(); ++i) {
      expect_as_promised(vectors[i], printed(operation, results[i]));
      EXPECT_EQ(results[i].origin.record, i + 1);
    }
    if (threads > 16) break;
  }
}

INSTANTIATE_TEST_SUITE_P(Threads, Latency,
                         testing::Combine(testing::Values("ss2-1223", "ss3-509"),
                                          testing::Values(1, 2, 5, 150)));

TEST(LatencyJob, SplitsTheLoopOnAnyCpuBackEndAndOnNoDevice) {
  const Flat v = find_vector("pair.jsonl", "random-0");
  const std::vector<Record> records{{.fields = {from_hex(v.at("p")), from_hex(v.at("q"))}}};
  const Job job{.curve = "ss2-1223", .latency = true};
  const auto cpu = std::make_shared<Disguised>("wide", 8, 1000);
  const auto gpu = std::make_shared<Disguised>("gpu", 64, 1, "gpu0");
  expect_as_promised(v, printed(Operation::kPair, make_engine({cpu, gpu}, 3).run(job, records).at(0)));
  EXPECT_EQ(cpu->miller_items, 0);
  EXPECT_EQ(cpu->calls, 1 + (1 + 2 + 2) + 2 + 1);  // decoding, the parts, their product, the final power
  EXPECT_EQ(gpu->calls, 0);
  expect_as_promised(
      v, printed(Operation::kPair, make_engine({make_backend("portable")}, 3).run(job, records).at(0)));
  EXPECT_THROW(make_engine({gpu}).validate(job), UsageError);
}

TEST(LatencyJob, CanBeInterrupted) {
  const std::atomic<bool> stop = true;
  const Job job{.operation = Operation::kHash, .curve = "ss3-509", .interrupt = &stop, .latency = true};
  EXPECT_THROW(Engine().run(job, {{.fields = {{1}}}}), Interrupted);
}

}  // namespace
}  // namespace pairslice::test
