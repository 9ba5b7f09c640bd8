// Runs batches of rows through one kernel on one device.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

#include "host/backend/device/encoding.hpp"
#include "host/backend/device/rate_estimator.hpp"
#include "host/backend/device/watchdog.hpp"

namespace pairslice::host::device {

// The blocks in a batch: what the device runs at once, as far as its memory allows. It may be none.
std::size_t count_blocks(const Capacity& capacity, const Kernel& kernel);

// A device's first failure, which is final. Safe to use from several threads.
class Health {
 public:
  // Returns the first reason given.
  std::string fail(const std::string& reason);
  // Throws BackendError with that reason, if there has been one.
  void check() const;

 private:
  mutable std::mutex mutex_;
  std::string reason_;
};

// Rows in a pinned buffer, one a lane.
struct Rows {
  std::uint64_t* words;
  std::size_t width;

  core::Row operator[](std::size_t lane) const { return {words + lane * width, width}; }
};

class Executor {
 public:
  Executor(Device& device, const Kernel& kernel, Health& health);
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();

  [[nodiscard]] const Capacity& capacity() const { return capacity_; }
  [[nodiscard]] const RateEstimator& rate() const { return rate_; }
  [[nodiscard]] std::size_t block_lanes() const { return kernel_.lanes; }
  // The most blocks that a batch of `program` can have.
  [[nodiscard]] std::size_t blocks_for(const core::Program& program) const;

  // Has `fill` write every lane's input row, runs the program, and shows `take` the output rows. Throws
  // BackendError unless every block ran all of this batch and wrote all of its elements. That or an exception
  // from `take` is the device's failure. Safe to call from several threads.
  void run(const core::Program& program, std::size_t bound, std::size_t blocks,
           const std::function<void(Rows)>& fill, const std::function<void(Rows)>& take);

 private:
  class Lease;

  // Returns the number of phases.
  Word run_launches(Stream& stream, Encoding& encoding, const Layout& layout);

  const Kernel& kernel_;
  Health& health_;
  std::unique_ptr<Module> module_;
  Capacity capacity_;
  std::size_t blocks_;
  std::size_t staging_bytes_;
  std::size_t scratch_bytes_;
  RateEstimator rate_;
  Watchdog watchdog_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::deque<std::unique_ptr<Stream>> idle_;
};

}  // namespace pairslice::host::device
