#include "host/device/patience.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <thread>

#include "pairslice/errors.hpp"

namespace pairslice::host::device {

Patience::Patience() {
  constexpr double kDefaultSeconds = 60;
  const char* text = std::getenv("PAIRSLICE_DEVICE_TIMEOUT");
  const double seconds = text != nullptr ? std::strtod(text, nullptr) : 0;
  timeout_ = std::chrono::duration<double>(seconds > 0 ? seconds : kDefaultSeconds);
}

// Polls, because drivers spin in their own waits and cannot give up. Only time asleep counts, so a process
// that was suspended does not time out.
void Patience::wait_for(Stream& stream, const std::function<void()>& heed) {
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

bool Patience::drain(Stream& stream) noexcept {
  try {
    if (!hung_) wait_for(stream);
  } catch (const std::exception&) {
    return !hung_;  // a stream that has failed runs no more
  }
  return !hung_;
}

void abandon(const void* object) {
  struct Link {
    const void* object;
    const Link* next;
  };
  static std::atomic<const Link*> last = nullptr;
  if (auto* const link = new (std::nothrow) Link{object, nullptr}) link->next = last.exchange(link);
}

}  // namespace pairslice::host::device
