// An engine for Python's threads, whose calls can be stopped while they wait.
#pragma once

#include <nanobind/nanobind.h>

#include <mutex>

#include "host/util/per_process.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::python {

class SharedEngine {
 public:
  using Work = std::function<void(Engine& engine, const std::atomic<bool>& interrupt)>;

  explicit SharedEngine(EngineOptions options);

  // Runs `work` on another thread. Meanwhile this one waits without the GIL, and interrupts the work if a
  // signal's handler raises or `cancelled` returns true.
  void run(const Work& work, nanobind::handle cancelled = nanobind::none());

  // Those since the last call.
  std::vector<std::string> take_warnings();

 private:
  struct Warnings {
    std::mutex mutex;
    std::vector<std::string> messages;
  };

  host::PerProcess<Warnings> warnings_;
  Engine engine_;
};

}  // namespace pairslice::python
