// Constants that are made on first use, and that stay usable after a fork and during exit.
#pragma once

#include <atomic>
#include <type_traits>

namespace pairslice::core {

// The forks that lie between the loading of the library and this process. State that was made under another
// count belongs to an ancestor, whose threads and locks did not come along.
unsigned fork_count();

// While one of these exists, other threads wait to make another, and to fork. They may nest.
class FirstUse {
 public:
  FirstUse();
  FirstUse(const FirstUse&) = delete;
  FirstUse& operator=(const FirstUse&) = delete;
  ~FirstUse();
};

// The value that the lambda `make` returned on the first call. A plain static would be destroyed before the
// program's earlier exit handlers run, and a child forked during its construction would wait for it forever.
template <class Make>
const std::invoke_result_t<Make>& lasting(const Make& make) {
  using Value = std::invoke_result_t<Make>;
  static constinit std::atomic<const Value*> value = nullptr;
  if (value.load(std::memory_order_acquire) == nullptr) {
    const FirstUse lock;
    if (value == nullptr) value = new Value(make());
  }
  return *value.load(std::memory_order_relaxed);
}

// Keeps `object` from being destroyed, where leak checkers can still see it.
void abandon(const void* object);

}  // namespace pairslice::core
