// Locks that a forked child does not inherit.
#pragma once

#include <atomic>

#include "core/ir/lasting.hpp"

namespace pairslice::host {

// A Value for each process. A thread that held its parent's at the fork does not exist in the child, which
// therefore makes its own.
template <class Value>
class PerProcess {
 public:
  PerProcess() = default;
  PerProcess(const PerProcess&) = delete;
  PerProcess& operator=(const PerProcess&) = delete;
  ~PerProcess() { release(current_); }

  Value& operator*() {
    Owned* seen = current_;
    if (seen->forks != core::fork_count()) {
      auto* const fresh = new Owned;
      release(current_.compare_exchange_strong(seen, fresh) ? seen : fresh);
    }
    return current_.load()->value;
  }
  Value* operator->() { return &**this; }

 private:
  struct Owned {
    unsigned forks = core::fork_count();
    Value value{};
  };

  static void release(Owned* owned) {
    owned->forks == core::fork_count() ? delete owned : core::abandon(owned);
  }

  std::atomic<Owned*> current_ = new Owned;
};

}  // namespace pairslice::host
