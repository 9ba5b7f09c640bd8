#include "pairslice/engine.hpp"

#include <cstdlib>
#include <iterator>
#include <utility>

#include "host/api/engine_state.hpp"
#include "host/api/key_loading.hpp"
#include "host/jobs/table.hpp"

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

VectorSource as_records(std::vector<Bytes> keys) {
  VectorSource source;
  for (Bytes& key : keys) source.records.push_back({.fields = {std::move(key)}});
  return source;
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

Engine::Engine(const EngineOptions& options) : state_(new State(options)) {}
Engine::Engine(std::unique_ptr<State> state) : state_(state.release()) {}
Engine::Engine(Engine&& other) noexcept : state_(other.state_.exchange(nullptr)) {}

Engine& Engine::operator=(Engine&& other) noexcept {
  Engine taken(std::move(other));
  taken.state_ = state_.exchange(taken.state_);
  return *this;
}

Engine::~Engine() {
  const State* const state = state_;
  state != nullptr && state->is_inherited() ? core::abandon(state) : delete state;
}

// Several threads of a forked child may come here at once.
Engine::State& Engine::state() const {
  if (State* seen = state_; seen->is_inherited()) {
    auto* const fresh = new State(seen->options());
    state_.compare_exchange_strong(seen, fresh) ? core::abandon(seen) : delete fresh;
  }
  return *state_;
}

void Engine::validate(const Job& job) const {
  const auto task = host::open_task(job);
  const host::Planner planner(state().backends_for(job), task->curve, "");
}

void Engine::run(const Job& job, RecordSource& source, ResultSink& sink) {
  const auto task = host::open_task(job);
  host::Sequence sequence(*task);
  state().run(sequence, source, sink, job.interrupt);
}

std::vector<Result> Engine::run(const Job& job, std::vector<Record> records) {
  const auto task = host::open_task(job);
  host::Sequence sequence(*task);
  VectorSource source;
  source.records = std::move(records);
  VectorSink sink;
  state().run_in_memory(sequence, source, sink, job.interrupt);
  return std::move(sink.results);
}

std::shared_ptr<KeyTable> Engine::load_keys(const Job& job, RecordSource& keys) {
  host::KeyLoading loading(job);
  state().run(loading.sequence, keys, loading, job.interrupt);
  return loading.finish();
}

std::shared_ptr<KeyTable> Engine::load_keys(const Job& job, std::vector<Bytes> keys) {
  host::KeyLoading loading(job);
  VectorSource source = as_records(std::move(keys));
  state().run_in_memory(loading.sequence, source, loading, job.interrupt);
  return loading.finish();
}

std::size_t Engine::add_keys(KeyTable& table, std::vector<Bytes> keys) {
  return table.append(*load_keys(host::job_for_keys_of(table), std::move(keys)));
}

std::vector<std::string> Engine::backends_used() const { return state().last_used(); }

}  // namespace pairslice
