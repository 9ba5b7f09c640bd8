// What a bitsliced back end supplies. Bit i of a Word belongs to lane i.
//
// Each back end declares its Isa in an unnamed namespace. Every template here takes it as a parameter, so
// each instance is local to the one object file built with that ISA's flags, and the linker cannot hand it to
// baseline code. For the same reason these headers call nothing from the standard library.
#pragma once

#include <cstddef>
#include <cstdint>

// Keeps a value in a vector register, and the generator's order of instructions and memory accesses.
#if defined(PAIRSLICE_ISA_MODEL) || !(defined(__x86_64__) || defined(__aarch64__))
#define PAIRSLICE_PIN(word) static_cast<void>(word)
#elif defined(__x86_64__)
#define PAIRSLICE_PIN(word) asm volatile("" : "+v"(word) : : "memory")
#else
#define PAIRSLICE_PIN(word) asm volatile("" : "+w"(word) : : "memory")
#endif

namespace pairslice::bitslice {

// Word is a compiler vector of 64-bit integers. An Isa whose circuits use three-input logic also has
// ternary<kTable>(a, b, c), with the truth table of vpternlog.
template <class Isa>
concept InstructionSet = requires(typename Isa::Word word, typename Isa::Word other) {
  word = (word ^ other) & ~(word >> 1);
  word[0] = std::uint64_t{};
  Isa::pin(word);
};

template <InstructionSet Isa>
inline constexpr std::size_t kLanes = 8 * sizeof(typename Isa::Word);

template <InstructionSet Isa>
inline constexpr bool kHasTernary = requires(typename Isa::Word word) {
  Isa::template ternary<0x96>(word, word, word);
};

// Runs independent logic instructions as fast as the core issues them, and returns how many ran.
template <InstructionSet Isa>
std::size_t saturate_logic(std::size_t rounds) {
  constexpr std::size_t kChains = 12;
  constexpr std::size_t kUnroll = 8;
  typename Isa::Word a{1};
  typename Isa::Word b{2};
  typename Isa::Word chains[kChains] = {};
  Isa::pin(a);
  Isa::pin(b);
  for (std::size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 96
    for (std::size_t i = 0; i < kChains * kUnroll; ++i) {
      auto word = chains[i % kChains];
      if constexpr (kHasTernary<Isa>) {
        word = Isa::template ternary<0x96>(word, a, b);
      } else {
        word ^= a;
      }
      Isa::pin(word);
      chains[i % kChains] = word;
    }
  }
  return rounds * kChains * kUnroll;
}

}  // namespace pairslice::bitslice
