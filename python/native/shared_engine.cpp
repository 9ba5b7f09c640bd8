#include "python/native/shared_engine.hpp"

#include <chrono>
#include <future>
#include <utility>

#include "python/native/without_gil.hpp"

namespace pairslice::python {
namespace {

constexpr std::chrono::milliseconds kPoll{50};

}  // namespace

SharedEngine::SharedEngine(EngineOptions options)
    : engine_([&] {
        options.warn = [this](const std::string& message) {
          const std::lock_guard lock(warnings_->mutex);
          warnings_->messages.push_back(message);
        };
        return options;
      }()) {}

void SharedEngine::run(const Work& work, nanobind::handle cancelled) {
  const WithoutGil released;
  std::atomic<bool> interrupt = false;
  std::future<void> done = std::async(std::launch::async, [&] { work(engine_, interrupt); });
  try {
    while (done.wait_for(kPoll) != std::future_status::ready) {
      WithoutGil::heed();
      const nanobind::gil_scoped_acquire acquire;
      if (!cancelled.is_none() && nanobind::cast<bool>(cancelled())) throw Interrupted();
    }
  } catch (...) {
    interrupt = true;
    throw;  // `done` waits for the work to end
  }
  done.get();
}

std::vector<std::string> SharedEngine::take_warnings() {
  const std::lock_guard lock(warnings_->mutex);
  return std::exchange(warnings_->messages, {});
}

}  // namespace pairslice::python
