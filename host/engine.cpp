#include "pairslice/engine.hpp"

#include <cstdlib>
#include <iterator>
#include <utility>

#include "host/cpu.hpp"
#include "host/engine_state.hpp"
#include "host/jobs/beacons.hpp"
#include "host/jobs/key_table.hpp"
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

// Does what needs the results in their order.
struct OrderedSink final : ResultSink {
  OrderedSink(const Job& job, ResultSink& sink) : beacons(job.operation == Operation::kBeacon), next(sink) {}
  bool write(std::span<Result> batch) override {
    if (beacons) links.check(batch);
    return next.write(batch);
  }
  bool beacons;
  ResultSink& next;
  host::BeaconLinks links;
};

// A device takes a good part of a second over a launch, however small.
host::Backends backends_for(const Job& job, const host::Roster& roster) {
  host::Backends backends = roster.backends;
  if (!job.latency) return backends;
  std::erase_if(backends, [](const auto& backend) { return !backend->description().is_cpu(); });
  if (backends.empty()) throw UsageError("low latency needs a back end on the CPU");
  return backends;
}

host::Team* team_for(const Job& job, Engine::State& state) {
  if (!job.latency) return nullptr;
  if (!state.team) state.team = std::make_unique<host::Team>(state.threads);
  return state.team.get();
}

// On the calling thread: starting a pipeline's threads would take a good part of a pairing.
std::vector<Result> run_one_by_one(const Job& job, Engine::State& state, std::vector<Record> records) {
  const host::Task task(job);
  host::Planner planner(backends_for(job, state.roster), task.curve, state.cache_directory);
  host::ThreadPool unused(1);
  const std::atomic<bool> never = false;
  host::Runner runner(planner, unused, job.interrupt != nullptr ? *job.interrupt : never, state.threads,
                      team_for(job, state));
  state.used.clear();
  VectorSink sink;
  OrderedSink ordered(job, sink);
  for (Record& record : records) {
    if (!job.numbered) record.origin.record = sink.results.size() + 1;
    std::vector<Record> batch;
    batch.push_back(std::move(record));
    std::vector<Result> results = task.process(runner, std::move(batch));
    ordered.write(results);
  }
  state.used = planner.used();
  return std::move(sink.results);
}

}  // namespace

std::string default_cache_directory() {
  for (const auto& [variable, below] : {std::pair{"PAIRSLICE_CACHE_DIR", ""},
                                        {"XDG_CACHE_HOME", "/pairslice"},
                                        {"HOME", "/.cache/pairslice"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != 0) return std::string(value) + below;
  }
  return {};
}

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
  const host::Planner planner(backends_for(job, state_->roster), task.curve, "");
}

void Engine::run(const Job& job, RecordSource& source, ResultSink& sink) {
  const host::Task task(job);
  host::Roster& roster = state_->roster;
  host::Planner planner(backends_for(job, roster), task.curve, state_->cache_directory,
                        {state_->threads, roster.falls_back, state_->warn});
  state_->used.clear();
  host::enlist_all(planner, planner.devices());
  host::Waker waker(planner, job.latency ? nullptr : roster.search,
                    task.item_nanoseconds(planner) / state_->threads);
  OrderedSink ordered(job, sink);
  host::schedule(task, planner, waker, state_->threads, team_for(job, *state_), source, ordered);
  state_->used = planner.used();

  // Later jobs, however small, keep the devices that are awake, and leave out those that failed.
  if (waker.finish()) {
    roster.search = nullptr;
    std::ranges::copy(planner.devices(), std::back_inserter(roster.backends));
  }
  std::erase_if(roster.backends, [&](const auto& backend) { return planner.has_retired(*backend); });
}

std::vector<Result> Engine::run(const Job& job, std::vector<Record> records) {
  if (job.latency) return run_one_by_one(job, *state_, std::move(records));
  VectorSource source;
  source.records = std::move(records);
  VectorSink sink;
  run(job, source, sink);
  return std::move(sink.results);
}

std::shared_ptr<const KeyTable> Engine::load_keys(const Job& job, RecordSource& keys) {
  const Job decoding{.operation = Operation::kDecodeKey,
                     .curve = job.curve,
                     .interrupt = job.interrupt,
                     .scheme = job.scheme};
  const auto table = std::make_shared<KeyTable>(host::Task(decoding).scheme.keys());
  run(decoding, keys, *table);
  return table;
}

std::shared_ptr<const KeyTable> Engine::load_keys(const Job& job, std::vector<Bytes> keys) {
  VectorSource source;
  for (Bytes& key : keys) source.records.push_back({.fields = {std::move(key)}});
  return load_keys(job, source);
}

std::vector<std::string> Engine::backends_used() const { return state_->used; }

}  // namespace pairslice
