// An engine that Python's threads take turns on, and that can be stopped while they wait.
#pragma once

#include <mutex>

#include "host/util/per_process.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::python {

class SharedEngine {
 public:
  explicit SharedEngine(EngineOptions options);

  // Runs `work` on another thread, with a copy of `job` that can be interrupted. Meanwhile this thread calls
  // `poll` now and then; if that throws, the work is stopped and the exception passes on.
  void run(Job job, const std::function<void(Engine&, const Job&)>& work, const std::function<void()>& poll);

  // Those since the last call.
  std::vector<std::string> take_warnings();

 private:
  struct Shared {
    std::mutex warnings_mutex;
    std::vector<std::string> warnings;
    std::timed_mutex turn;
  };

  host::PerProcess<Shared> shared_;
  Engine engine_;
};

}  // namespace pairslice::python
