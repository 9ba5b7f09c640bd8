// What a carry-less back end supplies. A Word holds the same 128-bit limb of one, two or four elements, and
// no operation crosses from one of those lanes to another.
//
// As in bitslice/isa.hpp, each Isa lives in an unnamed namespace, and nothing here calls the standard
// library.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pairslice::kernels::carryless {

// Word is a compiler vector of 64-bit integers.
template <class Isa>
concept InstructionSet = requires(typename Isa::Word a, typename Isa::Word b) {
  Isa::template multiply<0x10>(a, b);  // the halves that bits 0 and 4 choose, from a and b
  Isa::template bytes_from<8>(a, b);   // 16 bytes of a and then b, from that one on
  Isa::low_halves(a, b);
  Isa::high_halves(a, b);
  Isa::zip_low_bytes(a, b);
  Isa::zip_high_bytes(a, b);
  Isa::look_up(a, b);  // the bytes of a that those of b name
};

template <InstructionSet Isa>
struct Limbs {
  using Word = typename Isa::Word;
  static constexpr std::size_t kLanes = sizeof(Word) / 16;

  [[gnu::always_inline]] static Word constant(std::uint64_t low, std::uint64_t high) {
    if constexpr (kLanes == 1) return Word{low, high};
    if constexpr (kLanes == 2) return Word{low, high, low, high};
    if constexpr (kLanes == 4) return Word{low, high, low, high, low, high, low, high};
  }

  // Bits [kFirst, kFirst + 128) of a and then b.
  template <int kFirst>
  [[gnu::always_inline]] static Word bits_from(Word a, Word b) {
    if constexpr (kFirst % 8 == 0) {
      return Isa::template bytes_from<kFirst / 8>(a, b);
    } else {
      const Word middle = Isa::template bytes_from<8>(a, b);
      return (kFirst < 64 ? a : middle) >> kFirst % 64 ^ (kFirst < 64 ? middle : b) << (64 - kFirst % 64);
    }
  }

  // Bit i of `even` goes to bit 2i of low and then high, and bit i of `odd` to 2i + 1.
  [[gnu::always_inline]] static void interleave(Word& low, Word& high, Word even, Word odd) {
    constexpr std::uint64_t kSpread = 0x40100401;
    const Word first = map_bytes<kSpread>(even) ^ map_bytes<kSpread << 1>(odd);
    const Word second = map_bytes<kSpread << 32>(even) ^ map_bytes<kSpread << 33>(odd);
    low = Isa::zip_low_bytes(first, second);
    high = Isa::zip_high_bytes(first, second);
  }

  // The inverse. Each byte's even bits go to its low half, and then even and odd bytes part.
  [[gnu::always_inline]] static void separate(Word& even, Word& odd, Word low, Word high) {
    constexpr std::uint64_t kSort = 0x8008400420021001;
    const Word evens_first = constant(0x0E0C0A0806040200, 0x0F0D0B0907050301);
    const Word a = Isa::look_up(map_bytes<kSort>(low), evens_first);
    const Word b = Isa::look_up(map_bytes<kSort>(high), evens_first);
    const Word first = Isa::low_halves(a, b);
    const Word second = Isa::high_halves(a, b);
    const Word differ = (first >> 4 ^ second) & kLowNibbles;
    even = first ^ differ << 4;
    odd = second ^ differ;
  }

 private:
  static constexpr std::uint64_t kLowNibbles = 0x0F0F0F0F0F0F0F0F;

  // Bytes `first` to `first` + 7 of the table of a nibble whose bits have the low four of these images.
  static constexpr std::uint64_t table(std::uint64_t images, int first) {
    std::uint64_t bytes = 0;
    for (int i = 0; i < 8; ++i) {
      for (int bit = 0; bit < 4; ++bit)
        bytes ^= ((first + i) >> bit & 1) * (images >> 8 * bit & 0xFF) << 8 * i;
    }
    return bytes;
  }

  // For gf2p8affine: byte 7 - i marks the bits that add up to bit i.
  static constexpr std::uint64_t matrix(std::uint64_t images) {
    std::uint64_t rows = 0;
    for (int from = 0; from < 8; ++from) {
      for (int to = 0; to < 8; ++to) rows |= (images >> (8 * from + to) & 1) << (8 * (7 - to) + from);
    }
    return rows;
  }

  // Of the low half of each byte.
  template <std::uint64_t kImages>
  [[gnu::always_inline]] static Word map_nibbles(Word a) {
    constexpr std::uint64_t kLow = table(kImages, 0);
    constexpr std::uint64_t kHigh = table(kImages, 8);
    return kImages == 0 ? Word{} : Isa::look_up(constant(kLow, kHigh), a & kLowNibbles);
  }

  // The linear map of each byte that takes bit i to byte i of kImages.
  template <std::uint64_t kImages>
  [[gnu::always_inline]] static Word map_bytes(Word a) {
    if constexpr (requires { Isa::affine(a, a); }) {
      constexpr std::uint64_t kMatrix = matrix(kImages);
      return Isa::affine(a, constant(kMatrix, kMatrix));
    } else {
      return map_nibbles<kImages & 0xFFFFFFFF>(a) ^ map_nibbles<(kImages >> 32)>(a >> 4);
    }
  }
};

}  // namespace pairslice::kernels::carryless
