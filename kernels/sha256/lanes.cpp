// One message in each 32-bit lane. It is built once for each width of vector.
#include <cstring>
#include <utility>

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

[[gnu::always_inline]] inline State compress(const State& before, std::array<Vector, 16>& w) {
  State state = before;
  for (std::size_t base = 0; base < 64; base += 16) {
#pragma GCC unroll 16
    for (std::size_t t = 0; t < 16; ++t) {
      if (base != 0) w[t] = scheduled(w, t);
      round(state, t, w[t] + kRoundConstants[base + t]);
    }
  }
  for (std::size_t i = 0; i < 8; ++i) state[i] += before[i];
  return state;
}

State hash_block(std::array<Vector, 16>& w) {
  State first;
  for (std::size_t i = 0; i < 8; ++i) first[i] = Vector{} + kStart[i];
  first = compress(first, w);
  State second = first;
  for (std::size_t base = 0; base < 64; base += 8) {
#pragma GCC unroll 8
    for (std::size_t t = 0; t < 8; ++t) round(second, t, Vector{} + kPaddingRounds[base + t]);
  }
  for (std::size_t i = 0; i < 8; ++i) second[i] += first[i];
  return second;
}

Vector swap_bytes(Vector words) {
  return (rotated<8>(words) & 0xFF00FF00) | (rotated<24>(words) & 0x00FF00FF);
}

template <std::size_t kFirst, std::size_t... kLane>
Vector interleave(Vector a, Vector b, std::index_sequence<kLane...> /*lanes*/) {
  return __builtin_shufflevector(a, b, (kFirst + kLane / 2 + kLane % 2 * kLanes)...);
}

// Each pass is a perfect shuffle, which rotates the bits of a word's row and column by one.
[[gnu::always_inline]] inline void transpose(std::array<Vector, kLanes>& rows) {
  constexpr auto kAll = std::make_index_sequence<kLanes>();
#pragma GCC unroll 4
  for (std::size_t pass = 1; pass < kLanes; pass *= 2) {
    std::array<Vector, kLanes> next;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kLanes / 2; ++i) {
      next[2 * i] = interleave<0>(rows[i], rows[i + kLanes / 2], kAll);
      next[2 * i + 1] = interleave<kLanes / 2>(rows[i], rows[i + kLanes / 2], kAll);
    }
    rows = next;
  }
}

// block_of(lane) points to that lane's 64 bytes.
template <class BlockOf>
[[gnu::always_inline]] inline void load_block(std::array<Vector, 16>& w, const BlockOf& block_of) {
  std::array<Vector, kLanes> square;
  for (std::size_t word = 0; word < w.size(); word += kLanes) {
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      std::memcpy(&square[lane], block_of(lane) + 4 * word, sizeof(Vector));
    transpose(square);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kLanes; ++i) w[word + i] = swap_bytes(square[i]);
  }
}

// Lanes past the last stream repeat it.
void absorb(Stream* streams, std::size_t count, std::size_t blocks) {
  for (std::size_t first = 0; first < count; first += kLanes) {
    const auto stream = [&](std::size_t lane) -> Stream& {
      return streams[first + lane < count ? first + lane : count - 1];
    };
    State state;
    for (std::size_t i = 0; i < 8 * kLanes; ++i) state[i % 8][i / 8] = stream(i / 8).words[i % 8];
    for (std::size_t block = 0; block < blocks; ++block) {
      std::array<Vector, 16> w;
      load_block(w, [&](std::size_t lane) { return stream(lane).next + 64 * block; });
      state = compress(state, w);
    }
    for (std::size_t i = 0; i < 8 * kLanes; ++i) stream(i / 8).words[i % 8] = state[i % 8][i / 8];
  }
}

// Lanes past the last pair repeat it.
void hash(Node* nodes, const Pair* pairs, std::size_t count) {
  constexpr std::size_t kDigestWords = kLanes < 8 ? kLanes : 8;  // in one square
  for (std::size_t first = 0; first < count; first += kLanes) {
    const auto pair = [&](std::size_t lane) -> const Pair& {
      return pairs[first + lane < count ? first + lane : count - 1];
    };
    std::array<std::array<Node, 2>, kLanes> messages;
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      messages[lane] = {nodes[pair(lane).left], nodes[pair(lane).right]};
    std::array<Vector, 16> w;
    load_block(w, [&](std::size_t lane) { return reinterpret_cast<const std::uint8_t*>(&messages[lane]); });
    std::array<Vector, kLanes> square;
    const State digests = hash_block(w);
    for (std::size_t word = 0; word < digests.size(); word += kDigestWords) {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kLanes; ++i) square[i] = swap_bytes(digests[word + i % kDigestWords]);
      transpose(square);
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        std::memcpy(&nodes[pair(lane).parent][4 * word], &square[lane], 4 * kDigestWords);
    }
  }
}

}  // namespace

constinit const Kernel kSha256{hash, absorb};

}  // namespace pairslice::kernels::sha256::PAIRSLICE_LANES
