// Objects that are dear to make, of which each thread keeps one.
#pragma once

#include <optional>

namespace pairslice::host {

// Lends the calling thread's Value. Exit handlers run after the main thread's is gone, so they get one that
// lasts as long as this loan.
template <class Value>
class PerThread {
 public:
  Value* operator->() {
    thread_local Kept kept;
    if (!gone_) return &kept;
    return spare_ ? &*spare_ : &spare_.emplace();
  }

 private:
  struct Kept : Value {
    ~Kept() { gone_ = true; }
  };

  static inline thread_local bool gone_ = false;
  std::optional<Value> spare_;
};

}  // namespace pairslice::host
