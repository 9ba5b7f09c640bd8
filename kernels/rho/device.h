// The actions of kernels/rho/program.h on a device, after a degree's circuits. Each thread owns a column of
// 32 lanes in every slot of its block, so there is no barrier, and a warp's accesses are contiguous.
#ifndef PAIRSLICE_KERNELS_RHO_DEVICE_H
#define PAIRSLICE_KERNELS_RHO_DEVICE_H

#include "kernels/device/program.h"
#include "kernels/rho/program.h"
#include "kernels/rho/shape.h"

#define BY_FOURS _Pragma("unroll 4")
#include "kernels/rho/linear.h"

DEVICE void gather_factor(Word* factor, GLOBAL const Word* a, Word limbs) {
  UNROLLED for (int i = 0; i < kLeaf; ++i) factor[i] = 0;
  ROLLED for (; limbs != 0; limbs >>= 1, a += kLeaf * kPitch) {
    if ((limbs & 1) == 0) continue;
    UNROLLED for (int i = 0; i < kLeaf; ++i) factor[i] ^= a[i * kPitch];
  }
}

// Sums of limbs are formed as they are loaded, which costs less traffic than keeping them.
DEVICE void multiply(GLOBAL Word* work, GLOBAL const Word* a, GLOBAL const Word* b) {
  ROLLED for (Word k = 0; k < kProducts; ++k) {
    Word left[kLeaf];
    Word right[kLeaf];
    gather_factor(left, a, factor_limbs(k));
    gather_factor(right, b, factor_limbs(k));
    leaf_circuit(work + product_place(k) * (2 * kLeaf * kPitch), left, right);
  }
  ROLLED for (int i = 0; i < kLeaf * kPitch; i += kPitch)
      combine_circuit(work + i, work + (2 * kMaskOffset + i));
}

DEVICE GLOBAL Word* slot(GLOBAL Word* points, GLOBAL Word* others, Word count, Word index) {
  return index < count ? points + index * kSlotWords : others + (index - count) * kSlotWords;
}

// `launch` has the number of steps as its phases. Each column adds them to its receipt.
DEVICE void walk(Word block, GLOBAL Word* staging, GLOBAL Word* scratch, const struct Launch* launch) {
  GLOBAL const struct Schedule* schedule = (GLOBAL const struct Schedule*)staging;
  const Word thread = this_thread(kPitch);
  if (block * kPitch + thread >= schedule->columns) return;
  const Word count = schedule->points;
  GLOBAL Word* points = staging + ((Long)block * count * kSlotWords + schedule->first + thread);
  GLOBAL Word* work = scratch + ((Long)block * launch->scratch_stride + thread);
  GLOBAL Word* others = work + kWorkWords;
  ROLLED for (Word step = 0; step < launch->phases; ++step) {
    ROLLED for (Word next = 0; next < schedule->actions; ++next) {
      GLOBAL const struct Action* action = (GLOBAL const struct Action*)(schedule + 1) + next;
      const Word verb = action->verb;
      const Word value = action->value;
      GLOBAL Word* out = slot(points, others, count, action->target);
      GLOBAL const Word* a = slot(points, others, count, action->a);
      GLOBAL Word* b = slot(points, others, count, action->b);
      if (verb == kToFactor) {
        to_factor_circuit(out, a);
      } else if (verb <= kFactorProduct) {
        multiply(work, a, b);
        if (verb == kProduct) {
          reduce_circuit(out, work);
        } else {
          reduce_to_factor_circuit(out, work);
        }
      } else if (verb <= kWeigh) {
        weigh(out + kMaskOffset, a, value);
      } else if (verb == kJump) {
        jump(out, a, b + kMaskOffset);
        if (value != 0) fill_stopped(out, b + kMaskOffset);
      } else if (verb == kPower) {
        turn(out, a, (int)value);
      } else if (verb == kChord) {
        chord(out, a, b, b + kSlotWords, slot(points, others, count, action->c), (int)value);
      } else {
        add(out, a, b);
      }
    }
    staging[launch->receipts + block * kPitch + thread] += 1;
  }
}

#endif
