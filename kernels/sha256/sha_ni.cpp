// With the SHA extensions. A round waits for the one before it, so two messages go side by side.
#include <immintrin.h>

#include "kernels/sha256/rounds.hpp"

namespace pairslice::kernels::sha256::sha_ni {
namespace {

constexpr std::size_t kWays = 2;

// The instructions keep the words A, B, E and F in one register, with A highest, and the others in a second.
struct State {
  __m128i abef, cdgh;
};

struct Words {
  __m128i four;
};

__m128i load(const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); }
__m128i swap_bytes(__m128i words) {
  return _mm_shuffle_epi8(words, _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3));
}

State from_words(const std::uint32_t* words) {
  const auto four = [=](std::size_t i) {
    const auto word = [=](std::size_t at) { return static_cast<int>(words[at]); };
    return _mm_set_epi32(word(i), word(i + 1), word(i + 4), word(i + 5));
  };
  return {four(0), four(2)};
}

// Words 0 to 3, or 4 to 7.
__m128i half_of(State s, bool second) {
  return _mm_shuffle_epi32(second ? _mm_unpacklo_epi64(s.cdgh, s.abef) : _mm_unpackhi_epi64(s.cdgh, s.abef),
                           0x1B);
}

State sum(State a, State b) { return {_mm_add_epi32(a.abef, b.abef), _mm_add_epi32(a.cdgh, b.cdgh)}; }

void four_rounds(State& s, __m128i added) {
  s.cdgh = _mm_sha256rnds2_epu32(s.cdgh, s.abef, added);
  s.abef = _mm_sha256rnds2_epu32(s.abef, s.cdgh, _mm_shuffle_epi32(added, 0x0E));
}

void store(Node& node, State s) {
  auto* const halves = reinterpret_cast<__m128i*>(node.data());
  _mm_storeu_si128(halves, swap_bytes(half_of(s, false)));
  _mm_storeu_si128(halves + 1, swap_bytes(half_of(s, true)));
}

// quarter(way, t) points to bytes 16 t and on of that way's block.
template <class Quarter>
std::array<State, kWays> compress(const std::array<State, kWays>& before, const Quarter& quarter) {
  std::array<State, kWays> first = before;
  std::array<std::array<Words, 4>, kWays> words;
#pragma GCC unroll 32
  for (std::size_t step = 0; step < 16 * kWays; ++step) {
    const std::size_t way = step % kWays;
    const std::size_t t = step / kWays;
    const auto w = [&](std::size_t i) -> __m128i& { return words[way][(t + i) % 4].four; };
    if (t < 4) {
      w(0) = swap_bytes(load(quarter(way, t)));
    } else {
      w(0) = _mm_sha256msg2_epu32(
          _mm_add_epi32(_mm_sha256msg1_epu32(w(0), w(1)), _mm_alignr_epi8(w(3), w(2), 4)), w(3));
    }
    four_rounds(first[way], _mm_add_epi32(w(0), load(&kRoundConstants[4 * t])));
  }
  return {sum(first[0], before[0]), sum(first[1], before[1])};
}

[[gnu::flatten]] void absorb(Stream* streams, std::size_t count, std::size_t blocks) {
  for (std::size_t i = 0; i < count; i += kWays) {
    Stream* const own[kWays] = {&streams[i], &streams[i + 1 < count ? i + 1 : i]};
    std::array<State, kWays> states{from_words(own[0]->words), from_words(own[1]->words)};
    for (std::size_t block = 0; block < blocks; ++block)
      states = compress(states,
                        [&](std::size_t way, std::size_t t) { return own[way]->next + 64 * block + 16 * t; });
    for (std::size_t half = 0; half < 2 * kWays; ++half)
      _mm_storeu_si128(reinterpret_cast<__m128i*>(own[half / 2]->words) + half % 2,
                       half_of(states[half / 2], half % 2 != 0));
  }
}

[[gnu::flatten]] void hash_together(Node* nodes, const std::array<Pair, kWays>& pairs) {
  const State start = from_words(kStart.data());
  const std::array<State, kWays> first = compress({start, start}, [&](std::size_t way, std::size_t t) {
    return &nodes[t < 2 ? pairs[way].left : pairs[way].right][16 * (t % 2)];
  });
  std::array<State, kWays> second = first;
#pragma GCC unroll 32
  for (std::size_t step = 0; step < 16 * kWays; ++step)
    four_rounds(second[step % kWays], load(&kPaddingRounds[step / kWays * 4]));
  store(nodes[pairs[0].parent], sum(first[0], second[0]));
  store(nodes[pairs[1].parent], sum(first[1], second[1]));
}

void hash(Node* nodes, const Pair* pairs, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kWays)
    hash_together(nodes, {pairs[i], pairs[i + 1 < count ? i + 1 : i]});
}

}  // namespace

constinit const Kernel kSha256{hash, absorb};

}  // namespace pairslice::kernels::sha256::sha_ni
