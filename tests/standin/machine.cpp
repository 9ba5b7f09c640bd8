#include "tests/standin/machine.hpp"

#include <random>

namespace standin {

std::vector<Entry>& entries() {
  static std::vector<Entry> all;
  return all;
}

// Each factor is cut into five sets of bits that lie five apart. An integer product of two sets then has at
// most 13 terms in any place, so no carry reaches the next bit of its own set.
__uint128_t carryless_product(U64 a, U64 b) {
  constexpr U64 kFifths = 0x1084210842108421;
  constexpr __uint128_t kWideFifths = __uint128_t{kFifths} << 65 | kFifths;
  __uint128_t product = 0;
#pragma GCC unroll 5
  for (int place = 0; place < 5; ++place) {
    __uint128_t sum = 0;
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) sum ^= __uint128_t{a & kFifths << i} * (b & kFifths << (place + 5 - i) % 5);
    product |= sum & kWideFifths << place;
  }
  return product;
}

// Shared memory starts as noise, and between two barriers threads run forwards or backwards at random, so a
// kernel that depends on either gives wrong answers.
void run_grid(const Entry& entry, const Grid& grid, std::span<const Region> allocations,
              std::span<const Region> parameters) {
  const auto [blocks, threads, extra] = grid;
  const U32 shared_bytes = entry.shared_bytes + extra;
  std::mt19937_64 random(blocks);
  std::vector<U64> shared(shared_bytes / sizeof(U64) + 1);
  const Block view{allocations, parameters, std::as_writable_bytes(std::span(shared)).first(shared_bytes)};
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
