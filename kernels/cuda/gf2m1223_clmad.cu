// The vertical kernel for GF(2^1223).
#include "kernels/cuda/shim.cuh"
// The shim must be included first,
#include "kernels/cuda/gf2m1223_clmad.cuh"
// and the arithmetic before the slots, which add.
#include "kernels/device/vertical_slots.h"

// Registers have no index, so each word is compared with the one that holds the coefficient.
DEVICE void single_coefficient(Element* a, Word* masks, const Instruction* in) {
  const bool adds = in->op == kAddMonomial;
  const Word power = in->value;
  const Word monomial = adds ? masks[in->source[kFirstMask]] << power % 32 : 0;
  Word found = 0;
  UNROLLED for (Word j = 0; j < kRowElement; ++j) {
    const Word here = j == power / 32 ? ~0U : 0;
    found |= a->at[j] & here;
    a->at[j] ^= monomial & here;
  }
  if (!adds) masks[in->target] = found >> power % 32 & 1;
}

DEVICE void compute(Element* a, const Element* b, const Slots* slots, const Instruction* in) {
  if (in->op == kMultiply) {
    multiply(a, b);
  } else if (in->op == kFrobenius) {
    Word left = in->value;
    ROLLED do square(a);
    while (--left != 0)
      ;
  } else if (in->op == kRoot) {
    root(a);
  } else {
    single_coefficient(a, slots->masks, in);
  }
}

#include "kernels/device/vertical.h"

extern "C" __global__ void __launch_bounds__(kThreads, kBlocksPerUnit)
    run_gf2m1223_clmad(Word* staging, Word* scratch, const Launch launch) {
  extern __shared__ Quad local_slots[];
  run_program(blockIdx.x, local_slots, staging, scratch, &launch);
}
