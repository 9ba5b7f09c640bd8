// What an Engine holds, and how it runs a task. Tests build one from back ends of their own.
#pragma once

#include <list>

#include "core/ir/lasting.hpp"
#include "host/backend/registry.hpp"
#include "host/pipeline/combiner.hpp"
#include "host/pipeline/scheduler.hpp"
#include "host/pipeline/task.hpp"
#include "host/runtime/waker.hpp"
#include "host/util/team.hpp"
#include "pairslice/engine.hpp"

namespace pairslice {
namespace host {

// What a job carries from each record to the next, and so from each of its calls to the next.
struct Sequence {
  explicit Sequence(const Task& of) : task(of), history(of.open_history(nullptr)) {}

  // The source's next record, with its number and with Schema::follow applied.
  std::optional<Record> next(RecordSource& source);

  const Task& task;
  std::unique_ptr<History> history;
  Record before;
  std::uint64_t records = 0;
};

}  // namespace host

// Calls may overlap. Each returns the back ends that it ran on, the busiest first.
class Engine::State {
 public:
  using Used = std::vector<std::string>;

  State(host::Roster roster, unsigned threads, std::string cache_directory = {}, host::Warn warn = nullptr)
      : roster_(std::move(roster)),
        threads_(threads),
        cache_directory_(std::move(cache_directory)),
        warn_(std::move(warn)) {}
  explicit State(const EngineOptions& options);

  // For the front ends, which parse and format on all threads. `history` is the task's, or null.
  Used run(const host::Task& task, host::Source& source, host::Sink& sink, host::History* history);
  // Streams from a source that may wait for its input.
  Used run(host::Sequence& sequence, RecordSource& source, ResultSink& sink, const host::Stop& stop);
  // For a source that never waits. The calling thread computes if there are few records, if the job asks for
  // latency, or if the engine has one thread.
  Used run_in_memory(host::Sequence& sequence, RecordSource& source, ResultSink& sink,
                     const host::Stop& stop);

  void warn(const std::string& message) {
    const std::lock_guard lock(warning_);
    if (warn_) warn_(message);
  }

  // Throws if none can take the job.
  [[nodiscard]] host::Backends backends_for(const Job& job) const;
  [[nodiscard]] Used last_used() const;
  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] bool has_woken() const { return waker_.has_woken(); }

  // A forked child has none of the state's threads, and may find its locks held. It can neither use nor
  // destroy that state, and makes its own from the options.
  [[nodiscard]] bool is_inherited() const { return forks_ != core::fork_count(); }
  [[nodiscard]] const EngineOptions& options() const { return options_; }

 private:
  class Running;

  Used stream(const host::Task& task, host::Source& source, host::Sink& sink, host::History* history,
              const host::Stop& stop);
  Used run_on_caller(host::Sequence& sequence, host::Staging& staged, RecordSource& source, ResultSink& sink,
                     const host::Stop& stop);
  Used run_combined(host::Sequence& sequence, host::Staging& staged, ResultSink& sink,
                    const host::Stop& stop);

  mutable std::mutex mutex_;  // guards the next three
  host::Roster roster_;
  Used used_;
  std::list<host::Team> idle_teams_;

  const unsigned threads_;
  const std::string cache_directory_;
  const host::Warn warn_;
  std::mutex warning_;
  EngineOptions options_;
  const unsigned forks_ = core::fork_count();
  host::Waker waker_;
  host::Combiner combiner_{threads_};
  host::Workers workers_{threads_};
};

}  // namespace pairslice
