// PTX's carry-less multiply-add, which needs nvcc 13.3 and sm_80. It is volatile, so that the compiler keeps
// the order in which a product's parts fit the registers.
//
// No factor may be the constant 1: ptxas 13.4 is reported to fold such a product wrongly.
#pragma once

// The low or the high 64 coefficients of a b, plus c.
DEVICE Long clmad_low(Long a, Long b, Long c = 0) {
  asm volatile("clmad.lo.u64 %0, %1, %2, %0;" : "+l"(c) : "l"(a), "l"(b));
  return c;
}

DEVICE Long clmad_high(Long a, Long b, Long c = 0) {
  asm volatile("clmad.hi.u64 %0, %1, %2, %0;" : "+l"(c) : "l"(a), "l"(b));
  return c;
}

// These name a pair of registers, and take no instruction.
DEVICE Long join_words(Word low, Word high) {
  Long both;
  asm("mov.b64 %0, {%1, %2};" : "=l"(both) : "r"(low), "r"(high));
  return both;
}

DEVICE Pair split_words(Long both) {
  Pair words;
  asm("mov.b64 {%0, %1}, %2;" : "=r"(words.x), "=r"(words.y) : "l"(both));
  return words;
}

// The 32 coefficients from number `first` on, of a polynomial of `count` words. Those outside it are zero.
DEVICE Word bits_from(const Word* a, int count, int first) {
  const int index = first >> 5;
  const int shift = first & 31;
  const Word low = index >= 0 && index < count ? a[index] : 0;
  const Word high = index >= -1 && index + 1 < count ? a[index + 1] : 0;
  return shift == 0 ? low : low >> shift | high << (32 - shift);
}
