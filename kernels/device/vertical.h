// The program loop of a vertical kernel, with the instructions that are the same in every field. A field's
// `compute` comes first, and runs the others.
#ifndef PAIRSLICE_KERNELS_DEVICE_VERTICAL_H
#define PAIRSLICE_KERNELS_DEVICE_VERTICAL_H

#include "kernels/device/vertical_slots.h"

DEVICE void load(struct Element* a, GLOBAL const Word* row) {
  UNROLLED for (int j = 0; j < kRowElement; j += 2) {
    const Pair pair = ((GLOBAL const Pair*)row)[j / 2];
    a->at[j] = pair.x;
    a->at[j + 1] = pair.y;
  }
}

DEVICE void store(GLOBAL Word* row, const struct Element* a) {
  UNROLLED for (int j = 0; j < kRowElement; j += 2) {
    Pair pair;
    pair.x = a->at[j];
    pair.y = a->at[j + 1];
    ((GLOBAL Pair*)row)[j / 2] = pair;
  }
}

DEVICE void transfer(struct Element* a, GLOBAL Word* staging, Word lane, GLOBAL Word* masks,
                     GLOBAL const struct Instruction* in, Word iteration) {
  const Word bit = in->value + in->step * iteration;
  GLOBAL Word* row = staging + (in->rows + lane * in->stride);
  if (in->op == kLoad) {
    load(a, staging + (*row + in->value));
  } else if (in->op == kStore) {
    store(row, a);
  } else if (in->op == kLoadBit) {
    masks[in->target] = staging[*row + bit / 32] >> bit % 32 & 1;
  } else {
    row[bit / 32] = (row[bit / 32] & ~(1U << bit % 32)) | masks[in->source[kFirstMask]] << bit % 32;
  }
}

DEVICE void masked(struct Element* a, const struct Element* b, GLOBAL Word* masks,
                   GLOBAL const struct Instruction* in) {
  if (in->op == kSelect) {
    const bool first = masks[in->source[kFirstMask]] != 0;
    UNROLLED for (int j = 0; j < kRowElement; ++j) a->at[j] = first ? a->at[j] : b->at[j];
  } else if (in->op == kIsZero) {
    Word any = 0;
    UNROLLED for (int j = 0; j < kRowElement; ++j) any |= a->at[j];
    masks[in->target] = any == 0 ? 1 : 0;
  } else {
    // Here `step` is the number of sources.
    const Word first = in->step > 0 ? masks[in->source[kFirstMask]] : 0;
    const Word second = in->step > 1 ? masks[in->source[kFirstMask + 1]] : 0;
    masks[in->target] = in->value >> (2 * second + first) & 1;
  }
}

// The first two operands arrive in a and b, and the first result leaves from a.
DEVICE void execute(const struct Slots* slots, GLOBAL Word* staging, Word lane,
                    GLOBAL const struct Instruction* in, Word iteration) {
  const Word op = in->op;
  struct Element a;
  struct Element b;
  if (in->arity > 0) gather(&a, slots, in->source[0]);
  if (in->arity > 1) gather(&b, slots, in->source[1]);
  if (op < kSum) {
    transfer(&a, staging, lane, slots->masks, in, iteration);
  } else if (op == kSelect || op == kIsZero || op == kLogic) {
    masked(&a, &b, slots->masks, in);
  } else if (op != kSum) {
    compute(&a, &b, slots, in);
  }
  if (in->results != 0) write_slot(slots, in->target, &a);
}

// Local memory does not outlast a launch, so its slots wait at the start of scratch for the next one.
DEVICE void move_local_slots(const struct Slots* slots, Word quads, bool saving) {
  ROLLED for (Word i = 0; i < quads; i += kLanes) {
    if (saving) {
      slots->far[i] = slots->near[i];
    } else {
      slots->near[i] = slots->far[i];
    }
  }
}

DEVICE void run_program(Word block, LOCAL Quad* local_slots, GLOBAL Word* staging, GLOBAL Word* scratch,
                        const struct Launch* launch) {
  const Word thread = this_thread(kThreads);
  GLOBAL Word* own = scratch + block * launch->scratch_stride;
  const struct Slots slots = {local_slots + thread, (GLOBAL Quad*)own + thread, own + thread,
                              staging + launch->code};
  struct Cursor at = launch->start;
  if (at.next != 0) move_local_slots(&slots, launch->local_quads, false);
  Word done = 0;
  do {
    GLOBAL const struct Instruction* in = (GLOBAL const struct Instruction*)slots.code + at.next;
    if (in->op < kLoop) execute(&slots, staging, block * kLanes + thread, in, at.iteration[0]);
    done += in->phases;
    advance_or_skip(&at, in);
  } while (done < launch->phases);
  move_local_slots(&slots, launch->local_quads, true);
  if (thread == 0) staging[launch->receipts + block] += done;
}

#endif
