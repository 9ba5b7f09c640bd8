// One message in each 32-bit lane. It is built once for each width of vector.
#include <cstring>

#include "kernels/sha256/rounds.hpp"

#if defined(__AVX512F__)
#define PAIRSLICE_LANES avx512
#define PAIRSLICE_VECTOR_BYTES 64
#elif defined(__AVX2__)
#define PAIRSLICE_LANES avx2
#define PAIRSLICE_VECTOR_BYTES 32
#else
#define PAIRSLICE_LANES portable
#define PAIRSLICE_VECTOR_BYTES 16
#endif

namespace pairslice::kernels::sha256::PAIRSLICE_LANES {
namespace {

using Vector [[gnu::vector_size(PAIRSLICE_VECTOR_BYTES)]] = std::uint32_t;
using State = std::array<Vector, 8>;
constexpr std::size_t kLanes = sizeof(Vector) / sizeof(std::uint32_t);

// The eight words trade roles from round to round, instead of moving.
[[gnu::always_inline]] inline void round(State& s, std::size_t t, Vector added) {
  const auto word = [&](std::size_t i) -> Vector& { return s[(i - t) % 8]; };
  const Vector a = word(0);
  const Vector e = word(4);
  const Vector sum = word(7) + added + (rotated<6>(e) ^ rotated<11>(e) ^ rotated<25>(e)) +
                     (word(6) ^ (e & (word(5) ^ word(6))));
  word(3) += sum;
  word(7) = sum + (rotated<2>(a) ^ rotated<13>(a) ^ rotated<22>(a)) +
            (word(1) ^ ((a ^ word(1)) & (word(1) ^ word(2))));
}

State hash_block(std::array<Vector, 16>& w) {
  State first;
  for (std::size_t i = 0; i < 8; ++i) first[i] = Vector{} + kStart[i];
  for (std::size_t base = 0; base < 64; base += 16) {
#pragma GCC unroll 16
    for (std::size_t t = 0; t < 16; ++t) {
      if (base != 0) w[t] = scheduled(w, t);
      round(first, t, w[t] + kRoundConstants[base + t]);
    }
  }
  for (std::size_t i = 0; i < 8; ++i) first[i] += kStart[i];
  State second = first;
  for (std::size_t base = 0; base < 64; base += 8) {
#pragma GCC unroll 8
    for (std::size_t t = 0; t < 8; ++t) round(second, t, Vector{} + kPaddingRounds[base + t]);
  }
  for (std::size_t i = 0; i < 8; ++i) second[i] += first[i];
  return second;
}

std::uint32_t word_of(const Node& node, std::size_t i) {
  std::uint32_t word = 0;
  std::memcpy(&word, &node[4 * i], sizeof word);
  return __builtin_bswap32(word);
}

void hash(Node* nodes, const Pair* pairs, std::size_t count) {
  for (std::size_t first = 0; first < count; first += kLanes) {
    const std::size_t lanes = count - first < kLanes ? count - first : kLanes;
    std::array<Vector, 16> w{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const Pair& pair = pairs[first + lane];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) {
        w[i][lane] = word_of(nodes[pair.left], i);
        w[8 + i][lane] = word_of(nodes[pair.right], i);
      }
    }
    const State digests = hash_block(w);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      Node& parent = nodes[pairs[first + lane].parent];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) {
        const std::uint32_t word = __builtin_bswap32(digests[i][lane]);
        std::memcpy(&parent[4 * i], &word, sizeof word);
      }
    }
  }
}

}  // namespace

constinit const Kernel kSha256{hash};

}  // namespace pairslice::kernels::sha256::PAIRSLICE_LANES
