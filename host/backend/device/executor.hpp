// Runs batches of rows through one kernel on one device.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "host/backend/device/rate_estimator.hpp"
#include "host/backend/device/stage.hpp"
#include "host/backend/device/watchdog.hpp"

namespace pairslice::host::device {

// The blocks in a batch: what the device runs at once, as far as its memory allows. It may be none.
std::size_t count_blocks(const Capacity& capacity, const Kernel& kernel);
// With fewer blocks than this, a launch takes no less time.
std::size_t count_least_blocks(const Capacity& capacity, const Kernel& kernel);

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

class Executor {
 public:
  // A program's run on some blocks. Without a stream of its choice, it takes the next in turn, so that a
  // fault in any one's memory shows early.
  struct Batch {
    const core::Program& program;
    std::size_t bound;
    std::size_t blocks;
    std::optional<unsigned> stream = std::nullopt;
  };

  Executor(Device& device, const Kernel& kernel, Health& health);
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();

  [[nodiscard]] const Kernel& kernel() const { return kernel_; }
  [[nodiscard]] const Capacity& capacity() const { return capacity_; }
  [[nodiscard]] const RateEstimator& rate() const { return rate_; }
  // The most blocks that a batch of `program` can have.
  [[nodiscard]] std::size_t blocks_for(const core::Program& program);

  // Has `fill` seat a row for every port and lane, runs the program, and shows `take` the output rows. Throws
  // BackendError unless every block ran all of this batch and wrote all of its elements. That or an exception
  // from `take` is the device's failure. Safe to call from several threads.
  void run(const Batch& batch, const std::function<void(Stage&)>& fill,
           const std::function<void(const Stage&)>& take);

 private:
  struct Queue {
    std::mutex turn;
    std::unique_ptr<Stream> stream;
    Arena arena;
  };

  std::shared_ptr<const Lowered> lowered(const core::Program& program);
  // Returns the number of phases.
  Word run_launches(Stream& stream, Encoding& encoding, const Stage& stage, std::size_t blocks);

  const Kernel& kernel_;
  Health& health_;
  std::unique_ptr<Module> module_;
  Capacity capacity_;
  std::size_t blocks_;
  Buffers sizes_;
  RateEstimator rate_;
  Watchdog watchdog_;
  std::array<Queue, kStreams> queues_;
  std::atomic<unsigned> turns_ = 0;
  std::atomic<unsigned> running_ = 0;  // launches
  std::mutex lowering_;
  std::map<const core::Program*, std::shared_ptr<const Lowered>> lowered_;
};

}  // namespace pairslice::host::device
