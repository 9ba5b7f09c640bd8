// Staging, threads and order.
#include <thread>

#include "host/pipeline/staging.hpp"
#include "tests/support/data.hpp"
#include "tests/support/disguised.hpp"

namespace pairslice::test {
namespace {

using namespace std::chrono_literals;

// The same batches must come of single records as of parcels of any size.
std::vector<std::size_t> batch_sizes(const std::vector<std::size_t>& items) {
  std::vector<std::vector<std::size_t>> found;
  for (const std::size_t parcel_size : {0, 1, 3, 1000}) {
    host::Staging staging;
    host::Parcel parcel;
    for (std::uint64_t number = 0; const std::size_t count : items) {
      Record record{{.record = ++number}};
      parcel_size == 0 ? staging.push(std::move(record), count) : parcel.add(std::move(record), count);
      if (parcel.size() == parcel_size || number == items.size()) staging.push(std::exchange(parcel, {}));
    }
    found.emplace_back();
    for (std::uint64_t number = 0; !staging.empty();) {
      const std::vector<Record> batch = unpack(staging.take({.items = 64, .lanes = 16}));
      for (const Record& record : batch) EXPECT_EQ(record.origin.record, ++number);
      found.back().push_back(batch.size());
    }
    EXPECT_EQ(found.back(), found.front()) << parcel_size;
  }
  return found.front();
}

TEST(Staging, FillsLanes) {
  using Sizes = std::vector<std::size_t>;
  EXPECT_EQ(batch_sizes(Sizes(100, 1)), (Sizes{64, 36}));
  EXPECT_EQ(batch_sizes({32, 0, 0, 32, 1}), (Sizes{4, 1}));  // unreadable records need no lane
  EXPECT_EQ(batch_sizes({62, 3}), (Sizes{1, 1}));
  EXPECT_EQ(batch_sizes({40, 30, 5, 5, 5}), (Sizes{4, 1}));  // 70 lanes are topped up to 80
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
  EXPECT_THROW(make_engine({backend}).run(kVerify, good_signatures(5)), BackendError);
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
