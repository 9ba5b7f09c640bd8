// An element of GF(3) in each bit of a word.
#pragma once

#include "bitslice/isa.hpp"

namespace pairslice::bitslice {

// A set bit of `sign` marks -1. Where `nonzero` is clear, the sign may have any value.
template <InstructionSet Isa>
struct Trit {
  using Word = typename Isa::Word;

  Word nonzero, sign;

  [[gnu::always_inline]] friend Trit operator+(const Trit& a, const Trit& b) { return sum<false>(a, b); }
  [[gnu::always_inline]] friend Trit operator-(const Trit& a, const Trit& b) { return sum<true>(a, b); }
  [[gnu::always_inline]] friend Trit operator-(const Trit& a) { return {a.nonzero, ~a.sign}; }

 private:
  // t is set where the sum's sign is not a's: where b is not zero, and either equals a or brings another sign
  // to a zero.
  template <bool kSubtract>
  [[gnu::always_inline]] static Trit sum(const Trit& a, const Trit& b) {
    if constexpr (kHasTernary<Isa>) {
      const Word t = Isa::template ternary<0x96>(a.nonzero, a.sign, b.sign);
      return {Isa::template ternary < kSubtract ? 0x7C : 0xBC > (a.nonzero, b.nonzero, t),
              Isa::template ternary < kSubtract ? 0xB4 : 0x78 > (a.sign, b.nonzero, t)};
    } else {
      const Word parity = a.nonzero ^ a.sign ^ b.sign;
      const Word t = b.nonzero & (kSubtract ? ~parity : parity);
      return {(a.nonzero ^ b.nonzero) | t, a.sign ^ t};
    }
  }
};

}  // namespace pairslice::bitslice
