// A thread's slots, and the sums of them that are its operands. A field's Element, add and subtract come
// first.
#ifndef PAIRSLICE_KERNELS_DEVICE_VERTICAL_SLOTS_H
#define PAIRSLICE_KERNELS_DEVICE_VERTICAL_SLOTS_H

#include "kernels/device/vertical_shape.h"

// Each pointer is to the thread's own column.
struct Slots {
  LOCAL Quad* near;
  GLOBAL Quad* far;
  GLOBAL Word* masks;  // A mask is 0 or 1.
  GLOBAL const Word* code;
};

// The last quad may reach past the element.
DEVICE void set_quad(struct Element* a, int j, Quad quad) {
  a->at[j] = quad.x;
  a->at[j + 1] = quad.y;
  if (j + 2 == kRowElement) return;
  a->at[j + 2] = quad.z;
  a->at[j + 3] = quad.w;
}

DEVICE Quad get_quad(const struct Element* a, int j) {
  Quad quad;
  quad.x = a->at[j];
  quad.y = a->at[j + 1];
  quad.z = a->at[(j + 2) % kRowElement];
  quad.w = a->at[(j + 3) % kRowElement];
  return quad;
}

DEVICE void read_near(struct Element* a, LOCAL const Quad* slot) {
  UNROLLED for (int j = 0; j < kRowElement; j += 4) set_quad(a, j, slot[j / 4 * kLanes]);
}

DEVICE void read_far(struct Element* a, GLOBAL const Quad* slot) {
  UNROLLED for (int j = 0; j < kRowElement; j += 4) set_quad(a, j, slot[j / 4 * kLanes]);
}

DEVICE void write_near(LOCAL Quad* slot, const struct Element* a) {
  UNROLLED for (int j = 0; j < kRowElement; j += 4) slot[j / 4 * kLanes] = get_quad(a, j);
}

DEVICE void write_far(GLOBAL Quad* slot, const struct Element* a) {
  UNROLLED for (int j = 0; j < kRowElement; j += 4) slot[j / 4 * kLanes] = get_quad(a, j);
}

DEVICE void read_slot(struct Element* a, const struct Slots* slots, Word term) {
  if ((term & kInLocal) != 0) {
    read_near(a, slots->near + (term >> kTermShift));
  } else {
    read_far(a, slots->far + (term >> kTermShift));
  }
}

DEVICE void write_slot(const struct Slots* slots, Word target, const struct Element* a) {
  if ((target & kInLocal) != 0) {
    write_near(slots->near + (target >> kTermShift), a);
  } else {
    write_far(slots->far + (target >> kTermShift), a);
  }
}

DEVICE void add_term(struct Element* total, const struct Slots* slots, Word term) {
  struct Element other;
  if ((term & kDoubling) != 0) {
    other = *total;
  } else {
    read_slot(&other, slots, term);
  }
  if ((term & kNegated) != 0) {
    subtract(total, &other);
  } else {
    add(total, &other);
  }
}

DEVICE void gather(struct Element* total, const struct Slots* slots, Word list) {
  GLOBAL const Word* next = slots->code + list;
  Word term = *next;
  read_slot(total, slots, term);
  ROLLED while ((term & kLastTerm) == 0) {
    term = *++next;
    add_term(total, slots, term);
  }
}

#endif
