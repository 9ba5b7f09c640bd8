//   reader thread → Staging → stager thread → ThreadPool → futures in order → the caller's thread → sink
#include "host/scheduler.hpp"

#include <future>
#include <memory>
#include <utility>

#include "host/at_exit.hpp"
#include "host/staging.hpp"

namespace pairslice::host {
namespace {

constexpr std::chrono::milliseconds kLinger{40};
constexpr std::chrono::milliseconds kInterruptPoll{20};

// With devices, every batch is spread over all of them. Two keep the streams full, while a third is prepared
// and a fourth is written.
constexpr std::size_t kDeviceBatches = 4;

// The items that fit the memory limit of 128 MiB and 64 MiB a thread, beside the program and its queues.
std::size_t affordable_items(unsigned threads) {
  constexpr std::size_t kItemBytes = 7 << 10;  // at the peak of `verify`, which needs the most
  return ((64 + 56 * std::size_t{threads}) << 20) / kItemBytes;
}

class Pipeline {
 public:
  Pipeline(const Task& task, Planner& planner, Waker& waker, unsigned threads, Team* team,
           RecordSource& source)
      : task_(task),
        planner_(planner),
        waker_(waker),
        source_(source),
        one_by_one_(team != nullptr),
        threads_(one_by_one_ ? 1 : threads),
        staging_(shape(false), one_by_one_ ? std::chrono::milliseconds{0} : kLinger),
        runner_(planner, pool_, stop_, threads, team),
        pool_(threads_) {}

  ~Pipeline() {
    {
      const std::lock_guard lock(mutex_);
      stop_ = true;
    }
    changed_.notify_all();
    staging_.close();
    source_.cancel();
  }

  void run(ResultSink& sink) {
    reader_ = std::async(std::launch::async, [this] { read(); });
    stager_ = std::async(std::launch::async, [this] { stage(); });
    for (Pending batch = next_in_order(); batch.valid(); batch = next_in_order()) {
      while (batch.wait_for(kInterruptPoll) != std::future_status::ready) throw_if_interrupted();
      std::vector<Result> results = batch.get();
      if (!sink.write(results)) return;
    }
    stager_.get();
    reader_.get();
    throw_if_interrupted();
  }

 private:
  using Pending = std::future<std::vector<Result>>;

  [[nodiscard]] BatchShape shape(bool devices) const {
    if (one_by_one_) return {};
    const std::size_t lanes = planner_.lanes(devices);
    BatchShape shape{.items = task_.batch_items(lanes), .lanes = lanes, .read_ahead = waker_.items_to_wake()};
    if (!devices) return shape;
    constexpr std::size_t kRecordBytes = 2 << 10;
    shape.items = std::min(shape.items, affordable_items(threads_) / kDeviceBatches);
    shape.lanes = std::min(lanes, shape.items);
    shape.bytes = std::max(shape.bytes, shape.items * kRecordBytes);
    return shape;
  }

  void throw_if_interrupted() const {
    if (task_.job.interrupt != nullptr && *task_.job.interrupt) throw Interrupted();
  }

  void read() {
    const AtExit close([&] { staging_.close(); });
    std::uint64_t number = 0;
    std::size_t total = 0;
    while (std::optional<Record> record = source_.next()) {
      if (!task_.job.numbered) record->origin.record = ++number;
      const std::size_t items = task_.items(*record);
      waker_.count(total += items);
      if (!staging_.push(std::move(*record), items)) return;
    }
  }

  // A batch is cut only when a thread is free for it, so that it is as full as it can be.
  void stage() {
    const AtExit end([&] { enqueue({}); });
    while (true) {
      const bool devices = !planner_.devices().empty();
      if (!wait_for_turn(devices)) return;
      staging_.reshape(shape(devices));
      std::vector<Record> records = staging_.take();
      if (records.empty()) return;
      auto work = std::make_shared<std::packaged_task<std::vector<Result>()>>(
          [this, records = std::move(records)]() mutable {
            return task_.process(runner_, std::move(records));
          });
      pool_.post([work] { (*work)(); });
      enqueue(work->get_future());
    }
  }

  // With devices, a batch's thread mostly waits for their queues. The writer holds one batch beside the
  // window.
  bool wait_for_turn(bool devices) {
    pool_.set_limit(devices ? kDeviceBatches : threads_);
    const std::size_t window = devices ? kDeviceBatches - 1 : 2 * std::size_t{threads_} + 1;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return stop_ || pending_.size() < window; });
    if (stop_) return false;
    lock.unlock();
    pool_.wait_until_free();
    return true;
  }

  void enqueue(Pending batch) {
    const std::lock_guard lock(mutex_);
    pending_.push_back(std::move(batch));
    changed_.notify_all();
  }

  Pending next_in_order() {
    std::unique_lock lock(mutex_);
    do {
      throw_if_interrupted();
    } while (!changed_.wait_for(lock, kInterruptPoll, [&] { return !pending_.empty(); }));
    Pending batch = std::move(pending_.front());
    pending_.pop_front();
    changed_.notify_all();
    return batch;
  }

  const Task& task_;
  Planner& planner_;
  Waker& waker_;
  RecordSource& source_;
  bool one_by_one_;
  unsigned threads_;
  std::atomic<bool> stop_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Pending> pending_;  // one that is not valid() marks the end
  Staging staging_;
  Runner runner_;
  // These three join their threads, last first, before anything above is destroyed.
  ThreadPool pool_;
  std::future<void> reader_;
  std::future<void> stager_;
};

}  // namespace

void schedule(const Task& task, Planner& planner, Waker& waker, unsigned threads, Team* team,
              RecordSource& source, ResultSink& sink) {
  Pipeline(task, planner, waker, threads, team, source).run(sink);
}

}  // namespace pairslice::host
