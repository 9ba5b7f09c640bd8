// The phases that move elements between the rows of a block's 32 lanes and their slices.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF2M1223_ROWS_H
#define PAIRSLICE_KERNELS_DEVICE_GF2M1223_ROWS_H

#include "kernels/device/bits.h"
#include "kernels/device/gf2m1223_shape.h"

// A thread takes the same word of every row.
DEVICE void load(Word thread, GLOBAL Word* out, GLOBAL const Word* base, GLOBAL const Word* offsets) {
  if (thread >= kLimb) return;
  const Word inside = thread == kDegree / 32 ? (1U << kDegree % 32) - 1 : ~0U;
  Word words[kLanes];
  UNROLLED for (int lane = 0; lane < kLanes; ++lane) words[lane] = base[offsets[lane] + thread] & inside;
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

#endif
