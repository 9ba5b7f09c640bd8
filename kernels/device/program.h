// Programs as a device reads them. The host includes this too, so that both follow loops in the same way.
//
// Everything in this folder is in the subset that OpenCL C 1.2 and C++ share. A shim defines Word (32 bits),
// DEVICE, GLOBAL and LOCAL, and for kernels also Long, Pair, Quad, UNROLLED, ROLLED, BARRIER, this_thread and
// the gates of bitslice/generator/emit.cpp.
#ifndef PAIRSLICE_KERNELS_DEVICE_PROGRAM_H
#define PAIRSLICE_KERNELS_DEVICE_PROGRAM_H

enum { kLanes = 32 };  // of a block

// These are the operations of core::Op, which describes them. kLoad also fetches constants. In a prime field,
// kSum does every sum, and no value is wide.
enum Op {
  kLoad,
  kStore,
  kLoadBit,
  kStoreBit,
  kSum,
  kMultiply,
  kFrobenius,
  kRoot,
  kSelect,
  kIsZero,
  kCoefficient,
  kSign,
  kAddMonomial,
  kLogic,
  kSquare,
  kComplexProduct,
  kLoop,
  kEnd
};

// As core::Instruction, but a slot is its offset in the block's scratch, and both ends of a loop carry its
// count and length. Offsets count words. kernels/device/vertical_shape.h has what differs for its kernels.
struct Instruction {
  Word op;
  Word phases;  // the barriers that it takes
  Word arity;
  Word target;
  Word source[6];
  Word value;
  Word step;
  // Lane i stores to the row at rows + i * stride in the staging buffer. For a load, the word there is the
  // offset of its row, which an earlier launch may have left, and kLoad's `value` is the element's in that.
  Word rows, stride;
  Word second;
  Word results;  // the elements that it writes
};

// A place in a running program. The innermost loop comes first, so no index depends on the depth and the
// counters stay in registers.
struct Cursor {
  Word next;
  Word iteration[4];
};

// A kernel's argument. It runs `phases` phases from `start`, at least one, and stops between two
// instructions, where all state is in scratch.
struct Launch {
  struct Cursor start;
  Word phases;
  Word receipts;  // in the staging buffer: each block adds the phases that it ran to its own
  Word scratch_stride;
  Word code;         // where the instructions start in the staging buffer
  Word local_quads;  // what a vertical kernel's slots take of local memory
};

// Moves past `in`, the instruction at the cursor.
DEVICE void advance(struct Cursor* at, GLOBAL const struct Instruction* in) {
  at->next += 1;
  if (in->op < kLoop) return;
  if (in->op == kLoop && in->value == 0) {
    at->next += in->step;
  } else if (in->op == kLoop) {
    at->iteration[3] = at->iteration[2];
    at->iteration[2] = at->iteration[1];
    at->iteration[1] = at->iteration[0];
    at->iteration[0] = 0;
  } else if (++at->iteration[0] < in->value) {
    at->next -= in->step;
  } else {
    at->iteration[0] = at->iteration[1];
    at->iteration[1] = at->iteration[2];
    at->iteration[2] = at->iteration[3];
  }
}

// This is advance() for a program whose loops may have patterns. Such a loop has its pattern for sources, and
// a count of 1.
DEVICE void advance_or_skip(struct Cursor* at, GLOBAL const struct Instruction* in) {
  const Word outer = at->iteration[0];
  if (in->op == kLoop && in->arity != 0 && (in->source[outer / 32] >> outer % 32 & 1) == 0) {
    at->next += 1 + in->step;
  } else {
    advance(at, in);
  }
}

#endif
