// Waiting for a device that may never answer.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>

#include "host/backend/device/device.hpp"

namespace pairslice::host::device {

// Safe to use from several threads.
class Watchdog {
 public:
  // Reads PAIRSLICE_DEVICE_TIMEOUT.
  Watchdog();

  // Until the stream is idle. Throws BackendError if that takes too long. `heed` may throw to end the wait.
  void wait_for(Stream& stream, const std::function<void()>& heed = nullptr);
  // A failure can leave work queued, which still uses the buffers. If that never ends, freeing them could
  // wait for ever. Returns false then: the stream and its module must be abandoned.
  bool drain(Stream& stream) noexcept;

 private:
  std::chrono::duration<double> timeout_;
  std::atomic<bool> hung_ = false;
};

}  // namespace pairslice::host::device
