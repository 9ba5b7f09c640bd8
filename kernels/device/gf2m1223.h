// The program loop for GF(2^1223).
//
// An instruction is a few phases. No thread reads in a phase what another writes in it, and no phase has a
// loop or a barrier. The kernel's one barrier is in a loop whose count is an argument: the simplest case for
// compilers that turn work-groups into loops, as PoCL does.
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

DEVICE void transfer(Word thread, Word block, GLOBAL Word* staging, GLOBAL Word* slots,
                     GLOBAL const struct Instruction* in, Word iteration) {
  const Word stride = in->stride;
  GLOBAL Word* rows = staging + (in->rows + block * kLanes * stride);
  if (in->op == kLoad) {
    load(thread, slots + in->target, rows, stride);
  } else if (in->op == kStore) {
    store(thread, rows, stride, slots + in->source[0]);
  } else if (in->op == kLoadBit) {
    load_bit(thread, slots + in->target, rows, stride, in->value + in->step * iteration);
  } else {
    store_bit(thread, rows, stride, in->value, slots[in->source[0]]);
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

DEVICE void run_program(Word block, LOCAL Word* shared, GLOBAL Word* staging, GLOBAL Word* scratch,
                        const struct Launch* launch) {
  GLOBAL Word* slots = scratch + block * launch->scratch_stride;
  struct Cursor at = launch->start;
  Word phase = 0;
  Word done = 0;
  do {
    const Word thread = this_thread(kThreads);
    GLOBAL const struct Instruction* in = (GLOBAL const struct Instruction*)staging + at.next;
    const Word op = in->op;
    const bool last = phase + 1 == in->phases;
    if (op == kMultiply) {
      multiply_phase(thread, shared, slots, in, phase);
    } else if (op == kSum) {
      sum(thread, slots, in);
    } else if (op < kSum) {
      transfer(thread, block, staging, slots, in, at.iteration[0]);
    } else if (op > kRoot) {
      if (op < kLoop) mask_phase(thread, shared, slots, in, phase);
    } else {
      map_phase(thread, shared, slots, in, phase, last);
    }
    phase += 1;
    if (last) {
      phase = 0;
      advance(&at, in);
    }
    BARRIER();
  } while (++done != launch->phases);
  if (this_thread(kThreads) == 0) staging[launch->receipts + block] += done;
}

#endif
