// How a block holds GF(p), for any p. The host includes this too.
//
// Each thread has one item, and threads share nothing. Word j of a thread's element is at 32 j + thread in
// its slot, so that a warp's accesses coalesce. Every value is fully reduced, wide or not.
#ifndef PAIRSLICE_KERNELS_DEVICE_PRIME_SHAPE_H
#define PAIRSLICE_KERNELS_DEVICE_PRIME_SHAPE_H

#include "kernels/device/program.h"

enum { kThreads = kLanes, kBlocksPerUnit = 12 };

// These fields have no barriers, so phases serve only to measure the length of a launch.
DEVICE Word count_phases(Word op, Word value) { return op == kSquare ? value : 1; }

#endif
