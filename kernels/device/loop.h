// The program loop of a bitsliced kernel. A field's phases come first: multiply_phase, map_phase, mask_phase,
// sum, load and store.
//
// An instruction is a few phases. No thread reads in a phase what another writes in it, and no phase has a
// loop or a barrier. The kernel's one barrier is in a loop whose count is an argument: the simplest case for
// compilers that turn work-groups into loops, as PoCL does.
#ifndef PAIRSLICE_KERNELS_DEVICE_LOOP_H
#define PAIRSLICE_KERNELS_DEVICE_LOOP_H

#include "kernels/device/bits.h"

DEVICE void transfer(Word thread, Word block, GLOBAL Word* staging, GLOBAL Word* slots,
                     GLOBAL const struct Instruction* in, Word iteration) {
  const Word stride = in->stride;
  GLOBAL Word* rows = staging + (in->rows + block * kLanes * stride);
  if (in->op == kLoad) {
    load(thread, slots + in->target, staging + in->value, rows);
  } else if (in->op == kStore) {
    store(thread, rows, stride, slots + in->source[0]);
  } else if (in->op == kLoadBit) {
    load_bit(thread, slots + in->target, staging, rows, in->value + in->step * iteration);
  } else {
    store_bit(thread, rows, stride, in->value, slots[in->source[0]]);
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
    GLOBAL const struct Instruction* in =
        (GLOBAL const struct Instruction*)(staging + launch->code) + at.next;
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
