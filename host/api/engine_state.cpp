#include "host/api/engine_state.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "host/pipeline/task_workload.hpp"
#include "host/util/limits.hpp"

namespace pairslice {
namespace host {
namespace {

// A call that fits this has at most a batch for each of two threads, and gains nothing from the pipeline.
constexpr BatchShape kFewRecords{.items = 513};

// Returns false if the source ended before the batch was full.
bool stage_batch(Sequence& sequence, RecordSource& source, Staging& staged, const BatchShape& shape) {
  while (!staged.holds_batch(shape)) {
    std::optional<Record> record = sequence.next(source);
    if (!record) return false;
    const std::size_t items = sequence.task.items(*record);
    staged.push(std::move(*record), items);
  }
  return true;
}

bool deliver(Sequence& sequence, std::vector<Result> results, ResultSink& sink) {
  if (sequence.history) {
    for (Result& result : results) sequence.history->judge(result);
  }
  return sink.write(results);
}

class SequenceSource final : public Source {
 public:
  SequenceSource(Sequence& sequence, RecordSource& source, Staging head = {})
      : sequence_(sequence), source_(source), head_(std::move(head)) {}

  void read(Feed& feed) override {
    while (!head_.empty()) {
      for (Record& record : unpack(head_.take(kFewRecords))) feed.push(std::move(record));
    }
    while (std::optional<Record> record = sequence_.next(source_)) feed.push(std::move(*record));
  }
  void cancel() override { source_.cancel(); }

