#include "pairslice/engine.hpp"

#include <iterator>
#include <utility>

#include "host/cpu.hpp"
#include "host/engine_state.hpp"
#include "host/scheduler.hpp"

namespace pairslice {
namespace {

struct VectorSource final : RecordSource {
  std::optional<Record> next() override {
    if (taken == records.size()) return std::nullopt;
    return std::move(records[taken++]);
  }
  std::vector<Record> records;
  std::size_t taken = 0;
};

struct VectorSink final : ResultSink {
  bool write(std::span<Result> batch) override {
    std::ranges::move(batch, std::back_inserter(results));
    return true;
  }
  std::vector<Result> results;
};

}  // namespace

Engine::Engine(const EngineOptions& options)
    : Engine(std::make_unique<State>(
          State{.roster = host::select_backends(options.backend, options.devices, options.cache_directory),
                .threads = options.threads != 0 ? options.threads : host::usable_cores(),
                .cache_directory = options.cache_directory,
                .warn = options.warn})) {}

Engine::Engine(std::unique_ptr<State> state) : state_(std::move(state)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

void Engine::validate(const Job& job) const {
  const host::Task task(job);
  const host::Planner planner(state_->roster.backends, task.curve, "");
}

void Engine::run(const Job& job, RecordSource& source, ResultSink& sink) {
  const host::Task task(job);
  host::Roster& roster = state_->roster;
  host::Planner planner(roster.backends, task.curve, state_->cache_directory,
                        {state_->threads, roster.falls_back, state_->warn});
  state_->used.clear();
  host::enlist_all(planner, planner.devices());
  host::Waker waker(planner, roster.search, task.item_nanoseconds(planner) / state_->threads);
  host::schedule(task, planner, waker, state_->threads, source, sink);
  state_->used = planner.used();

  // Later jobs, however small, keep the devices that are awake, and leave out those that failed.
  if (waker.finish()) {
    roster.search = nullptr;
    std::ranges::copy(planner.devices(), std::back_inserter(roster.backends));
  }
  std::erase_if(roster.backends, [&](const auto& backend) { return planner.has_retired(*backend); });
}

std::vector<Result> Engine::run(const Job& job, std::vector<Record> records) {
  VectorSource source;
  source.records = std::move(records);
  VectorSink sink;
  run(job, source, sink);
  return std::move(sink.results);
}

std::vector<std::string> Engine::backends_used() const { return state_->used; }

}  // namespace pairslice
