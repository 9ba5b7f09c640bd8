#include "python/native/shared_engine.hpp"

#include <chrono>
#include <future>
#include <utility>

namespace pairslice::python {
namespace {

constexpr std::chrono::milliseconds kPoll{50};

}  // namespace

SharedEngine::SharedEngine(EngineOptions options)
    : engine_([&] {
        options.warn = [this](const std::string& message) {
          const std::lock_guard lock(shared_->warnings_mutex);
          shared_->warnings.push_back(message);
        };
        return options;
      }()) {}

void SharedEngine::run(Job job, const std::function<void(Engine&, const Job&)>& work,
                       const std::function<void()>& poll) {
  std::unique_lock turn(shared_->turn, std::defer_lock);
  while (!turn.try_lock_for(kPoll)) poll();
  std::atomic<bool> interrupt = false;
  job.interrupt = &interrupt;
  std::future<void> done = std::async(std::launch::async, [&] { work(engine_, job); });
  try {
    while (done.wait_for(kPoll) != std::future_status::ready) poll();
  } catch (...) {
    interrupt = true;
    throw;  // `done` waits for the work to end
  }
  done.get();
}

std::vector<std::string> SharedEngine::take_warnings() {
  const std::lock_guard lock(shared_->warnings_mutex);
  return std::exchange(shared_->warnings, {});
}

}  // namespace pairslice::python
