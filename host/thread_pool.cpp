#include "host/thread_pool.hpp"

#include <exception>
#include <utility>

namespace pairslice::host {

// Guarded by the pool's mutex.
struct ThreadPool::Shared {
  const std::function<void(std::size_t)>& work;
  std::size_t count;
  std::size_t next = 0;
  std::size_t helpers = 0;
  std::exception_ptr error = nullptr;
};

ThreadPool::~ThreadPool() {
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return busy_ == 0; });
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::enqueue(std::function<void()> task) {
  if (threads_.size() <= busy_ && threads_.size() < limit_) threads_.emplace_back([this] { serve(); });
  tasks_.push_back(std::move(task));
  ++busy_;
  changed_.notify_all();
}

void ThreadPool::wait_until_free() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return busy_ < limit_; });
}

void ThreadPool::post(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return busy_ < limit_; });
  enqueue(std::move(task));
}

void ThreadPool::queue(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  enqueue(std::move(task));
}

void ThreadPool::set_limit(std::size_t threads) {
  const std::lock_guard lock(mutex_);
  limit_ = threads;
  changed_.notify_all();
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
    --busy_;
    changed_.notify_all();
  }
}

// The owner looks for free threads before each item, so one that runs out of batches joins in.
void ThreadPool::work_on(Shared& shared, bool recruit) {
  std::unique_lock lock(mutex_);
  while (shared.next < shared.count && !shared.error) {
    const std::size_t item = shared.next++;
    try {
      while (recruit && busy_ < limit_ && shared.helpers < shared.count - shared.next) {
        enqueue([this, &shared] { work_on(shared, false); });
        ++shared.helpers;
      }
      lock.unlock();
      shared.work(item);
      lock.lock();
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      if (!shared.error) shared.error = std::current_exception();
    }
  }
  if (recruit) {
    changed_.wait(lock, [&] { return shared.helpers == 0; });
  } else {
    --shared.helpers;
  }
}

void ThreadPool::share(std::size_t count, const std::function<void(std::size_t)>& work) {
  Shared shared{work, count};
  work_on(shared, true);
  if (shared.error) std::rethrow_exception(shared.error);
}

}  // namespace pairslice::host
