// The primitives of core/instruction.hpp for a bitsliced binary field.
#pragma once

#include "bitslice/toom.hpp"
#include "bitslice/transpose.hpp"
#include "bitslice/trinomial.hpp"
#include "core/interpreter.hpp"

namespace pairslice::bitslice {

template <InstructionSet Isa, class Field, class Circuits>
class BinaryMachine {
 public:
  using Word = typename Isa::Word;
  using Mask = Word;

  static constexpr core::Kernel kernel() {
    return {.field = Field::kId,
            .lanes = kLanes<Isa>,
            .scratch_bytes = scratch_bytes,
            .run = run,
            .multiply_gates = Product::gates(Circuits::kGates) + Linear::kReduceGates,
            .frobenius_gates = Linear::kSquareGates,
            .root_gates = Linear::kRootGates,
            .add_gates = kDegree,
            .saturate_logic = saturate_logic<Isa>};
  }

  Mask& mask(int slot) { return masks_[slot]; }

  template <class Rows>
  void load(int target, const Rows& row) {
    Transposer<Isa>::load(slots_[target], kDegree, row, count_);
  }

  template <class Rows>
  void store(const Rows& row, int source) {
    Transposer<Isa>::store(row, count_, slots_[source], kDegree);
  }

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

  void sum(int target, const std::int32_t* sources, int arity, bool plus_one) {
    switch (arity) {
      case 0: sum_of(slots_[target]); break;
      case 1: copy(target, sources[0]); break;
      case 2: sum_of(slots_[target], slots_[sources[0]], slots_[sources[1]]); break;
      case 3: sum_of(slots_[target], slots_[sources[0]], slots_[sources[1]], slots_[sources[2]]); break;
      default:
        sum_of(slots_[target], slots_[sources[0]], slots_[sources[1]], slots_[sources[2]],
               slots_[sources[3]]);
    }
    if (plus_one) slots_[target][0] = ~slots_[target][0];
  }

  void multiply(int target, int a, int b) {
    Linear::reduce(slots_[target], Product::multiply(slots_[a], slots_[b], product_, spill_));
  }

  void frobenius(int target, int source) {
    Linear::square(spare_, slots_[source]);
    adopt_spare(target);
  }

  void root(int target, int source) {
    Linear::root(spare_, slots_[source]);
    adopt_spare(target);
  }

  void select(int target, int condition, int if_set, int if_clear) {
    Word* const out = slots_[target];
    const Word* const a = slots_[if_set];
    const Word* const b = slots_[if_clear];
    const Word chosen = masks_[condition];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kDegree; ++i) out[i] = b[i] ^ ((a[i] ^ b[i]) & chosen);
  }

  void is_zero(int target, int source) {
    const Word* const a = slots_[source];
    Word any{};
    for (std::size_t i = 0; i < kDegree; ++i) any |= a[i];
    masks_[target] = ~any;
  }

  void coefficient(int target, int source, std::size_t power) { masks_[target] = slots_[source][power]; }

  void add_monomial(int target, int source, int condition, std::size_t power) {
    copy(target, source);
    slots_[target][power] ^= masks_[condition];
  }

 private:
  using Product = Toom4<Isa, typename Circuits::Top, Field::kDegree>;
  using Linear = Trinomial<Isa, Field>;
  static constexpr std::size_t kDegree = Field::kDegree;
  // The multiplier reads whole limbs, so a slot is padded with zeros that no primitive writes.
  static constexpr std::size_t kPadded = Product::kOperandWords;
  // An odd number of cache lines apart, so that the same coefficient of different slots falls in different
  // sets.
  static constexpr std::size_t kLine = core::kScratchAlignment / sizeof(Word);
  static constexpr std::size_t kStride = ((kPadded + kLine - 1) / kLine | 1) * kLine;

  static std::size_t scratch_bytes(const core::Code& code) {
    const std::size_t words =
        (code.element_slots + 1) * kStride + Product::kScratchWords + Circuits::kSpillWords + code.mask_slots;
    return words * sizeof(Word) + code.element_slots * sizeof(Word*);
  }

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    BinaryMachine machine(code, slice.count, static_cast<Word*>(scratch));
    core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
  }

  BinaryMachine(const core::Code& code, std::size_t count, Word* scratch)
      : count_(count),
        spare_(scratch + code.element_slots * kStride),
        product_(spare_ + kStride),
        spill_(product_ + Product::kScratchWords),
        masks_(spill_ + Circuits::kSpillWords),
        slots_(reinterpret_cast<Word**>(masks_ + code.mask_slots)) {
    for (std::size_t slot = 0; slot <= code.element_slots; ++slot) {
      Word* const element = scratch + slot * kStride;
      for (std::size_t i = kDegree; i < kPadded; ++i) element[i] = Word{};
      if (slot < code.element_slots) slots_[slot] = element;
    }
  }

  template <class... Terms>
  static void sum_of(Word* out, const Terms*... terms) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kDegree; ++i) out[i] = (Word{} ^ ... ^ terms[i]);
  }

  void copy(int target, int source) {
    if (target != source) sum_of(slots_[target], slots_[source]);
  }

  // Maps that cannot work in place write to the spare slot, which then trades places with the target.
  void adopt_spare(int target) {
    Word* const old = slots_[target];
    slots_[target] = spare_;
    spare_ = old;
  }

  std::size_t count_;
  Word* spare_;
  Word* product_;
  Word* spill_;
  Word* masks_;
  Word** slots_;
};

}  // namespace pairslice::bitslice
