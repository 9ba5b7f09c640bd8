// The threads that compute.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace pairslice::host {

// Threads start when there is work for them. The destructor waits for everything posted.
class ThreadPool {
 public:
  explicit ThreadPool(unsigned threads) : limit_(threads) {}
  ~ThreadPool();

  // Waits until a thread is free for `task`, which must not throw.
  void post(std::function<void()> task);
  void wait_until_free();
  // Does not wait: tasks take their turns in this order.
  void queue(std::function<void()> task);
  void set_limit(std::size_t threads);

  // From inside a task: calls work(0), ..., work(count - 1), helped by any threads that have nothing to do.
  // Rethrows the first exception.
  void share(std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  struct Shared;

  void enqueue(std::function<void()> task);
  void serve();
  void work_on(Shared& shared, bool recruit);

  std::size_t limit_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  std::size_t busy_ = 0;  // tasks queued or running
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace pairslice::host
