#include "host/backend/device/watchdog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "pairslice/errors.hpp"

namespace pairslice::host::device {

Watchdog::Watchdog() {
  constexpr double kDefaultSeconds = 60;
  const char* text = std::getenv("PAIRSLICE_DEVICE_TIMEOUT");
  const double seconds = text != nullptr ? std::strtod(text, nullptr) : 0;
  timeout_ = std::chrono::duration<double>(seconds > 0 ? seconds : kDefaultSeconds);
}

// Polls, because drivers spin in their own waits and cannot give up. Only time asleep counts, so a process
// that was suspended does not time out.
void Watchdog::wait_for(Stream& stream, const std::function<void()>& heed) {
  using Seconds = std::chrono::duration<double>;
  constexpr Seconds kShortest{50e-6};
  constexpr Seconds kLongest{1e-3};
  for (Seconds slept{0}; !stream.idle();) {
    if (heed) heed();
    if (slept > timeout_) {
      hung_ = true;
      throw BackendError(fmt::format("it gave no answer for {:g} s", timeout_.count()));
    }
    const Seconds nap = std::clamp(slept / 16, kShortest, kLongest);
    std::this_thread::sleep_for(nap);
    slept += nap;
  }
}

bool Watchdog::drain(Stream& stream) noexcept {
  try {
    if (!hung_) wait_for(stream);
  } catch (const std::exception&) {
    return !hung_;  // a stream that has failed runs no more
  }
  return !hung_;
}

}  // namespace pairslice::host::device
