// The primitives that are the same in every field, for one lane.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/ir/kernel.hpp"

namespace pairslice::kernels::scalar {

// An Element is the array of words that a row holds. Wide slots, if any, follow the elements.
template <class Element>
class Lane {
 public:
  using Mask = std::uint64_t;  // all zeros or all ones

  Lane(const core::Code& code, void* scratch)
      : slots_(static_cast<Element*>(scratch)),
        masks_(reinterpret_cast<Mask*>(slots_ + code.element_slots + code.wide_slots)) {}

  static std::size_t scratch_bytes(const core::Code& code) {
    return (code.element_slots + code.wide_slots) * sizeof(Element) + code.mask_slots * sizeof(Mask);
  }

  Mask& mask(int slot) { return masks_[slot]; }

  template <class Rows>
  void load(int target, const Rows& row) {
    std::copy_n(row(0), slots_[target].size(), slots_[target].begin());
  }

  template <class Rows>
  void store(const Rows& row, int source) {
    std::ranges::copy(slots_[source], row(0));
  }

  template <class Rows>
  void load_bit(int target, const Rows& row, std::size_t bit) {
    masks_[target] = -(*row(0) >> bit & 1);
  }

  template <class Rows>
  void store_bit(const Rows& row, std::size_t bit, int source) {
    *row(0) ^= (*row(0) ^ masks_[source]) & Mask{1} << bit;
  }

  void select(int target, int condition, int if_set, int if_clear) {
    slots_[target] = slots_[masks_[condition] != 0 ? if_set : if_clear];
  }

  void is_zero(int target, int source) { masks_[target] = slots_[source] == Element{} ? ~Mask{0} : 0; }

 protected:
  Element* slots_;
  Mask* masks_;
};

}  // namespace pairslice::kernels::scalar
