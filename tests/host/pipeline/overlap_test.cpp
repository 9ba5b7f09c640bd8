// Calls from several threads on one engine.
#include <filesystem>
#include <future>
#include <latch>

#include "host/pipeline/combiner.hpp"
#include "tests/support/bls.hpp"
#include "tests/support/calls.hpp"

namespace pairslice::test {
namespace {

using namespace std::chrono_literals;

template <class Work>
auto beside(Work work) {
  return std::async(std::launch::async, std::move(work));
}

std::vector<Record> numbered(std::uint64_t number) { return {{.origin = {number}}}; }

class Combining : public testing::Test {
 protected:
  // Each result's back end is the size of its batch. A batch with record 0 waits for `open_`.
  host::Combiner::Outcome call(const host::Task& task, std::uint64_t number, const host::Stop& stop = {}) {
    return combiner_.run(task, numbered(number), 1, stop,
                         [&](std::vector<Record> records, const host::Stop& own) {
                           if (records[0].origin.record == 0) {
                             seated_.count_down();
                             open_.wait();
                           }
                           own.throw_if_due();
                           host::Combiner::Outcome outcome{{}, {std::to_string(records.size())}};
                           for (Record& record : records)
                             outcome.results.push_back({std::move(record.origin)});
                           return outcome;
                         });
  }

  host::Combiner combiner_{1};
  std::latch seated_{1}, open_{1};
  std::unique_ptr<const host::Task> task_ = host::open_task(bls_job(Operation::kVerify));
};

TEST_F(Combining, WaitingCallsShareABatchOnlyIfTheirJobsAreEqual) {
  const std::array tasks{host::open_task(bls_job(Operation::kVerify)),
                         host::open_task(bls_job(Operation::kVerify, "chia")),
                         host::open_task(bls_job(Operation::kVerify), {{"--bytes", "base64"}})};
  auto first = beside([&] { return call(*task_, 0); });
  seated_.wait();
  std::vector<std::future<host::Combiner::Outcome>> calls;
  for (const std::size_t task : {0, 1, 0, 2, 0, 1})
    calls.push_back(beside([&, task, number = calls.size() + 1] { return call(*tasks.at(task), number); }));
  while (combiner_.waiting() < calls.size()) std::this_thread::yield();
  open_.count_down();
  std::string sizes = first.get().backends.at(0);
  for (std::uint64_t number = 1; auto& waiting : calls) {
    const host::Combiner::Outcome outcome = waiting.get();
    ASSERT_EQ(outcome.results.size(), 1);
    EXPECT_EQ(outcome.results[0].origin.record, number++);
    sizes += outcome.backends.at(0);
  }
  EXPECT_EQ(sizes, "1323132");
}

TEST_F(Combining, ACancelledCallLeavesTheOthersTheirResults) {
  auto first = beside([&] { return call(*task_, 0); });
  seated_.wait();
  std::atomic<bool> cancelled = false;
  auto leaving = beside([&] { return call(*task_, 1, &cancelled); });
  auto staying = beside([&] { return call(*task_, 2); });
  while (combiner_.waiting() < 2) std::this_thread::yield();
  cancelled = true;
  EXPECT_THROW(leaving.get(), Interrupted);
  open_.count_down();
  EXPECT_EQ(staying.get().results.at(0).origin.record, 2);
  EXPECT_EQ(first.get().results.at(0).origin.record, 0);
}

class Overlap : public testing::Test {
 protected:
  // It would take minutes.
  std::future<std::string> start_large(FlatCall& call) {
    constexpr std::size_t kMany = 1 << 21;
    const Bytes messages(kMany);
    pairslice_call_bytes(call.raw, "message", messages.data(), kMany, 1, nullptr);
    return beside([&] { return call.run(engine_.get(), "hash", settings_.get(), kMany).substr(0, 2); });
  }

