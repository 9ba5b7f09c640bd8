// Tells work that it must end early.
#pragma once

#include <atomic>

#include "pairslice/errors.hpp"

namespace pairslice::host {

// It watches one call's flag, and a count of requests that are meant for all calls. A default one never
// stops.
class Stop {
 public:
  Stop() = default;
  // Either pointer may be null. The call must end once the count is no longer `seen`.
  Stop(const std::atomic<bool>* flag, const std::atomic<unsigned>* requests = nullptr, unsigned seen = 0)
      : flag_(flag), requests_(requests), seen_(seen) {}

  [[nodiscard]] bool is_due() const {
    return (flag_ != nullptr && *flag_) || (requests_ != nullptr && *requests_ != seen_);
  }
  void throw_if_due() const {
    if (is_due()) throw Interrupted();
  }

 private:
  const std::atomic<bool>* flag_ = nullptr;
  const std::atomic<unsigned>* requests_ = nullptr;
  unsigned seen_ = 0;
};

}  // namespace pairslice::host
