// Each instruction in GF(p), and the program loop. `slots` is the thread's own column of the block's scratch.
#ifndef PAIRSLICE_KERNELS_DEVICE_PRIME_H
#define PAIRSLICE_KERNELS_DEVICE_PRIME_H

#include "kernels/device/prime_arithmetic.h"

// The words of a slot are kLanes apart, and those of a row next to each other.
DEVICE void read_words(struct Element* a, GLOBAL const Word* from, int stride) {
  UNROLLED for (int j = 0; j < kRowElement; ++j) a->at[j] = from[j * stride];
}

DEVICE void write_words(GLOBAL Word* to, int stride, const struct Element* a) {
  UNROLLED for (int j = 0; j < kRowElement; ++j) to[j * stride] = a->at[j];
}

DEVICE void read_source(struct Element* a, GLOBAL const Word* slots, GLOBAL const struct Instruction* in,
                        Word k) {
  read_words(a, slots + in->source[k], kLanes);
}

// Multiplies a by a small factor, by doubling and adding, with one copy of the addition's code.
DEVICE void scale(struct Element* a, Word factor) {
  const struct Element once = *a;
  Word bit = 1;
  while (2 * bit <= factor) bit *= 2;
  bool doubling = true;
  ROLLED while (bit != 1 || !doubling) {
    struct Element term;
    UNROLLED for (int j = 0; j < kRowElement; ++j) term.at[j] = doubling ? a->at[j] : once.at[j];
    add(a, &term);
    if (doubling) bit /= 2;
    doubling = !doubling || (factor & bit) == 0;
  }
}

DEVICE void add_term(struct Element* total, GLOBAL const Word* slots, GLOBAL const struct Instruction* in,
                     Word k) {
  const Word factor = in->factors[k / 4] >> 8 * (k % 4) & 0xFF;
  const bool negative = factor >= 0x80;
  struct Element term;
  read_source(&term, slots, in, k);
  scale(&term, negative ? 0x100 - factor : factor);
  if (negative) {
    subtract(total, &term);
  } else {
    add(total, &term);
  }
}

DEVICE void combine(GLOBAL Word* slots, GLOBAL const struct Instruction* in) {
  struct Element total;
  const Word first = (in->factors[0] & 0xFF) == 1 ? 1 : 0;
  set_integer(&total, 0);
  if (first != 0) read_source(&total, slots, in, 0);
  ROLLED for (Word k = first; k < in->arity; ++k) add_term(&total, slots, in, k);
  write_words(slots + in->target, kLanes, &total);
}

// Runs kWideProduct, kSquare and kSign. The last multiplies by the integer 1, to leave Montgomery form.
DEVICE void products(GLOBAL Word* slots, GLOBAL const struct Instruction* in) {
  struct Element a;
  struct Element b;
  read_source(&a, slots, in, 0);
  read_source(&b, slots, in, in->arity - 1);
  if (in->op == kSign) set_integer(&b, 1);
  ROLLED for (Word left = in->phases; left != 0; --left) {
    multiply(&a, &b);
    b = a;
  }
  if (in->op == kSign) {
    slots[in->target] = a.at[0] & 1;
  } else {
    write_words(slots + in->target, kLanes, &a);
  }
}

// (a + b i)^2 = (a + b)(a - b) + 2 a b i.
DEVICE void complex_square(GLOBAL Word* slots, GLOBAL const struct Instruction* in) {
  struct Element a;
  struct Element b;
  read_source(&a, slots, in, 0);
  read_source(&b, slots, in, 1);
  struct Element sum = a;
  add(&sum, &b);
  subtract(&a, &b);
  struct Element twice = sum;
  add(&twice, &a);
  multiply(&sum, &a);
  multiply(&twice, &b);
  write_words(slots + in->target, kLanes, &sum);
  write_words(slots + in->second, kLanes, &twice);
}

// (a + b i)(c + d i), by Karatsuba.
DEVICE void complex_product(GLOBAL Word* slots, GLOBAL const struct Instruction* in) {
  struct Element a;
  struct Element b;
  struct Element c;
  struct Element d;
  read_source(&a, slots, in, 0);
  read_source(&b, slots, in, 1);
  read_source(&c, slots, in, 2);
  read_source(&d, slots, in, 3);
  struct Element both = a;
  add(&both, &b);
  multiply(&a, &c);
  multiply(&b, &d);
  add(&c, &d);
  multiply(&both, &c);
  subtract(&both, &a);
  subtract(&both, &b);
  subtract(&a, &b);
  write_words(slots + in->target, kLanes, &a);
  write_words(slots + in->second, kLanes, &both);
}

DEVICE void transfer(GLOBAL Word* row, GLOBAL Word* slots, GLOBAL const struct Instruction* in,
                     Word iteration) {
  struct Element a;
  const Word bit = in->value + in->step * iteration;
  if (in->op == kLoad) {
    read_words(&a, row, 1);
    write_words(slots + in->target, kLanes, &a);
  } else if (in->op == kStore) {
    read_source(&a, slots, in, 0);
    write_words(row, 1, &a);
  } else if (in->op == kLoadBit) {
    slots[in->target] = row[bit / 32] >> bit % 32 & 1;
  } else {
    row[bit / 32] = (row[bit / 32] & ~(1U << bit % 32)) | slots[in->source[0]] << bit % 32;
  }
}

// A mask is 0 or 1.
DEVICE void masked(GLOBAL Word* slots, GLOBAL const struct Instruction* in) {
  struct Element a;
  if (in->op == kSelect) {
    read_source(&a, slots, in, 2 - slots[in->source[0]]);
    write_words(slots + in->target, kLanes, &a);
  } else if (in->op == kIsZero) {
    read_source(&a, slots, in, 0);
    Word any = 0;
    UNROLLED for (int j = 0; j < kRowElement; ++j) any |= a.at[j];
    slots[in->target] = any == 0 ? 1 : 0;
  } else {
    const Word first = in->arity > 0 ? slots[in->source[0]] : 0;
    const Word second = in->arity > 1 ? slots[in->source[1]] : 0;
    slots[in->target] = in->value >> (2 * second + first) & 1;
  }
}

DEVICE void run_program(Word block, GLOBAL Word* staging, GLOBAL Word* scratch, const struct Launch* launch) {
  const Word thread = this_thread(kThreads);
  GLOBAL Word* slots = scratch + block * launch->scratch_stride + thread;
  struct Cursor at = launch->start;
  Word done = 0;
  do {
    GLOBAL const struct Instruction* in = (GLOBAL const struct Instruction*)staging + at.next;
    const Word op = in->op;
    if (op == kCombine) {
      combine(slots, in);
    } else if (op == kComplexProduct && in->arity == 2) {
      complex_square(slots, in);
    } else if (op == kComplexProduct) {
      complex_product(slots, in);
    } else if (op == kWideProduct || op == kSquare || op == kSign) {
      products(slots, in);
    } else if (op < kSum) {
      transfer(staging + (in->rows + (block * kLanes + thread) * in->stride), slots, in, at.iteration[0]);
    } else if (op < kLoop) {
      masked(slots, in);
    }
    done += in->phases;
    advance_or_skip(&at, in);
  } while (done < launch->phases);
  if (thread == 0) staging[launch->receipts + block] += done;
}

#endif
