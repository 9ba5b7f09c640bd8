// The threads that parse, compute and format.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace pairslice::host {

// Threads start when there is work for them, and then stay. The destructor waits for everything posted.
class ThreadPool {
 public:
  explicit ThreadPool(unsigned threads) : size_(threads), limit_(threads), spare_(threads) {}
  ~ThreadPool();

  [[nodiscard]] unsigned size() const { return size_; }

  // Tasks start in the order of posting, and must not throw. This does not wait, and throws only if a thread
  // cannot be started.
  void post(std::function<void()> task);
  // Lets `count` more tasks run at once, to make up for that many which mostly wait. A negative
  // count takes that back.
  void allow_waiting(int count);

  // While one exists, a thread from outside does the work of one of the pool's, and may call share().
  class Guest {
   public:
    explicit Guest(ThreadPool& pool) : pool_(pool) { --pool_.spare_; }
    Guest(const Guest&) = delete;
    Guest& operator=(const Guest&) = delete;
    ~Guest() { ++pool_.spare_; }

   private:
    ThreadPool& pool_;
  };

  // Who helps with shared work. Idle threads leave it as soon as a task is posted.
  enum class Helpers : std::uint8_t { kIdleThreads, kAllThreads };

  // From inside a task: calls work(0), ..., work(count - 1) on up to size() threads, this one among them.
  // Items are claimed without a lock. Rethrows the first exception.
  void share(std::size_t count, const std::function<void(std::size_t)>& work,
             Helpers helpers = Helpers::kIdleThreads);

 private:
  struct Shared;

  void serve();
  void help(Shared& shared, Helpers helpers) const;

  const unsigned size_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> tasks_;
  std::size_t limit_;
  std::size_t running_ = 0;
  std::atomic<std::ptrdiff_t> spare_;  // the limit, less the guests and the tasks that are queued or running
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace pairslice::host
