// What is the same in every field: moving bits between the rows of 32 lanes and their slices, and masks.
#ifndef PAIRSLICE_KERNELS_DEVICE_BITS_H
#define PAIRSLICE_KERNELS_DEVICE_BITS_H

#include "kernels/device/program.h"

// Swaps the off-diagonal quarters of every square of 2 * `side` bits.
DEVICE void swap_quarters(Word* words, int side, Word low_bits) {
  UNROLLED for (int i = 0; i < kLanes; ++i) {
    if ((i & side) != 0) continue;
    const Word differ = ((words[i] >> side) ^ words[i + side]) & low_bits;
    words[i] ^= differ << side;
    words[i + side] ^= differ;
  }
}

DEVICE void transpose(Word* words) {
  swap_quarters(words, 16, 0x0000FFFF);
  swap_quarters(words, 8, 0x00FF00FF);
  swap_quarters(words, 4, 0x0F0F0F0F);
  swap_quarters(words, 2, 0x33333333);
  swap_quarters(words, 1, 0x55555555);
}

DEVICE void load_bit(Word thread, GLOBAL Word* out, GLOBAL const Word* staging, GLOBAL const Word* offsets,
                     Word bit) {
  if (thread != 0) return;
  Word mask = 0;
  UNROLLED for (int lane = 0; lane < kLanes; ++lane) mask |=
      (staging[offsets[lane] + bit / 32] >> bit % 32 & 1) << lane;
  *out = mask;
}

DEVICE void store_bit(Word thread, GLOBAL Word* rows, Word stride, Word bit, Word mask) {
  if (thread >= kLanes) return;
  GLOBAL Word* word = rows + thread * stride + bit / 32;
  *word = (*word & ~(1U << bit % 32)) | (mask >> thread & 1) << bit % 32;
}

DEVICE void logic(Word thread, GLOBAL Word* slots, GLOBAL const struct Instruction* in) {
  if (thread != 0) return;
  const Word a = in->arity > 0 ? slots[in->source[0]] : 0;
  const Word b = in->arity > 1 ? slots[in->source[1]] : 0;
  Word result = 0;
  UNROLLED for (int row = 0; row < 4; ++row) {
    if ((in->value >> row & 1) != 0) result |= ((row & 1) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b);
  }
  slots[in->target] = result;
}

#endif
