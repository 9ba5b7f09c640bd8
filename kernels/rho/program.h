// A step of the rho walk is a list of actions on slots. A slot holds one element for each lane of a slice,
// and then the lanes' masks.
//
// This folder's .h files are in the language of kernels/device, and serve the CPU too.
#ifndef PAIRSLICE_KERNELS_RHO_PROGRAM_H
#define PAIRSLICE_KERNELS_RHO_PROGRAM_H

// A factor is an element in the form that the multiplier takes. In a polynomial basis, the two are the same.
enum Verb {
  kToFactor,       // target = a, as a factor
  kProduct,        // target = a b, of two factors; it may be one of them
  kFactorProduct,  // the same, as a factor
  kToNormal,       // target = a, in the normal basis
  kWeigh,          // target's masks, from the weight of a, which is in the normal basis; `value` is the limit
  kJump,           // target = a + σ^j(a), by b's masks; with `value`, it is not zero in stopped lanes
  kPower,          // target = σ^value(a), for 0 < value < m
  // With λ² in target, λ in a, x in b, y in b + 1 and x + x' in c: x3 = λ² + λ + c, with its first `value`
  // coefficients inverted. Then target = x + x3, x = x3 and y += x3; or in a stopped lane, target = 0.
  kChord,
  kAdd  // target = a + b
};

struct Action {
  unsigned verb;
  unsigned target, a, b, c;
  unsigned value;
};

// The masks are the three bits of j - 3, and whether the lane moves. It stops at a weight up to the limit,
// and at the full weight of x = 1. So x + σ^j(x) is zero in stopped lanes alone.
enum { kLeastJump = 3, kMoving = 3, kMasks = 4 };

// The start of a device's staging buffer. For a bitsliced kernel, the actions follow it.
struct Schedule {
  unsigned actions;
  unsigned columns;  // the threads that have lanes
  unsigned points;   // the first so many slots of a block lie in the staging buffer, and the rest in scratch
  unsigned first;    // where block 0 has them, in words
  // A kernel without actions needs these: the slices to move, the limit of the weight, and the curve's a.
  unsigned slices, limit, a;
};

#endif
