// The whole pipeline, from text to text, on a job that is in no table and does no arithmetic.
#include <gmock/gmock.h>
#include <unistd.h>

#include <future>
#include <latch>
#include <set>

#include "host/api/engine_state.hpp"
#include "host/io/writer.hpp"
#include "host/pipeline/text_feed.hpp"
#include "host/util/number.hpp"
#include "tests/support/disguised.hpp"

namespace pairslice::test {
namespace {

using namespace std::chrono_literals;

// Each valid result's value is the sum of all numbers so far, which only the in-order step can know.
struct RunningTotal final : host::History {
  void judge(Result& result) override {
    if (!result.failed())
      result.values[0] = host::big_endian(total += host::from_big_endian(result.values[0]));
  }
  [[nodiscard]] std::vector<Bytes> values_of(const Record& record) const override { return record.fields; }
  std::uint64_t total = 0;
};

struct Echo final : host::Task {
  using Task::Task;
  [[nodiscard]] std::size_t items(const Record& /*record*/) const override { return 1; }
  [[nodiscard]] std::size_t batch_items(std::size_t /*lanes*/) const override { return 100; }
  [[nodiscard]] double item_nanoseconds(const host::Planner& /*planner*/) const override { return 1; }
  [[nodiscard]] const core::Group& group_of(host::FieldType /*type*/) const override { return curve.g1; }
  [[nodiscard]] host::Settings identity() const override { return {}; }

  [[nodiscard]] std::vector<Result> process(host::Runner& runner,
                                            std::vector<Record> records) const override {
    on_batch(runner, records);
    std::vector<Result> results;
    results.reserve(records.size());
    for (const Record& record : records)
      results.push_back(
          {record.origin, record.fault ? Status::kMalformed : Status::kOk, record.fault, record.fields});
    return results;
  }

  std::function<void(host::Runner&, const std::vector<Record>&)> on_batch = [](auto& /*runner*/,
                                                                               auto& /*records*/) {};
};

class Pipeline : public testing::Test, public host::Source, public host::Sink {
 protected:
  // `count` records with the numbers from `first` on.
  static std::string numbers(std::size_t first, std::size_t count, bool csv = false) {
    std::string text = csv ? "n\n" : "";
    for (std::size_t n = first; n < first + count; ++n)
      text += csv ? std::to_string(n) + "\n" : "{\"n\":" + std::to_string(n) + "}\n";
    return text;
  }

  void read(host::Feed& feed) override {
    for (const std::string& file : files_) {
      host::MemorySource bytes(file, 3000);
      host::TextStream stream(bytes);
      text_->read(*host::open_reader(stream, schema_, host::InputFormat::kAuto), feed);
    }
    after_input_();
  }

  Write format(std::vector<Result> results) override {
    on_format_();
    std::string text;
    for (const Result& result : results)
      host::ResultWriter(schema_, host::OutputFormat::kCsv, false).append(text, result);
    return [this, text] {
      EXPECT_EQ(std::this_thread::get_id(), caller_);
      output_ += text;
      return after_write_();
    };
  }

  std::vector<std::string> run(Engine& engine, host::History* history = nullptr) {
    output_.clear();
    text_.emplace(wanted_);
    engine.state().run(task_, *this, *this, history);
    return split_lines(output_);
  }

  std::vector<std::string> run(unsigned threads, host::History* history = nullptr) {
    Engine engine = make_engine({make_backend("scalar")}, threads);
    return run(engine, history);
  }