 private:
  Sequence& sequence_;
  RecordSource& source_;
  Staging head_;  // has been read already
};

bool is_cpu(const std::shared_ptr<Backend>& backend) { return backend->description().is_cpu(); }

}  // namespace

std::optional<Record> Sequence::next(RecordSource& source) {
  std::optional<Record> record = source.next();
  if (!record) return record;
  if (task.schema.follow != nullptr) task.schema.follow(std::exchange(before, *record), *record);
  if (!task.job.numbered) record->origin.record = ++records;
  return record;
}

}  // namespace host

// One call's use of the back ends.
class Engine::State::Running {
 public:
  // With a `stop`, the calling thread is to process the batches.
  Running(State& state, const host::Task& task, const std::optional<host::Stop>& stop)
      : state_(state),
        planner_(state.backends_for(task.job), task.curve, state.cache_directory_,
                 {state.threads_, state.roster_.falls_back, warn()}),
        watch_(state.waker_, planner_, task.curve, search(task.job, stop.has_value()),
               task.item_nanoseconds(planner_) / state.threads_, warn()),
        workload_(task, planner_, watch_, state.workers_.pool, borrow_team(task.job), stop) {
    host::enlist_all(planner_, named_devices_);
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

  ~Running() {
    const std::lock_guard lock(state_.mutex_);
    state_.idle_teams_.splice(state_.idle_teams_.begin(), team_);
  }

  host::TaskWorkload& workload() { return workload_; }

  // Later calls leave out the devices that failed in this one.
  Used finish() {
    const std::lock_guard lock(state_.mutex_);
    std::erase_if(state_.roster_.backends,
                  [&](const auto& backend) { return planner_.has_retired(*backend); });
    return state_.used_ = planner_.used();
  }

 private:
  [[nodiscard]] host::Warn warn() const {
    return [state = &state_](const std::string& message) { state->warn(message); };
  }

  // A search takes threads, which an engine of one thread must not start for its caller.
  [[nodiscard]] host::DeviceSearch search(const Job& job, bool on_caller) const {
    return job.latency || (on_caller && state_.threads_ == 1) ? nullptr : state_.roster_.search;
  }

  host::Team* borrow_team(const Job& job) {
    if (!job.latency) return nullptr;
    const std::lock_guard lock(state_.mutex_);
    if (state_.idle_teams_.empty()) state_.idle_teams_.emplace_back(state_.threads_);
    team_.splice(team_.begin(), state_.idle_teams_, state_.idle_teams_.begin());
    return &team_.front();
  }

  State& state_;
  std::list<host::Team> team_;  // none or one
  host::Planner planner_;
  host::Backends named_devices_ = planner_.devices();  // The watch adds others, which have started.
  host::Waker::Watch watch_;
  host::TaskWorkload workload_;
};

Engine::State::State(const EngineOptions& options)
    : State({}, options.threads != 0 ? options.threads : host::default_threads(), options.cache_directory,
            options.warn) {
  options_ = options;
  roster_ = host::select_backends(options.backend, options.devices, options.cache_directory,
                                  std::bind_front(&host::Waker::warn, &waker_));
}

// A device takes a good part of a second over a launch, however small.
host::Backends Engine::State::backends_for(const Job& job) const {
  const std::lock_guard lock(mutex_);
  host::Backends backends = roster_.backends;
  if (!job.latency) return backends;
  std::erase_if(backends, std::not_fn(host::is_cpu));
  if (backends.empty()) throw UsageError("low latency needs a back end on the CPU");
  return backends;
}

Engine::State::Used Engine::State::last_used() const {
  const std::lock_guard lock(mutex_);
  return used_;
}

Engine::State::Used Engine::State::stream(const host::Task& task, host::Source& source, host::Sink& sink,
                                          host::History* history, const host::Stop& stop) {
  Running running(*this, task, std::nullopt);
  host::schedule(workers_, running.workload(), source, sink, history, stop);
  return running.finish();
}

Engine::State::Used Engine::State::run(const host::Task& task, host::Source& source, host::Sink& sink,
                                       host::History* history) {
  return stream(task, source, sink, history, task.job.interrupt);
}

Engine::State::Used Engine::State::run(host::Sequence& sequence, RecordSource& source, ResultSink& sink,
                                       const host::Stop& stop) {
  host::SequenceSource records(sequence, source);
  host::SerialSink results(sink);
  return stream(sequence.task, records, results, sequence.history.get(), stop);
}

Engine::State::Used Engine::State::run_in_memory(host::Sequence& sequence, RecordSource& source,
                                                 ResultSink& sink, const host::Stop& stop) {
  const Job& job = sequence.task.job;
  stop.throw_if_due();
  if (!std::ranges::all_of(backends_for(job), host::is_cpu)) return run(sequence, source, sink, stop);
  host::Staging staged;
  const bool is_few = !host::stage_batch(sequence, source, staged, host::kFewRecords);
  if (is_few && !job.latency && !staged.empty() && staged.items() <= host::Combiner::kMostItemsOfCall)
    return run_combined(sequence, staged, sink, stop);
  if (is_few || job.latency || threads_ == 1) return run_on_caller(sequence, staged, source, sink, stop);
  host::SequenceSource records(sequence, source, std::move(staged));
  host::SerialSink results(sink);
  return stream(sequence.task, records, results, sequence.history.get(), stop);
}

Engine::State::Used Engine::State::run_on_caller(host::Sequence& sequence, host::Staging& staged,
                                                 RecordSource& source, ResultSink& sink,
                                                 const host::Stop& stop) {
  const host::ThreadPool::Guest guest(workers_.pool);
  Running running(*this, sequence.task, stop);
  running.workload().staged(staged.items());
  const host::BatchShape shape = running.workload().pacing(std::nullopt).shape;
  for (bool goes_on = true; goes_on;) {
    host::stage_batch(sequence, source, staged, shape);
    stop.throw_if_due();
    goes_on = !staged.empty() &&
              host::deliver(sequence, running.workload().process(host::unpack(staged.take(shape))), sink);
  }
  return running.finish();
}

Engine::State::Used Engine::State::run_combined(host::Sequence& sequence, host::Staging& staged,
                                                ResultSink& sink, const host::Stop& stop) {
  const auto process = [&](std::vector<Record> records, const host::Stop& own_stop) {
    const host::ThreadPool::Guest guest(workers_.pool);
    Running running(*this, sequence.task, own_stop);
    running.workload().staged(records.size());
    std::vector<Result> results = running.workload().process(std::move(records));
    return host::Combiner::Outcome{std::move(results), running.finish()};
  };
  const std::size_t items = staged.items();
  host::Combiner::Outcome outcome =
      combiner_.run(sequence.task, host::unpack(staged.take(host::kFewRecords)), items, stop, process);
  host::deliver(sequence, std::move(outcome.results), sink);
  return std::move(outcome.backends);
}

}  // namespace pairslice
