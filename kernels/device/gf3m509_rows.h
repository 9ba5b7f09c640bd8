// The phases that move elements between the rows of a block's 32 lanes and their slices.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF3M509_ROWS_H
#define PAIRSLICE_KERNELS_DEVICE_GF3M509_ROWS_H

#include "kernels/device/bits.h"
#include "kernels/device/gf3m509_shape.h"

enum { kPlane = kRowElement / 2 };

// A thread takes the same word of every row: 32 coefficients of one plane.
DEVICE void load(Word thread, GLOBAL Word* out, GLOBAL const Word* base, GLOBAL const Word* offsets) {
  if (thread >= kRowElement) return;
  const Word inside = thread % kPlane == kPlane - 1 ? (1U << kDegree % 32) - 1 : ~0U;
  Word words[kLanes];
  UNROLLED for (int lane = 0; lane < kLanes; ++lane) words[lane] = base[offsets[lane] + thread] & inside;
  transpose(words);
  GLOBAL Word* first = out + 64 * (thread % kPlane) + thread / kPlane;
  UNROLLED for (int i = 0; i < 32; ++i) first[2 * i] = words[i];
}

// In a row, zero has no sign.
DEVICE void store(Word thread, GLOBAL Word* rows, Word stride, GLOBAL const Word* a) {
  if (thread >= kRowElement) return;
  GLOBAL const Pair* first = (GLOBAL const Pair*)a + 32 * (thread % kPlane);
  const Word keep = thread < kPlane ? ~0U : 0;
  Word words[kLanes];
  UNROLLED for (int i = 0; i < 32; ++i) {
    const Pair t = first[i];
    words[i] = t.x & (t.y | keep);
  }
  transpose(words);
  UNROLLED for (int lane = 0; lane < kLanes; ++lane) rows[lane * stride + thread] = words[lane];
}

#endif
