#include "tests/standin/machine.hpp"

#include <random>

namespace standin {

std::vector<Entry>& entries() {
  static std::vector<Entry> all;
  return all;
}

// Shared memory starts as noise, and between two barriers threads run forwards or backwards at random, so a
// kernel that depends on either gives wrong answers.
void run_grid(const Entry& entry, U32 blocks, U32 threads, std::span<const Region> allocations,
              std::span<const Region> parameters) {
  std::mt19937_64 random(blocks);
  std::vector<U64> shared(entry.shared_bytes / sizeof(U64) + 1);
  const Block view{allocations, parameters,
                   std::as_writable_bytes(std::span(shared)).first(entry.shared_bytes)};
  for (U32 block = blocks; block-- > 0;) {
    std::ranges::generate(shared, std::ref(random));
    std::vector<Thread> all(threads);
    for (U32 index = 0; index < threads; ++index) all[index] = {index, block};
    while (all[0].stopped_at != kEnded) {
      const bool backwards = random() % 2 != 0;
      for (U32 i = 0; i < threads; ++i) {
        Thread& thread = all[backwards ? threads - 1 - i : i];
        thread.stopped_at = entry.run(view, thread);
      }
      for (const Thread& thread : all) {
        if (thread.stopped_at != all[0].stopped_at) throw BadAccess();
      }
    }
  }
}

}  // namespace standin
