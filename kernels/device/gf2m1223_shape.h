// How a block holds GF(2^1223). The host includes this too.
//
// A block shares one slice of 32 lanes: word i of an element holds the coefficient of z^i in each lane.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF2M1223_SHAPE_H
#define PAIRSLICE_KERNELS_DEVICE_GF2M1223_SHAPE_H

#include "kernels/device/program.h"

enum {
  kThreads = 96,
  kBlocksPerUnit = 4,  // at 168 registers a thread, these fill a multiprocessor's 64K

  kDegree = 1223,
  kMiddle = 255,
  kLimb = 39,
  kElement = 32 * kLimb,       // every primitive writes zeros from kDegree on
  kOwn = kElement / kThreads,  // thread t owns the words t + k kThreads
  kRowElement = kLimb + 1,     // an element's words in a row
  kMask = 1,

  // The multiplier's local memory, which the other primitives borrow: 32,604 bytes.
  kLeaves = 81,
  kLeafWords = 2 * kLimb,
  kHalf = kElement / 2,
  kLocalWords = kLeaves * kLeafWords + 3 * kHalf - kLimb,

  kMultiplyPhases = 10
};

DEVICE Word count_phases(Word op, Word value) {
  if (op == kMultiply) return kMultiplyPhases;
  if (op == kFrobenius) return 1 + value;
  return op == kRoot || op == kIsZero ? 2 : 1;
}

#endif
