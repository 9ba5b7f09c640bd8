//   reader thread → Staging → stager thread → ThreadPool → futures in order → the caller's thread → sink
#include "host/scheduler.hpp"

#include <future>
#include <memory>
#include <utility>

#include "host/staging.hpp"

namespace pairslice::host {
namespace {

constexpr std::chrono::milliseconds kLinger{40};
constexpr std::chrono::milliseconds kInterruptPoll{20};

class Pipeline {
 public:
  Pipeline(const Task& task, Planner& planner, unsigned threads, RecordSource& source)
      : task_(task),
        planner_(planner),
        source_(source),
        window_(2 * std::size_t{threads} + 1),
        staging_(shape(), kLinger),
        runner_(planner, pool_, stop_),
        pool_(threads) {}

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

  // Runs `finish` however the scope ends.
  template <class Finish>
  struct AtExit {
    explicit AtExit(Finish action) : finish(action) {}
    ~AtExit() { finish(); }
    Finish finish;
  };

  [[nodiscard]] BatchShape shape() const {
    const std::size_t lanes = planner_.lanes();
    return {task_.batch_items(lanes), lanes};
  }

  void throw_if_interrupted() const {
    if (task_.job.interrupt != nullptr && *task_.job.interrupt) throw Interrupted();
  }

  void read() {
    const AtExit close([&] { staging_.close(); });
    std::uint64_t number = 0;
    while (std::optional<Record> record = source_.next()) {
      record->origin.record = ++number;
      const std::size_t items = task_.items(*record);
      if (!staging_.push(std::move(*record), items)) return;
    }
  }

  // A batch is cut only when a thread is free for it, so that it is as full as it can be.
  void stage() {
    const AtExit end([&] { enqueue({}); });
    while (wait_for_window()) {
      pool_.wait_until_free();
      staging_.reshape(shape());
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

  bool wait_for_window() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return stop_ || pending_.size() < window_; });
    return !stop_;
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
  RecordSource& source_;
  std::size_t window_;  // batches staged and not yet written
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

void schedule(const Task& task, Planner& planner, unsigned threads, RecordSource& source, ResultSink& sink) {
  Pipeline(task, planner, threads, source).run(sink);
}

}  // namespace pairslice::host
