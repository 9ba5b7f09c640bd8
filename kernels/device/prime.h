// The instructions that are particular to GF(p), in a vertical kernel.
#ifndef PAIRSLICE_KERNELS_DEVICE_PRIME_H
#define PAIRSLICE_KERNELS_DEVICE_PRIME_H

#include "kernels/device/prime_arithmetic.h"
// The arithmetic must come before the slots, which add.
#include "kernels/device/vertical_slots.h"

DEVICE Word is_odd(const struct Element* a) {
  Word integer[kRowElement];
  montgomery_reduce(integer, a->at);
  return integer[0] & 1;
}

DEVICE void compute_complex(struct Element* a, struct Element* b, const struct Slots* slots,
                            GLOBAL const struct Instruction* in) {
  if (in->arity == 2) {
    complex_square(a, b);
  } else {
    struct Element c;
    struct Element d;
    gather(&c, slots, in->source[2]);
    gather(&d, slots, in->source[3]);
    complex_product(a, b, &c, &d);
  }
  write_slot(slots, in->second, b);
}

DEVICE void compute(struct Element* a, struct Element* b, const struct Slots* slots,
                    GLOBAL const struct Instruction* in) {
  if (in->op == kComplexProduct) {
    compute_complex(a, b, slots, in);
  } else if (in->op == kMultiply) {
    multiply(a, b);
  } else if (in->op == kSquare) {
    Word left = in->value;
    ROLLED do square(a);
    while (--left != 0)
      ;
  } else {
    slots->masks[in->target] = is_odd(a);
  }
}

#include "kernels/device/vertical.h"

#endif
