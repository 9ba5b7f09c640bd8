// How a block holds GF(3^509). The host includes this too.
//
// A block shares one slice of 32 lanes. Pair i of an element holds the coefficient of z^i in each lane, as
// the two planes of bitslice/trit.hpp.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF3M509_SHAPE_H
#define PAIRSLICE_KERNELS_DEVICE_GF3M509_SHAPE_H

#include "kernels/device/program.h"

enum {
  kThreads = 96,
  kBlocksPerUnit = 4,

  kDegree = 509,
  kPadded = 512,  // every primitive writes zeros from kDegree on
  kElement = 2 * kPadded,
  kOwn = (kPadded + kThreads - 1) / kThreads,  // thread t owns the coefficients t + k kThreads
  kRowElement = kElement / 32,                 // an element's words in a row
  kMask = 1,

  // The multiplier's local memory, which the other primitives borrow: 29,576 bytes.
  kLimb = 16,
  kLeaves = 81,
  kLeafPairs = 2 * kLimb + 1,
  kProduct = kLeaves * kLeafPairs,
  kLocalWords = 2 * (kProduct + 2 * kPadded),

  kMultiplyPhases = 12
};

DEVICE Word count_phases(Word op, Word value) {
  if (op == kMultiply) return kMultiplyPhases;
  if (op == kFrobenius) return 2 + 2 * value;
  if (op == kRoot) return 4;
  return op == kIsZero || op == kSign ? 2 : 1;
}

#endif
