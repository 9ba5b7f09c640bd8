// Threads that start on a piece of work within microseconds, for the parts of a single record.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace pairslice::host {

// Waking a thread costs a good part of a pairing, so helpers poll for two milliseconds before they sleep.
class Team {
 public:
  // The caller of run() is one of the threads.
  explicit Team(unsigned threads) : size_(threads) {}
  ~Team();

  [[nodiscard]] unsigned size() const { return size_; }

  // Calls work(0), ..., work(count - 1), and rethrows the first exception. One call at a time, and none from
  // inside `work`. The caller does whatever no helper has taken, so busy cores only cost time.
  void run(std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  void help();
  // Returns false if there was nothing to take.
  bool take_one();

  unsigned size_;
  // These two belong to the call in progress, which cannot end while a thread holds one of its items.
  const std::function<void(std::size_t)>* work_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::size_t> untaken_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
  std::atomic<bool> closing_ = false;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::exception_ptr error_;
  std::vector<std::thread> helpers_;
};

}  // namespace pairslice::host
