//   reader → [parse] → staging → [process] → in-order step → [format] → write
//
// The steps in brackets are tasks of the pool. The reader has a thread of its own, and the caller's thread
// does the other two. One mutex guards the queues between them, and is taken a few times for each chunk and
// batch.
#include "host/pipeline/scheduler.hpp"

#include <memory>
#include <optional>
#include <utility>

namespace pairslice::host {
namespace {

using Clock = std::chrono::steady_clock;

// This is shorter than any linger that is not zero, so the caller's thread learns of each deadline in time.
constexpr std::chrono::milliseconds kPoll{20};
constexpr std::size_t kUsualChunkBytes = std::size_t{128} << 10;
// A batch that is not full waits this many times as long while chunks are being parsed that may fill it.
constexpr int kLingersWhileParsing = 5;

class Pipeline final : public Feed {
 public:
  Pipeline(Workers& workers, Workload& workload, Source& source, Sink& sink, History* history)
      : workers_(workers), workload_(workload), source_(source), sink_(sink), history_(history) {
    workers_.readers.allow_waiting(1);
  }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  ~Pipeline() {
    std::unique_lock lock(mutex_);
    workload_.stop = true;
    room_.notify_one();
    lock.unlock();
    source_.cancel();
    lock.lock();
    progress_.wait(lock, [&] { return tasks_ == 0; });
    workers_.pool.allow_waiting(-static_cast<int>(pacing_.waiting));
    workers_.readers.allow_waiting(-1);
  }

  void run(const Stop& stop) {
    std::unique_lock lock(mutex_);
    update_pacing();
    start(workers_.readers, [this] { read(); });
    while (true) {
      stop.throw_if_due();
      if (failure_) std::rethrow_exception(failure_);
      update_pacing();
      dispatch();
      if (judged_ < flights_.size() && flights_[judged_].state == Flight::kToJudge) {
        judge_next(lock);
      } else if (!flights_.empty() && flights_.front().state == Flight::kToWrite) {
        if (!write_first(lock)) return;
      } else if (is_all_staged() && staging_.empty() && flights_.empty()) {
        break;
      } else {
        progress_.wait_until(lock, std::min(Clock::now() + kPoll, deadline()));
      }
    }
    if (source_error_) std::rethrow_exception(source_error_);
  }

  void push(Record record) override {
    const std::size_t items = workload_.items(record);
    std::unique_lock lock(mutex_);
    wait_for_room(lock, 0);
    or_fail([&] {
      staging_.push(std::move(record), items);
      workload_.staged(items);
      dispatch();
    });
  }

  void push(Parse parse, std::size_t bytes) override {
    std::unique_lock lock(mutex_);
    wait_for_room(lock, 2 * std::size_t{workers_.pool.size()});
    or_fail([&] {
      Parsing& place = parsing_.emplace_back(Parsing{bytes});
      parsing_bytes_ += bytes;
      start(workers_.pool, [this, &place, parse = std::move(parse)] { stage(place, parse()); });
    });
  }

 private:
  // A chunk on its way to staging.
  struct Parsing {
    std::size_t bytes;
    std::optional<Parcel> parcel;
  };

  // A batch on its way out. While a task has it, other threads look only at its state.
  struct Flight {
    enum State : std::uint8_t { kWithTask, kToJudge, kToWrite };
    State state = kWithTask;
    std::vector<Parcel> parcels;
    std::vector<Result> results;
    Sink::Write write;
    std::exception_ptr error;
  };

  // This and the functions down to the next such comment need the mutex held.
  void start(ThreadPool& pool, std::function<void()> task) {
    pool.post([this, task = std::move(task)]() mutable {
      std::exception_ptr error;
      try {
        if (!workload_.stop) task();
      } catch (...) {
        error = std::current_exception();
      }
      task = nullptr;
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = error;
      error = nullptr;
      if (--tasks_ == 0 || failure_) progress_.notify_one();
    });
    ++tasks_;
  }

  // What goes wrong here may leave a queue with an entry that no task will finish, unlike a source's own
  // error.
  template <class Step>
  void or_fail(const Step& step) {
    try {
      step();
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      progress_.notify_one();
      throw Interrupted();
    }
  }

  void update_pacing() {
    if (is_all_staged() && staging_.empty()) return;  // The last batches keep the threads that they have.
    const auto left = is_all_staged() ? std::optional(staging_.items()) : std::nullopt;
    const unsigned waiting = std::exchange(pacing_, workload_.pacing(left)).waiting;
    if (waiting != pacing_.waiting)
      workers_.pool.allow_waiting(static_cast<int>(pacing_.waiting) - static_cast<int>(waiting));
    if (has_room()) room_.notify_one();
  }

  [[nodiscard]] bool is_all_staged() const { return source_ended_ && parsing_.empty(); }

  [[nodiscard]] bool has_room() const {
    return staging_.has_room(pacing_.shape) && parsing_.size() <= most_parsing_ &&
           parsing_bytes_ <= most_parsing_ * kUsualChunkBytes;
  }

