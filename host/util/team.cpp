#include "host/util/team.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace pairslice::host {

Team::~Team() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  posted_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

bool Team::take_one() {
  std::size_t left = untaken_;
  do {
    if (left == 0) return false;
  } while (!untaken_.compare_exchange_weak(left, left - 1));
  try {
    (*work_)(count_ - left);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!error_) error_ = std::current_exception();
  }
  --unfinished_;
  return true;
}

void Team::help() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kPollFor{2};
  for (Clock::time_point last = Clock::now(); !closing_;) {
    if (take_one()) {
      last = Clock::now();
    } else if (Clock::now() - last < kPollFor) {
      std::this_thread::yield();
    } else {
      std::unique_lock lock(mutex_);
      if (!closing_ && untaken_ == 0) posted_.wait(lock);
      last = Clock::now();
    }
  }
}

// Even a call with one item rouses the helpers, so that they are ready for the next.
void Team::run(std::size_t count, const std::function<void(std::size_t)>& work) {
  while (helpers_.size() + 1 < std::min<std::size_t>(size_, count)) helpers_.emplace_back([this] { help(); });
  if (count == 1) {
    posted_.notify_all();
    return work(0);
  }
  {
    const std::lock_guard lock(mutex_);
    work_ = &work;
    count_ = count;
    unfinished_ = count;
    untaken_ = count;
  }
  posted_.notify_all();
  while (unfinished_ != 0) {
    if (!take_one()) std::this_thread::yield();
  }
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

}  // namespace pairslice::host
