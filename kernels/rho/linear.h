// The bitsliced actions that need no multiplier. Coefficient c of an element is at c * kPitch, and its masks
// start at kMaskOffset. kDegree is odd.
#ifndef PAIRSLICE_KERNELS_RHO_LINEAR_H
#define PAIRSLICE_KERNELS_RHO_LINEAR_H

DEVICE Word choose(Word mask, Word yes, Word no) { return no ^ ((yes ^ no) & mask); }

DEVICE void add(GLOBAL Word* out, GLOBAL const Word* a, GLOBAL const Word* b) {
  BY_FOURS for (int c = 0; c < kDegree * kPitch; c += kPitch) out[c] = a[c] ^ b[c];
}

// Applies the Frobenius map σ `count` times. In the normal basis that is a rotation.
DEVICE void turn(GLOBAL Word* out, GLOBAL const Word* a, int count) {
  const int shift = count * kPitch;
  const int rest = kDegree * kPitch - shift;
  BY_FOURS for (int c = 0; c < rest; c += kPitch) out[c + shift] = a[c];
  ROLLED for (int c = 0; c < shift; c += kPitch) out[c] = a[c + rest];
}

// A barrel shifter as a pipeline: the three stages hold the last one, two and four words that entered them.
// It goes four words at a time, so that those stay in their registers.
DEVICE void shift_four(Word* held, Word* shifted, const Word* bits, GLOBAL const Word* a, int first,
                       bool wraps) {
  UNROLLED for (int i = 0; i < 4; ++i) {
    const Word word = a[(wraps && first + i < 0 ? first + i + kDegree : first + i) * kPitch];
    const Word one = choose(bits[0], held[0], word);
    const Word two = choose(bits[1], held[1 + i % 2], one);
    shifted[i] = choose(bits[2], held[3 + i], two);
    held[0] = word;
    held[1 + i % 2] = one;
    held[3 + i] = two;
  }
}

// In the normal basis, out = a + σ^j(a).
DEVICE void jump(GLOBAL Word* out, GLOBAL const Word* a, GLOBAL const Word* masks) {
  const Word bits[3] = {masks[0], masks[kPitch], masks[2 * kPitch]};
  const Word zero = {0};
  Word held[7] = {zero, zero, zero, zero, zero, zero, zero};
  Word shifted[4];
  UNROLLED for (int c = -8; c <= 0; c += 4) shift_four(held, shifted, bits, a, c - kLeastJump, true);
  int c = 0;
  ROLLED for (; c + 4 < kDegree; c += 4) {
    UNROLLED for (int i = 0; i < 4; ++i) out[(c + i) * kPitch] = a[(c + i) * kPitch] ^ shifted[i];
    shift_four(held, shifted, bits, a, c + 4 - kLeastJump, false);
  }
  UNROLLED for (int i = 0; i < kDegree % 4; ++i) out[(c + i) * kPitch] = a[(c + i) * kPitch] ^ shifted[i];
}

// A full adder: it adds a and b to *sum, and returns the carry.
DEVICE Word full_add(Word* sum, Word a, Word b) {
  const Word differ = a ^ b;
  const Word carry = choose(differ, *sum, a);
  *sum ^= differ;
  return carry;
}

DEVICE void count_up(Word* weight, int bit, Word carry) {
  UNROLLED for (; bit < 8; ++bit) {
    const Word next = weight[bit] & carry;
    weight[bit] ^= carry;
    carry = next;
  }
}

// Counts the ones of each lane by the method of Harley and Seal, eight words at a time.
DEVICE void weigh(GLOBAL Word* masks, GLOBAL const Word* a, unsigned limit) {
  const Word zero = {0};
  Word weight[8] = {zero, zero, zero, zero, zero, zero, zero, zero};
  ROLLED for (int eights = 0; eights < kDegree / 8; ++eights) {
    Word fours[2];
    UNROLLED for (int part = 0; part < 2; ++part) {
      const Word twos = full_add(weight, a[0], a[kPitch]);
      fours[part] = full_add(weight + 1, twos, full_add(weight, a[2 * kPitch], a[3 * kPitch]));
      a += 4 * kPitch;
    }
    count_up(weight, 3, full_add(weight + 2, fours[0], fours[1]));
  }
  UNROLLED for (int c = 0; c < kDegree % 8; ++c) count_up(weight, 0, a[c * kPitch]);

  Word above = zero;
  Word not_full = zero;
  UNROLLED for (int bit = 0; bit < 8; ++bit) {
    above = (limit >> bit & 1) != 0 ? above & weight[bit] : above | weight[bit];
    if ((kDegree >> bit & 1) != 0) not_full |= ~weight[bit];
  }
  UNROLLED for (int bit = 0; bit < 3; ++bit) masks[bit * kPitch] = weight[bit + 1];
  masks[kMoving * kPitch] = above & not_full;
}

DEVICE void fill_stopped(GLOBAL Word* out, GLOBAL const Word* masks) { out[0] |= ~masks[kMoving * kPitch]; }

DEVICE void chord(GLOBAL Word* out, GLOBAL const Word* slope, GLOBAL Word* x, GLOBAL Word* y,
                  GLOBAL const Word* run, int ones) {
  const Word moving = x[kMaskOffset + kMoving * kPitch];
  ROLLED for (int c = 0; c < ones * kPitch; c += kPitch) out[c] = ~out[c];
  BY_FOURS for (int c = 0; c < kDegree * kPitch; c += kPitch) {
    const Word before = x[c];
    const Word after = choose(moving, out[c] ^ slope[c] ^ run[c], before);
    x[c] = after;
    out[c] = before ^ after;
    y[c] ^= after & moving;
  }
}

#endif