  std::string verify(const Record& record, const pairslice_settings* settings,
                     std::optional<std::uint64_t> index = {}) {
    FlatCall call;
    index ? call.numbers("indices", {*index}).lists("indices", {0, 1})
          : call.bytes("pubkey", {record.fields[0]});
    call.bytes("message", {record.fields[1]}).bytes("signature", {record.fields[2]});
    return call.run(engine_.get(), "verify", settings, 1);
  }

  Held<pairslice_engine> engine_ = c_engine(2);
  Held<pairslice_settings> settings_ = c_settings({{"scheme", "ethereum"}});
  std::vector<Record> records_ = signed_records(4);
};

TEST_F(Overlap, ASmallCallEndsBesideLargeOnesAndCancellingEndsOnlyOne) {
  for (const unsigned threads : {1, 2}) {
    engine_ = c_engine(threads);
    std::array<FlatCall, 2> calls;
    std::array large{start_large(calls[0]), start_large(calls[1])};
    EXPECT_EQ(verify(records_[0], settings_.get()), "v");
    pairslice_call_cancel(calls[0].raw);
    EXPECT_EQ(large[0].get(), "uu");
    EXPECT_EQ(calls[0].error.code, PAIRSLICE_ERROR_INTERRUPTED);
    EXPECT_EQ(verify(records_[1], settings_.get()), "v");
    EXPECT_EQ(large[1].wait_for(0s), std::future_status::timeout);
    pairslice_engine_interrupt(engine_.get());
    EXPECT_EQ(large[1].get(), "uu");
    EXPECT_EQ(calls[0].run(engine_.get(), "keygen", settings_.get(), 1), "o");
  }
}

// The table grows past the end of its first block.
TEST_F(Overlap, ATableGrowsWhileOthersVerify) {
  const Held<pairslice_keys> table = c_keys();
  const auto settings = c_settings({{"scheme", "ethereum"}}, table.get());
  std::vector<std::future<void>> threads;
  for (const Record& record : records_) {
    threads.push_back(beside([&] {
      Bytes keys = record.fields[0];
      keys.resize(48 * 600);
      for (int round = 0; round < 2; ++round) {
        std::size_t first = 0;
        ASSERT_EQ(
            pairslice_keys_add(engine_.get(), table.get(), keys.data(), keys.size(), 48, &first, nullptr),
            PAIRSLICE_SUCCESS);
        EXPECT_EQ(verify(record, settings.get(), first), "v");
        EXPECT_EQ(verify(record, settings.get(), first + 1), "m");
      }
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
  EXPECT_EQ(pairslice_keys_count(table.get()), 4800);
}

TEST_F(Overlap, EachOfManyCallersGetsItsOwnVerdict) {
  Engine engine({.devices = {"cpu"}, .threads = 2});
  std::vector<std::future<std::string>> calls;
  for (std::size_t i = 0; i < 12; ++i) {
    Record record = records_[i % 4];
    if (i % 3 == 0) record.fields[1].push_back(0);
    Job job = bls_job(Operation::kVerify);
    job.latency = i < 2;
    calls.push_back(beside([&engine, job, record] { return verdicts(engine.run(job, {record})); }));
  }
  std::string all;
  for (std::future<std::string>& call : calls) all += call.get();
  EXPECT_EQ(all, "ivvivvivvivv");
}

TEST_F(Overlap, AnEngineOfOneThreadCreatesNone) {
  const auto threads = [] {
    return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task"));
  };
  const auto before = threads();
  const auto run_both = [&] {
    FlatCall call;
    call.bytes("pubkey", std::vector(10000, Bytes())).bytes("signature", std::vector(10000, Bytes()));
    call.bytes("message", std::vector(10000, Bytes()));
    EXPECT_EQ(call.run(engine_.get(), "verify", settings_.get(), 10000), std::string(10000, 'm'));
    EXPECT_EQ(verify(records_[0], settings_.get()), "v");
  };
  engine_ = c_engine(1);
  run_both();
  EXPECT_EQ(threads(), before);
  engine_ = c_engine(2);
  run_both();
  EXPECT_GT(threads(), before);
}

}  // namespace
}  // namespace pairslice::test
