// What an Engine holds. Tests build one from back ends of their own.
#pragma once

#include "core/ir/lasting.hpp"
#include "host/backend/registry.hpp"
#include "host/pipeline/scheduler.hpp"
#include "host/pipeline/task.hpp"
#include "host/runtime/waker.hpp"
#include "host/util/team.hpp"
#include "pairslice/engine.hpp"

namespace pairslice {

struct Engine::State {
  // Engine::run for the front ends, which parse and format on all threads. `history` is the task's, or null.
  void run(const host::Task& task, host::Source& source, host::Sink& sink, host::History* history);

  host::Roster roster;
  unsigned threads = 1;
  std::string cache_directory;
  std::function<void(const std::string&)> warn;
  std::vector<std::string> used;
  std::unique_ptr<host::Team> team = nullptr;  // from the first job that asks for latency on
  EngineOptions options = {};                  // a forked child makes its own state from these
  unsigned forks = core::fork_count();
  std::unique_ptr<host::Waker> waker = std::make_unique<host::Waker>();
  std::unique_ptr<host::Workers> workers = nullptr;  // from the first job on
};

}  // namespace pairslice
