// The phases of each instruction in GF(3^509).
#ifndef PAIRSLICE_KERNELS_DEVICE_GF3M509_H
#define PAIRSLICE_KERNELS_DEVICE_GF3M509_H

#include "kernels/device/gf3m509_linear.h"
#include "kernels/device/gf3m509_multiply.h"
#include "kernels/device/gf3m509_rows.h"

// Local memory holds two elements, between which maps go back and forth, and then a quotient.
enum { kQuotient = 2 * kPadded };

DEVICE void multiply_phase(Word thread, LOCAL Word* shared, GLOBAL Word* slots,
                           GLOBAL const struct Instruction* in, Word phase) {
  LOCAL Pair* rows = (LOCAL Pair*)shared;
  const Word round = phase / 3;
  if (phase == kMultiplyPhases - 1) {
    copy_from_local(thread, element(slots, in->target), rows);
  } else if (phase == kMultiplyPhases - 2) {
    product_remainder(thread, rows, rows + kProduct, rows + kQuotient);
  } else if (phase == kMultiplyPhases - 3) {
    product_quotient(thread, rows + kQuotient, rows + kProduct);
  } else if (phase == 3 * round) {
    expand(thread, rows, element(slots, in->source[0]), element(slots, in->source[1]), round);
  } else if (phase == 3 * round + 1) {
    leaf(thread, rows);
  } else {
    combine(thread, rows, round);
  }
}

DEVICE void map_phase(Word thread, LOCAL Word* shared, GLOBAL Word* slots,
                      GLOBAL const struct Instruction* in, Word phase, bool last) {
  LOCAL Pair* pairs = (LOCAL Pair*)shared;
  const Word place = (phase - 1) / 2 % 2 * kPadded;
  if (phase == 0) {
    copy_to_local(thread, pairs, element(slots, in->source[0]));
  } else if (last) {
    copy_from_local(thread, element(slots, in->target), pairs + place);
  } else if (in->op == kRoot && phase == 1) {
    root_quotient(thread, pairs + kQuotient, pairs);
  } else if (in->op == kRoot) {
    root_remainder(thread, pairs + kPadded, pairs, pairs + kQuotient);
  } else if (phase % 2 != 0) {
    cube_quotient(thread, pairs + kQuotient, pairs + place);
  } else {
    cube_remainder(thread, pairs + (kPadded - place), pairs + place, pairs + kQuotient);
  }
}

DEVICE void mask_phase(Word thread, LOCAL Word* shared, GLOBAL Word* slots,
                       GLOBAL const struct Instruction* in, Word phase) {
  const Word target = in->target;
  const Word a = in->source[0];
  const Word b = in->source[1];
  if (in->op == kSelect) {
    choose(thread, element(slots, target), slots[a], element(slots, b), element(slots, in->source[2]));
  } else if (in->op == kAddMonomial) {
    add_monomial(thread, element(slots, target), element(slots, a), slots[b], in->value);
  } else if (in->op == kLogic) {
    logic(thread, slots, in);
  } else if (phase == 0) {
    gather_lowest(thread, (LOCAL Pair*)shared, element(slots, a));
  } else {
    judge_lowest(thread, slots + target, (LOCAL const Pair*)shared, in->op == kSign);
  }
}

#include "kernels/device/loop.h"

#endif