  void wait_for_room(std::unique_lock<std::mutex>& lock, std::size_t most_parsing) {
    most_parsing_ = most_parsing;
    room_.wait(lock, [&] { return workload_.stop || has_room(); });
    if (workload_.stop) throw Interrupted();
  }

  // When the batch that is not full must leave.
  [[nodiscard]] Clock::time_point deadline() const {
    if (!lingering_since_) return Clock::time_point::max();
    return *lingering_since_ + pacing_.linger * (parsing_.empty() ? 1 : kLingersWhileParsing);
  }

  // A batch is formed only when a thread is free for it, so that it is as full as it can be.
  void dispatch() {
    if (is_all_staged() && !staging_.empty()) update_pacing();
    while (!workload_.stop && !staging_.empty() && computing_ < pacing_.computing &&
           flights_.size() < pacing_.in_flight) {
      if (!staging_.holds_batch(pacing_.shape) && !is_all_staged()) {
        const Clock::time_point now = Clock::now();
        if (!lingering_since_) lingering_since_ = now;
        if (now < deadline()) return;
      }
      lingering_since_.reset();
      Flight& flight = flights_.emplace_back();
      flight.parcels = staging_.take(pacing_.shape);
      ++computing_;
      start(workers_.pool, [this, &flight] { compute(flight); });
      if (has_room()) room_.notify_one();
    }
    lingering_since_.reset();
  }

  // These two release it while they work.
  void judge_next(std::unique_lock<std::mutex>& lock) {
    Flight& flight = flights_[judged_++];
    flight.state = Flight::kWithTask;
    lock.unlock();
    for (Result& result : flight.results) history_->judge(result);
    lock.lock();
    start(workers_.pool, [this, &flight] {
      flight.write = sink_.format(std::move(flight.results));
      const std::lock_guard done(mutex_);
      flight.state = Flight::kToWrite;
      progress_.notify_one();
    });
  }

  bool write_first(std::unique_lock<std::mutex>& lock) {
    Flight& flight = flights_.front();
    if (flight.error) std::rethrow_exception(flight.error);
    lock.unlock();
    const bool goes_on = std::exchange(flight.write, nullptr)();
    if (!goes_on) workload_.stop = true;
    lock.lock();
    flights_.pop_front();
    if (history_ != nullptr) --judged_;
    return goes_on;
  }

  // The rest are tasks, which take it when they are done.
  void read() {
    std::exception_ptr error;
    try {
      source_.read(*this);
    } catch (...) {
      error = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    source_error_ = std::exchange(error, nullptr);
    source_ended_ = true;
    dispatch();
    progress_.notify_one();
  }

  void stage(Parsing& place, std::vector<Record> records) {
    Parcel parcel;
    parcel.reserve(records.size());
    for (Record& record : records) {
      const std::size_t items = workload_.items(record);
      parcel.add(std::move(record), items);
    }
    const std::lock_guard lock(mutex_);
    place.parcel = std::move(parcel);
    for (; !parsing_.empty(); parsing_.pop_front()) {
      auto& [bytes, parsed] = parsing_.front();
      if (!parsed) break;
      parsing_bytes_ -= bytes;
      workload_.staged(parsed->items());
      staging_.push(std::move(*parsed));
    }
    dispatch();
    if (has_room()) room_.notify_one();
  }

  void compute(Flight& flight) {
    try {
      flight.results = workload_.process(unpack(std::move(flight.parcels)));
      if (history_ == nullptr) flight.write = sink_.format(std::move(flight.results));
    } catch (...) {
      flight.error = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    flight.state = history_ != nullptr && !flight.error ? Flight::kToJudge : Flight::kToWrite;
    progress_.notify_one();
    --computing_;
    dispatch();
  }

  Workers& workers_;
  Workload& workload_;
  Source& source_;
  Sink& sink_;
  History* history_;

  std::mutex mutex_;
  std::condition_variable room_;      // The reader waits on this,
  std::condition_variable progress_;  // and the caller's thread on this.
  Pacing pacing_;
  std::size_t tasks_ = 0;       // that have been posted and have not ended
  std::exception_ptr failure_;  // of a task, which ends the job at once

  bool source_ended_ = false;
  std::exception_ptr source_error_;
  std::deque<Parsing> parsing_;
  std::size_t parsing_bytes_ = 0;
  std::size_t most_parsing_ = 0;  // chunks that may be ahead of what the reader pushes next
  Staging staging_;
  std::optional<Clock::time_point> lingering_since_;

  std::deque<Flight> flights_;
  std::size_t computing_ = 0;
  std::size_t judged_ = 0;  // of the first flights
};

}  // namespace

void schedule(Workers& workers, Workload& workload, Source& source, Sink& sink, History* history,
              const Stop& stop) {
  Pipeline(workers, workload, source, sink, history).run(stop);
}

}  // namespace pairslice::host
