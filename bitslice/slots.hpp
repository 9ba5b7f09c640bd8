// A bitsliced machine's slots, and the primitives that are the same in every field.
#pragma once

#include "bitslice/isa.hpp"
#include "core/ir/kernel.hpp"

namespace pairslice::bitslice {

// An element has kWords words. The multiplier reads kPadded, so zeros follow that no primitive writes.
template <InstructionSet Isa, std::size_t kWords, std::size_t kPadded>
class Slots {
 public:
  using Word = typename Isa::Word;
  using Mask = Word;

  Mask& mask(int slot) { return masks_[slot]; }

  template <class Rows>
  void load_bit(int target, const Rows& row, std::size_t bit) {
    Word word{};
    for (std::size_t lane = 0; lane < count_; ++lane) word[lane / 64] |= (*row(lane) >> bit & 1) << lane % 64;
    masks_[target] = word;
  }

  template <class Rows>
  void store_bit(const Rows& row, std::size_t bit, int source) {
    for (std::size_t lane = 0; lane < count_; ++lane) {
      const std::uint64_t value = masks_[source][lane / 64] >> lane % 64 & 1;
      *row(lane) = (*row(lane) & ~(std::uint64_t{1} << bit)) | value << bit;
    }
  }

  void select(int target, int condition, int if_set, int if_clear) {
    Word* const out = slots_[target];
    const Word* const a = slots_[if_set];
    const Word* const b = slots_[if_clear];
    const Word chosen = masks_[condition];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kWords; ++i) out[i] = b[i] ^ ((a[i] ^ b[i]) & chosen);
  }

 protected:
  // `work_words` are the machine's own.
  static std::size_t bytes(const core::Code& code, std::size_t work_words) {
    const std::size_t words = (code.element_slots + 1) * kStride + work_words + code.mask_slots;
    return words * sizeof(Word) + code.element_slots * sizeof(Word*);
  }

  Slots(const core::Code& code, std::size_t count, Word* scratch, std::size_t work_words)
      : count_(count),
        spare_(scratch + code.element_slots * kStride),
        work_(spare_ + kStride),
        masks_(work_ + work_words),
        slots_(reinterpret_cast<Word**>(masks_ + code.mask_slots)) {
    for (std::size_t slot = 0; slot <= code.element_slots; ++slot) {
      Word* const element = scratch + slot * kStride;
      for (std::size_t i = kWords; i < kPadded; ++i) element[i] = Word{};
      if (slot < code.element_slots) slots_[slot] = element;
    }
  }

  void copy(int target, int source) {
    if (target != source) __builtin_memcpy(slots_[target], slots_[source], kWords * sizeof(Word));
  }

  // Maps that cannot work in place write to the spare slot, which then trades places with the target.
  void adopt_spare(int target) {
    Word* const old = slots_[target];
    slots_[target] = spare_;
    spare_ = old;
  }

  std::size_t count_;
  Word* spare_;
  Word* work_;
  Word* masks_;
  Word** slots_;

 private:
  // An odd number of cache lines apart, so that the same coefficient of different slots falls in different
  // sets.
  static constexpr std::size_t kLine = core::kScratchAlignment / sizeof(Word);
  static constexpr std::size_t kStride = ((kPadded + kLine - 1) / kLine | 1) * kLine;
};

}  // namespace pairslice::bitslice