  const host::Schema schema_{.inputs = {{"n", host::FieldType::kNumber}},
                             .outputs = {{"n", host::FieldType::kNumber}}};
  Echo task_{{{}, core::ss2::curve(), schema_, {}}};
  std::vector<std::string> files_;
  std::function<bool(std::uint64_t)> wanted_;
  std::optional<host::TextFeed> text_;
  std::function<void()> after_input_ = [] {};
  std::function<void()> on_format_ = [] {};
  std::function<bool()> after_write_ = [] { return true; };
  std::string output_;
  std::thread::id caller_ = std::this_thread::get_id();
};

TEST_F(Pipeline, NumbersAndJudgesInOrderOnAnyThreads) {
  files_ = {numbers(1, 9000), "# note\n\n" + numbers(9001, 3000, true), "[" + numbers(12001, 2000) + "]"};
  for (const unsigned threads : {1, 2, 9}) {
    RunningTotal history;
    const std::vector<std::string> rows = run(threads, &history);
    ASSERT_EQ(rows.size(), 14000);
    for (std::size_t n = 1; n <= rows.size(); ++n) {
      const std::size_t line = n <= 9000 ? n : n <= 12000 ? n - 9000 + 3 : n - 12000;
      ASSERT_EQ(rows[n - 1], std::to_string(n) + "," + std::to_string(line) + ",,ok,,,,," +
                                 std::to_string(n * (n + 1) / 2));
    }
  }
}

TEST_F(Pipeline, ParsesOnlyTheWantedRecords) {
  files_ = {numbers(1, 5000) + "{\"n\":5001} {\"n\":5002}\n# {\"n\":0}\n" + numbers(5003, 5000)};
  wanted_ = [](std::uint64_t record) { return record % 5001 == 0; };
  EXPECT_THAT(run(4), testing::ElementsAre("5001,5001,,ok,,,,,5001", "10002,10002,,ok,,,,,10002"));
  EXPECT_EQ(text_->records(), 10002);
  EXPECT_EQ(text_->unjudged().commented_out, 1);
}

// A batch may leave early after a wait, which a busy machine can cause now and then.
TEST_F(Pipeline, SmallFilesShareTheirBatches) {
  for (std::size_t file = 0; file < 1000; ++file) files_.push_back(numbers(3 * file, 3));
  std::atomic<std::size_t> batches = 0;
  task_.on_batch = [&](host::Runner& /*runner*/, const std::vector<Record>& records) {
    EXPECT_LE(records.size(), 100);
    ++batches;
  };
  EXPECT_EQ(run(3).size(), 3000);
  EXPECT_LT(batches, 100);
}

TEST_F(Pipeline, WritesAPartialBatchWhileInputIsStillOpen) {
  files_ = {numbers(1, 2)};
  std::promise<void> written;
  after_write_ = [&] {
    if (split_lines(output_).size() == 2) written.set_value();
    return true;
  };
  after_input_ = [&] { EXPECT_EQ(written.get_future().wait_for(60s), std::future_status::ready); };
  EXPECT_EQ(run(2).size(), 2);
}

TEST_F(Pipeline, FormatsOnEveryThreadAndKeepsThemForTheNextJob) {
  files_ = {numbers(1, 400)};
  Engine engine = make_engine({make_backend("scalar")}, 4);
  std::mutex mutex;
  std::set<pid_t> threads;
  for (int job = 0; job < 3; ++job) {
    std::latch together(4);  // opens only if four batches are formatted at once
    std::atomic<int> calls = 0;
    on_format_ = [&] {
      if (++calls <= 4) together.arrive_and_wait();
      const std::lock_guard lock(mutex);
      threads.insert(gettid());
    };
    EXPECT_EQ(run(engine).size(), 400);
  }
  EXPECT_EQ(threads.size(), 4);
}

TEST_F(Pipeline, PreparesADevicesBatchOnAllThreads) {
  files_ = {numbers(1, 1)};
  std::latch together(6);  // opens only if six threads work on the one batch
  std::atomic<std::size_t> done = 0;
  task_.on_batch = [&](host::Runner& runner, const std::vector<Record>& /*records*/) {
    runner.for_each(6 * 128, [&](std::size_t item) {
      if (item % 128 == 0) together.arrive_and_wait();
      ++done;
    });
  };
  Engine engine = make_engine({std::make_shared<Disguised>("f", 20, 1, "f0")}, 6);
  EXPECT_EQ(run(engine).size(), 1);
  EXPECT_EQ(done, 6 * 128);
}

TEST_F(Pipeline, AFailureComesAfterTheResultsBeforeItAndLeavesTheEngineFit) {
  files_ = {numbers(1, 20000)};
  Engine engine = make_engine({make_backend("scalar")}, 5);
  std::atomic<std::uint64_t> first_lost = 0;
  task_.on_batch = [&](host::Runner& /*runner*/, const std::vector<Record>& records) {
    if (records.front().origin.record > 7000 || records.back().origin.record < 7000) return;
    first_lost = records.front().origin.record;
    throw BackendError("failed");
  };
  RunningTotal history;
  for (host::History* step : std::array<host::History*, 2>{&history, nullptr}) {
    EXPECT_THROW(run(engine, step), BackendError);
    EXPECT_EQ(split_lines(output_).size(), first_lost - 1);
  }
  wanted_ = [](std::uint64_t record) { return record < 5000 ? true : throw std::bad_alloc(); };
  EXPECT_THROW(run(engine), std::bad_alloc);
  wanted_ = [](std::uint64_t record) { return record < 5000; };
  on_format_ = [] { throw std::bad_alloc(); };
  EXPECT_THROW(run(engine, &history), std::bad_alloc);
  on_format_ = [] {};
  EXPECT_EQ(run(engine).size(), 4999);
}

TEST_F(Pipeline, EndsEarlyWithChunksUnderWay) {
  files_ = {numbers(1, 100000)};
  after_write_ = [] { return false; };
  for (int job = 0; job < 10; ++job) {
    EXPECT_LE(run(6).size(), 100);
    EXPECT_LT(text_->records(), 100000);
  }
}

}  // namespace
}  // namespace pairslice::test
