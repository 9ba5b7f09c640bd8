// The phases that move elements and masks between the rows of a block's 32 lanes and their slices.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF2M1223_ROWS_H
#define PAIRSLICE_KERNELS_DEVICE_GF2M1223_ROWS_H

#include "kernels/device/gf2m1223_shape.h"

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

// A thread takes the same word of every row.
DEVICE void load(Word thread, GLOBAL Word* out, GLOBAL const Word* rows, Word stride) {
  if (thread >= kLimb) return;
  const Word inside = thread == kDegree / 32 ? (1U << kDegree % 32) - 1 : ~0U;
  Word words[kLanes];
  UNROLLED for (int lane = 0; lane < kLanes; ++lane) words[lane] = rows[lane * stride + thread] & inside;
  transpose(words);
  UNROLLED for (int i = 0; i < 32; ++i)(out + 32 * thread)[i] = words[i];
}

DEVICE void store(Word thread, GLOBAL Word* rows, Word stride, GLOBAL const Word* a) {
  if (thread >= kRowElement) return;
  Word words[kLanes];
  UNROLLED for (int i = 0; i < 32; ++i) words[i] = thread < kLimb ? (a + 32 * thread)[i] : 0;
  transpose(words);
  UNROLLED for (int lane = 0; lane < kLanes; ++lane) rows[lane * stride + thread] = words[lane];
}

DEVICE void load_bit(Word thread, GLOBAL Word* out, GLOBAL const Word* rows, Word stride, Word bit) {
  if (thread != 0) return;
  Word mask = 0;
  UNROLLED for (int lane = 0; lane < kLanes; ++lane) mask |= (rows[lane * stride + bit / 32] >> bit % 32 & 1)
                                                             << lane;
  *out = mask;
}

DEVICE void store_bit(Word thread, GLOBAL Word* rows, Word stride, Word bit, Word mask) {
  if (thread >= kLanes) return;
  GLOBAL Word* word = rows + thread * stride + bit / 32;
  *word = (*word & ~(1U << bit % 32)) | (mask >> thread & 1) << bit % 32;
}

#endif
