// How a block of a vertical kernel holds its items. The host includes this too.
//
// Each thread has one item, and threads share nothing. An element is a few quads of four words. Quad j of a
// thread's element is at 32 j + thread in its slot, so that a warp's accesses coalesce. The busiest slots are
// in local memory, and the others in the block's scratch.
#ifndef PAIRSLICE_KERNELS_DEVICE_VERTICAL_SHAPE_H
#define PAIRSLICE_KERNELS_DEVICE_VERTICAL_SHAPE_H

#include "kernels/device/program.h"

enum {
  kThreads = kLanes,
  // This gives each of a multiprocessor's four schedulers two warps. More would leave each less local memory,
  // and spread the slots in scratch over more than the second-level cache.
  kBlocksPerUnit = 8,
  // OpenCL does not tell how much a compute unit has. Eight blocks of this size fit 64 KB.
  kOpenClLocalQuads = 480
};

// Every operand is a sum, given as a list of terms. A term is the offset of a slot in quads, shifted above
// these flags, and so is a target. The first term is a plain slot.
enum {
  kInLocal = 1,
  kNegated = 2,
  kDoubling = 4,  // The term is the total so far, which is how small factors are applied.
  kLastTerm = 8,
  kTermShift = 4
};

// An instruction's first `arity` sources are its lists of terms, as offsets from the start of the code. Those
// from here on are its masks, as offsets in scratch.
enum { kFirstMask = 4 };

// These kernels have no barriers, so phases serve only to measure the length of a launch.
DEVICE Word count_phases(Word op, Word value) { return op == kSquare || op == kFrobenius ? value : 1; }

#endif
