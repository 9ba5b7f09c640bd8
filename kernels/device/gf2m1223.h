// The phases of each instruction in GF(2^1223).
#ifndef PAIRSLICE_KERNELS_DEVICE_GF2M1223_H
#define PAIRSLICE_KERNELS_DEVICE_GF2M1223_H

#include "kernels/device/gf2m1223_linear.h"
#include "kernels/device/gf2m1223_multiply.h"
#include "kernels/device/gf2m1223_rows.h"

DEVICE void multiply_phase(Word thread, LOCAL Word* shared, GLOBAL Word* slots,
                           GLOBAL const struct Instruction* in, Word phase) {
  const Word round = phase / 3;
  if (phase == kMultiplyPhases - 1) {
    reduce(thread, slots + in->target, shared);
  } else if (phase == 3 * round) {
    expand(thread, shared, slots + in->source[0], slots + in->source[1], round);
  } else if (phase == 3 * round + 1) {
    leaf(thread, shared);
  } else {
    combine(thread, shared, round);
  }
}

DEVICE void map_phase(Word thread, LOCAL Word* shared, GLOBAL Word* slots,
                      GLOBAL const struct Instruction* in, Word phase, bool last) {
  if (phase == 0) {
    copy_to_local(thread, shared, slots + in->source[0]);
  } else if (in->op == kRoot) {
    root(thread, slots + in->target, shared);
  } else {
    // Repeated squarings go back and forth between two places, far enough apart for reads past an element.
    const Word place = phase % 2 * 2 * kElement;
    square(thread, slots + in->target, shared + place, shared + (2 * kElement - place), last);
  }
}

DEVICE void mask_phase(Word thread, LOCAL Word* shared, GLOBAL Word* slots,
                       GLOBAL const struct Instruction* in, Word phase) {
  GLOBAL Word* out = slots + in->target;
  GLOBAL const Word* a = slots + in->source[0];
  GLOBAL const Word* b = slots + in->source[1];
  const Word value = in->value;
  switch (in->op) {
    case kSelect: choose(thread, out, *a, b, slots + in->source[2]); break;
    case kAddMonomial: add_monomial(thread, out, a, *b, value); break;
    case kLogic: logic(thread, slots, in); break;
    case kCoefficient:
      if (thread == 0) *out = a[value];
      break;
    case kIsZero:
      if (phase == 0) {
        gather_bits(thread, shared, a);
      } else {
        none_found(thread, out, shared);
      }
      break;
    default: break;
  }
}

#include "kernels/device/loop.h"

#endif
