// GF(2^131) in one thread's registers, modulo z^131 + z^13 + z^2 + z + 1 as in kernels/rho/carryless.hpp.
#pragma once

#include "kernels/cuda/clmad.cuh"

constexpr Long kTail = 0x2007;  // z^131

struct Element {
  Long low, middle;
  Word top;  // 3 coefficients
};

DEVICE Element operator^(const Element& a, const Element& b) {
  return {a.low ^ b.low, a.middle ^ b.middle, a.top ^ b.top};
}

// Here `top` may have up to 32 coefficients.
DEVICE Element fold(Long low, Long middle, Word top) {
  return {clmad_low(top >> 3, kTail, low), middle, top & 7};
}

DEVICE Element multiply(const Element& a, const Element& b) {
  const Long x[] = {a.low, a.middle, a.top};
  const Long y[] = {b.low, b.middle, b.top};
  Long c[5] = {};
  UNROLLED for (int i = 0; i < 3; ++i) {
    UNROLLED for (int j = 0; j < 3; ++j) {
      c[i + j] = clmad_low(x[i], y[j], c[i + j]);
      if (i + j < 4) c[i + j + 1] = clmad_high(x[i], y[j], c[i + j + 1]);
    }
  }
  const Long first = c[2] >> 3 | c[3] << 61;
  const Long second = c[3] >> 3 | c[4] << 61;
  const Long third = static_cast<Word>(c[4]) >> 3;
  return fold(clmad_low(first, kTail, c[0]), clmad_high(first, kTail, clmad_low(second, kTail, c[1])),
              static_cast<Word>(clmad_high(second, kTail, clmad_low(third, kTail, c[2] & 7))));
}

// With a = l + z^67 h, the square is l^2 + z^3 z^131 h^2, and h fills one limb.
DEVICE Element square(const Element& a) {
  constexpr Long kShifted = kTail << 3;
  const Long h = a.middle >> 3 | Long{a.top} << 61;
  const Long rest = a.middle & 7;
  const Long first = clmad_low(h, h);
  const Long second = clmad_high(h, h);
  return fold(clmad_low(a.low, a.low, clmad_low(first, kShifted)),
              clmad_high(a.low, a.low, clmad_high(first, kShifted, clmad_low(second, kShifted))),
              static_cast<Word>(clmad_low(rest, rest, clmad_high(second, kShifted))));
}

DEVICE Element square_times(Element a, int count) {
  ROLLED for (; count != 0; --count) a = square(a);
  return a;
}

// This is the chain of Itoh and Tsujii, through a^(2^ones - 1) for ones = 1, 2, 4, ..., 64, 65 and 130.
DEVICE Element invert(const Element& a) {
  Element power = a;
  ROLLED for (int ones = 1; ones != 130;) {
    const bool by_one = ones == 64;
    const int count = by_one ? 1 : ones;
    power = multiply(square_times(power, count), by_one ? a : power);
    ones += count;
  }
  return square(power);
}
