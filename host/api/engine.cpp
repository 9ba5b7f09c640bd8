#include "pairslice/engine.hpp"

#include <cstdlib>
#include <functional>
#include <iterator>
#include <utility>

#include "host/api/engine_state.hpp"
#include "host/jobs/common/key_table.hpp"
#include "host/jobs/table.hpp"
#include "host/pipeline/task_workload.hpp"
#include "host/util/limits.hpp"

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

// Keys that arrive decoded need no encoding.
struct KeySink final : ResultSink {
  explicit KeySink(KeyTable& to) : table(to), no_encoding(to.group().codec().bytes) {}
  bool write(std::span<Result> batch) override {
    for (const Result& result : batch) {
      const host::KeyPlace place = table.add(no_encoding);
      table.index.add(place, place);
      table.store(place, result);
    }
    return true;
  }
  KeyTable& table;
  Bytes no_encoding;
};

// Applies Schema::follow.
struct FollowingSource final : RecordSource {
  FollowingSource(RecordSource& from, const host::Schema& schema) : source(from), follow(schema.follow) {}
  std::optional<Record> next() override {
    std::optional<Record> record = source.next();
    if (record && follow != nullptr) follow(std::exchange(before, *record), *record);
    return record;
  }
  void cancel() override { source.cancel(); }
  RecordSource& source;
  decltype(host::Schema::follow) follow;
  Record before;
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

// On the calling thread: handing a record through the pipeline would take a good part of a pairing.
std::vector<Result> run_one_by_one(const Job& job, Engine::State& state, std::vector<Record> records) {
  const auto task = host::open_task(job);
  host::Planner planner(backends_for(job, state.roster), task->curve, state.cache_directory);
  host::ThreadPool unused(1);
  const std::atomic<bool> never = false;
  host::Runner runner(planner, unused, job.interrupt != nullptr ? *job.interrupt : never,
                      team_for(job, state));
  state.used.clear();
  const std::unique_ptr<host::History> history = task->open_history(nullptr);
  std::vector<Result> results;
  Record before;
  for (Record& record : records) {
    if (task->schema.follow != nullptr) task->schema.follow(std::exchange(before, record), record);
    if (!job.numbered) record.origin.record = results.size() + 1;
    std::vector<Record> batch;
    batch.push_back(std::move(record));
    results.push_back(std::move(task->process(runner, std::move(batch)).at(0)));
    if (history) history->judge(results.back());
  }
  state.used = planner.used();
  return results;
}

std::unique_ptr<Engine::State> make_state(const EngineOptions& options) {
  auto state = std::make_unique<Engine::State>(
      Engine::State{.threads = options.threads != 0 ? options.threads : host::default_threads(),
                    .cache_directory = options.cache_directory,
                    .warn = options.warn,
                    .options = options});
  state->roster = host::select_backends(options.backend, options.devices, options.cache_directory,
                                        std::bind_front(&host::Waker::warn, state->waker.get()));
  return state;
}

// A forked child has none of the state's threads, and may find its locks held. It can neither use nor destroy
// that state.
bool is_inherited(const Engine::State& state) { return state.forks != core::fork_count(); }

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

Engine::Engine(const EngineOptions& options) : Engine(make_state(options)) {}
Engine::Engine(std::unique_ptr<State> state) : state_(std::move(state)) {}
Engine::Engine(Engine&&) noexcept = default;

Engine& Engine::operator=(Engine&& other) noexcept {
  Engine old(std::exchange(state_, std::move(other.state_)));
  return *this;
}

Engine::~Engine() {
  if (state_ && is_inherited(*state_)) core::abandon(state_.release());
}

Engine::State& Engine::state() const {
  if (is_inherited(*state_)) core::abandon(std::exchange(state_, make_state(state_->options)).release());
  return *state_;
}

void Engine::validate(const Job& job) const {
  const auto task = host::open_task(job);
  const host::Planner planner(backends_for(job, state().roster), task->curve, "");
}

void Engine::run(const Job& job, RecordSource& source, ResultSink& sink) {
  const auto task = host::open_task(job);
  FollowingSource following(source, task->schema);
  host::SerialSource records(following, job.numbered);
  host::SerialSink results(sink);
  state().run(*task, records, results, task->open_history(nullptr).get());
}

void Engine::State::run(const host::Task& task, host::Source& source, host::Sink& sink,
                        host::History* history) {
  const Job& job = task.job;
  host::Planner planner(backends_for(job, roster), task.curve, cache_directory,
                        {threads, roster.falls_back, warn});
  used.clear();
  if (!workers) workers = std::make_unique<host::Workers>(threads);
  host::enlist_all(planner, planner.devices());
  host::Waker::Watch watch(*waker, planner, task.curve, job.latency ? nullptr : roster.search,
                           task.item_nanoseconds(planner) / threads, warn);
  host::TaskWorkload workload(task, planner, watch, workers->pool, team_for(job, *this));
  host::schedule(*workers, workload, source, sink, history, job.interrupt);
  used = planner.used();
  std::erase_if(roster.backends, [&](const auto& backend) { return planner.has_retired(*backend); });
}

std::vector<Result> Engine::run(const Job& job, std::vector<Record> records) {
  if (job.latency) return run_one_by_one(job, state(), std::move(records));
  VectorSource source;
  source.records = std::move(records);
  VectorSink sink;
  run(job, source, sink);
  return std::move(sink.results);
}

std::shared_ptr<const KeyTable> Engine::load_keys(const Job& job, RecordSource& keys) {
  const Job decoding{.operation = Operation::kDecodeKey,
                     .curve = job.curve,
                     .exact = job.exact,
                     .interrupt = job.interrupt,
                     .scheme = job.scheme,
                     .encoding = job.encoding};
  const auto table =
      std::make_shared<KeyTable>(host::open_task(decoding)->group_of(host::FieldType::kPublicKey));
  KeySink sink(*table);
  run(decoding, keys, sink);
  table->index.seal(*table);
  return table;
}

std::shared_ptr<const KeyTable> Engine::load_keys(const Job& job, std::vector<Bytes> keys) {
  VectorSource source;
  for (Bytes& key : keys) source.records.push_back({.fields = {std::move(key)}});
  return load_keys(job, source);
}

std::vector<std::string> Engine::backends_used() const { return state().used; }

}  // namespace pairslice
