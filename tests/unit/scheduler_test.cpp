// Staging, planning, threads and order.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <latch>

#include "host/staging.hpp"
#include "tests/support/data.hpp"
#include "tests/support/disguised.hpp"

namespace pairslice::test {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

class Planning : public testing::Test {
 protected:
  ~Planning() override { fs::remove_all(directory_); }

  std::string plan(host::Planner& planner, std::size_t count) const {
    return describe(planner.plan(curve_.pairing.miller, count, 0));
  }

  const core::Curve& curve_ = core::ss2::curve();
  std::shared_ptr<Disguised> narrow_ = std::make_shared<Disguised>("n", 1, 1000);
  std::shared_ptr<Disguised> wide_ = std::make_shared<Disguised>("w", 8, 2500);
  host::Backends both_{narrow_, wide_};
  std::string directory_ = fs::temp_directory_path() / ("pairslice-rates-" + std::to_string(getpid()));
};

TEST_F(Planning, SendsFullSlicesWideAndAShortTailNarrow) {
  host::Planner planner(both_, curve_, directory_);
  EXPECT_EQ(plan(planner, 0), "");
  EXPECT_EQ(plan(planner, 2), "n1 n1 ");
  EXPECT_EQ(plan(planner, 3), "w3 ");
  EXPECT_EQ(plan(planner, 17), "w8 w8 n1 ");
  EXPECT_EQ(planner.lanes(), 8);
  EXPECT_EQ(planner.used(), (std::vector<std::string>{"w", "n"}));
  EXPECT_EQ(narrow_->calls + wide_->calls, 0) << "a small job must not wait for calibration";
}

TEST_F(Planning, MeasuresOnceAJobIsLongAndKeepsTheRates) {
  host::Planner planner(both_, curve_, directory_);
  plan(planner, 100000);
  plan(planner, 1);
  EXPECT_GT(wide_->calls, 0);
  EXPECT_TRUE(host::RateCache(directory_, both_, curve_.field).load());
}

TEST_F(Planning, PrefersCachedRatesToTypicalOnes) {
  host::RateCache(directory_, both_, curve_.field).save({{1, 1, 1}, {1e6, 1, 1}});
  host::Planner planner(both_, curve_, directory_);
  EXPECT_EQ(plan(planner, 3), "n3 ") << "slices as quick as these go together";
  EXPECT_FALSE(host::RateCache(directory_, {wide_, narrow_}, curve_.field).load()) << "another fingerprint";
}

TEST_F(Planning, IgnoresAnOldDamagedOrUnwritableCache) {
  const host::RateCache cache(directory_, both_, curve_.field);
  cache.save({{1, 1, 1}, {1e6, 1, 12}});
  const fs::path file = fs::directory_iterator(directory_)->path();
  const std::string whole = read_file(file);
  EXPECT_TRUE(cache.load());
  fs::last_write_time(file, fs::last_write_time(file) - 25h);
  EXPECT_FALSE(cache.load()) << "too old";
  const std::string head = split_lines(whole)[0] + "\n";
  for (const std::string& text : {std::string(), whole.substr(0, whole.size() - 2), "x" + whole,
                                  head + "1 1 1\n0 1 1\n", head + "1 1 1\nnan 1 1\n"}) {
    std::ofstream(file) << text;
    EXPECT_FALSE(cache.load()) << text;
  }
  EXPECT_NO_THROW(host::RateCache(file / "below-a-file", both_, curve_.field).save({{1, 1, 1}, {1, 1, 1}}));
}

std::vector<std::size_t> batch_sizes(const std::vector<std::size_t>& items) {
  host::Staging staging({.items = 64, .lanes = 16}, 1h);
  for (const std::size_t count : items) staging.push({}, count);
  staging.close();
  std::vector<std::size_t> sizes;
  while (const std::size_t size = staging.take().size()) sizes.push_back(size);
  return sizes;
}

TEST(Staging, FillsLanes) {
  using Sizes = std::vector<std::size_t>;
  EXPECT_EQ(batch_sizes(Sizes(100, 1)), (Sizes{64, 36}));
  EXPECT_EQ(batch_sizes({32, 0, 0, 32, 1}), (Sizes{4, 1}));  // unreadable records need no lane
  EXPECT_EQ(batch_sizes({62, 3}), (Sizes{1, 1}));
  EXPECT_EQ(batch_sizes({40, 30, 5, 5, 5}), (Sizes{4, 1}));  // 70 lanes are topped up to 80
}

TEST(Staging, ReleasesAPartialBatchWhileInputIsStillOpen) {
  host::Staging staging({.items = 64, .lanes = 16}, 1ms);
  staging.push({}, 1);
  EXPECT_EQ(staging.take().size(), 1);
}

TEST(ThreadPool, IdleThreadsHelpWithOneLaunch) {
  host::ThreadPool pool(3);
  std::latch together(3);  // opens only if all three items run at once
  std::promise<void> done;
  pool.post([&] {
    pool.share(3, [&](std::size_t /*item*/) { together.arrive_and_wait(); });
    done.set_value();
  });
  EXPECT_EQ(done.get_future().wait_for(60s), std::future_status::ready);
}

TEST(ThreadPool, SharedWorkPassesOnItsException) {
  host::ThreadPool pool(3);
  EXPECT_THROW(pool.share(50, [](std::size_t item) { static_cast<void>(std::vector<int>(30).at(item)); }),
               std::out_of_range);
}

const Job kHash{.operation = Operation::kHash, .curve = "ss2-1223"};
const Job kVerify{.operation = Operation::kVerify, .curve = "ss2-1223"};

TEST(Scheduler, KeepsOrderOnManyThreads) {
  std::vector<Record> records(300);
  for (std::size_t i = 0; i < records.size(); ++i) {
    records[i].origin.id = std::to_string(i);
    if (i % 7 != 0) records[i].fields = {Bytes(i, 1)};
  }
  const std::vector<Result> one = make_engine({make_backend("portable")}).run(kHash, records);
  const std::vector<Result> many = make_engine({make_backend("scalar")}, 5).run(kHash, records);
  ASSERT_EQ(many.size(), records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    EXPECT_EQ(many[i].origin.record, i + 1);
    EXPECT_EQ(many[i].origin.id, std::to_string(i));
    EXPECT_EQ(many[i].values, one[i].values);
  }
}

// Unreadable records without end, or up to a failure.
struct Endless final : RecordSource {
  std::optional<Record> next() override {
    if (++read == fail_at) throw IoError("failed");
    return Record{.fault = Fault{}};
  }
  std::atomic<std::size_t> read = 0;
  std::size_t fail_at = 0;
};

struct Counting final : ResultSink {
  bool write(std::span<Result> results) override { return go_on(written += results.size()); }
  std::size_t written = 0;
  std::function<bool(std::size_t)> go_on = [](std::size_t /*written*/) { return true; };
};

TEST(Scheduler, ASlowSinkHoldsBackTheSource) {
  Endless source;
  Counting sink;
  sink.go_on = [&](std::size_t /*written*/) {
    for (std::size_t seen = 0; seen != source.read && seen < 1000000; std::this_thread::sleep_for(50ms))
      seen = source.read;
    return false;
  };
  make_engine({make_backend("scalar")}, 2).run(kHash, source, sink);
  EXPECT_LT(source.read, 100000);
}

TEST(Scheduler, WritesWhatWasReadBeforeTheSourceFailed) {
  Endless source;
  source.fail_at = 20001;
  Counting sink;
  EXPECT_THROW(make_engine({make_backend("scalar")}, 2).run(kHash, source, sink), IoError);
  EXPECT_EQ(sink.written, 20000);
}

TEST(Scheduler, StopsWhenInterrupted) {
  Endless source;
  Counting sink;
  std::atomic<bool> interrupt = false;
  sink.go_on = [&](std::size_t /*written*/) { return interrupt = true; };
  Job job = kHash;
  job.interrupt = &interrupt;
  EXPECT_THROW(make_engine({make_backend("scalar")}, 2).run(job, source, sink), Interrupted);
}

std::vector<Record> good_signatures(std::size_t count) {
  return {count, read_records(Operation::kVerify, read_file(vector_path("verify.jsonl"))).at(2)};
}

TEST(Scheduler, AFailingBackEndNeverYieldsValid) {
  const auto backend = std::make_shared<Disguised>("d", 4, 1);
  backend->silent = true;
  for (const Result& result : make_engine({backend}).run(kVerify, good_signatures(5)))
    EXPECT_TRUE(result.failed());
  backend->broken = true;
  EXPECT_THROW(make_engine({backend}, 3).run(kVerify, good_signatures(100)), BackendError);
}

TEST(Scheduler, BatchingSavesMillerLoopsAndRechecksOnlyTheFailedGroup) {
  std::vector<Record> records = good_signatures(34);  // groups of 31 and 3
  records.back().fields[1].push_back(0);
  const auto weighted = std::make_shared<Disguised>("d", 64, 1);
  const std::vector<Result> results = make_engine({weighted}).run(kVerify, records);
  EXPECT_EQ(std::ranges::count(results, Status::kValid, &Result::status), 33);
  EXPECT_EQ(results.back().status, Status::kInvalid);
  EXPECT_EQ(weighted->miller_items, 34 + 2 + 3);
  EXPECT_EQ(weighted->scale_bound, 32) << "two bits a digit make 64-bit weights";

  Job exact = kVerify;
  exact.exact = true;
  const auto alone = std::make_shared<Disguised>("d", 64, 1);
  make_engine({alone}).run(exact, good_signatures(3));
  EXPECT_EQ(alone->miller_items, 6);
  EXPECT_EQ(alone->scale_bound, 0) << "--exact uses no weights";
}

}  // namespace
}  // namespace pairslice::test
