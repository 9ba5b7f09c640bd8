#include "host/util/thread_pool.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <utility>

namespace pairslice::host {

// A helper may start after share() has returned. It then finds no item, and never touches `work`.
struct ThreadPool::Shared {
  Shared(std::size_t items, const std::function<void(std::size_t)>& each)
      : work(each), count(items), unfinished(items) {}

  // Returns false if no item was left.
  bool take_one() {
    const std::size_t item = next++;
    if (item >= count) return false;
    try {
      if (!failed) work(item);
    } catch (...) {
      fail();
    }
    if (--unfinished == 0) {
      const std::lock_guard lock(mutex);
      finished.notify_one();
    }
    return true;
  }

  void fail() {
    if (!failed.exchange(true)) error = std::current_exception();
  }

  const std::function<void(std::size_t)>& work;
  const std::size_t count;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> unfinished;
  std::atomic<std::size_t> helpers = 0;
  std::atomic<std::size_t> starting = 0;  // of those, the ones that have yet to look for an item
  std::atomic<bool> failed = false;
  std::exception_ptr error;
  std::mutex mutex;
  std::condition_variable finished;
};

ThreadPool::~ThreadPool() {
  {
    std::unique_lock lock(mutex_);
    closing_ = true;
    posted_.wait(lock, [&] { return running_ == 0 && tasks_.empty(); });
  }
  posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::post(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  if (threads_.size() < std::min(running_ + tasks_.size() + 1, limit_))
    threads_.emplace_back([this] { serve(); });
  tasks_.push_back(std::move(task));
  --spare_;
  if (closing_) {
    posted_.notify_all();
  } else if (running_ < limit_) {
    posted_.notify_one();
  }
}

void ThreadPool::allow_waiting(int count) {
  const std::lock_guard lock(mutex_);
  limit_ += static_cast<std::size_t>(count);
  spare_ += count;
  if (count > 0 && !tasks_.empty()) posted_.notify_all();
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    posted_.wait(lock, [&] { return tasks_.empty() ? closing_ && running_ == 0 : running_ < limit_; });
    if (tasks_.empty()) return;
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    ++running_;
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
    --running_;
    ++spare_;
    if (closing_) posted_.notify_all();
  }
}

void ThreadPool::help(Shared& shared, Helpers helpers) const {
  --shared.starting;
  while ((helpers == Helpers::kAllThreads || spare_ >= 0) && shared.take_one()) {
  }
  --shared.helpers;
}

// The owner looks for free threads before each item, so one that runs out of other work joins in.
void ThreadPool::share(std::size_t count, const std::function<void(std::size_t)>& work, Helpers helpers) {
  if (count == 1) return work(0);
  const auto shared = std::make_shared<Shared>(count, work);
  const auto needs_help = [&] {
    const std::size_t left = count - std::min<std::size_t>(shared->next, count);
    return (helpers == Helpers::kAllThreads || spare_ > 0) &&
           shared->helpers + 1 < std::min<std::size_t>(size_, count) && left > shared->starting + 1 &&
           !shared->failed;
  };
  do {
    try {
      while (needs_help()) {
        ++shared->helpers;
        ++shared->starting;
        post([this, shared, helpers] { help(*shared, helpers); });
      }
    } catch (...) {
      shared->fail();
    }
  } while (shared->take_one());
  std::unique_lock lock(shared->mutex);
  shared->finished.wait(lock, [&] { return shared->unfinished == 0; });
  if (shared->error) std::rethrow_exception(std::exchange(shared->error, nullptr));
}

}  // namespace pairslice::host
