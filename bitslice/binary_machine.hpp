// The primitives of core/ir/instruction.hpp for a bitsliced binary field.
#pragma once

#include "bitslice/slots.hpp"
#include "bitslice/spectra.hpp"
#include "bitslice/transpose.hpp"
#include "bitslice/trinomial.hpp"
#include "core/ir/interpreter.hpp"

namespace pairslice::bitslice {

template <InstructionSet Isa, class Field, class Transform>
class BinaryMachine : public Slots<Isa, Field::kDegree, Transform::kOperandWords> {
 public:
  using Word = typename Isa::Word;
  static constexpr int kCharacteristic = 2;

  static constexpr core::Kernel kernel() {
    return {.field = Field::kId,
            .lanes = kLanes<Isa>,
            .scratch_bytes = scratch_bytes,
            .run = run,
            .instructions = Product::template gates<false>(kLinearGates),
            .gates = Product::template gates<true>(kLinearGates),
            .saturate_logic = saturate_logic<Isa>};
  }

  template <class Rows>
  void load(int target, const Rows& row) {
    Transposer<Isa>::load(slots_[target], kDegree, row, count_);
  }

  template <class Rows>
  void store(const Rows& row, int source) {
    Transposer<Isa>::store(row, count_, slots_[source], kDegree);
  }

  void sum(const core::Instruction& in) {
    const int target = in.target;
    const std::int32_t* const sources = in.source;
    switch (in.arity) {
      case 0: sum_of(slots_[target]); break;
      case 1: copy(target, sources[0]); break;
      case 2: sum_of(slots_[target], slots_[sources[0]], slots_[sources[1]]); break;
      case 3: sum_of(slots_[target], slots_[sources[0]], slots_[sources[1]], slots_[sources[2]]); break;
      default:
        sum_of(slots_[target], slots_[sources[0]], slots_[sources[1]], slots_[sources[2]],
               slots_[sources[3]]);
    }
    if (in.value != 0) slots_[target][0] = ~slots_[target][0];
  }

  void multiply(int target, int a, int b) {
    Linear::reduce(slots_[target], product_.multiply(slots_[a], slots_[b]));
  }

  void spread(std::size_t index, int source) { product_.spread(index, slots_[source]); }
  void tower_product() { product_.multiply_in_tower(); }
  void gather(int target, std::size_t index) { Linear::reduce(slots_[target], product_.gather(index)); }

  void frobenius(int target, int source, std::size_t count) {
    if (count >= 4) {
      Linear::square(spare_, slots_[source]);
      return Linear::square_times(slots_[target], spare_, count - 1);
    }
    for (; count != 0; --count, source = target) {
      Linear::square(spare_, slots_[source]);
      adopt_spare(target);
    }
  }

  void root(int target, int source) {
    Linear::root(spare_, slots_[source]);
    adopt_spare(target);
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
  using Product = Spectra<Isa, Transform>;
  using Linear = Trinomial<Isa, Field>;
  static constexpr std::size_t kDegree = Field::kDegree;
  using Base = Slots<Isa, kDegree, Transform::kOperandWords>;
  using Base::adopt_spare, Base::copy, Base::count_, Base::masks_, Base::slots_, Base::spare_;
  static constexpr core::Gates kLinearGates{kDegree, kDegree, Linear::kSquareGates, Linear::kRootGates,
                                            Linear::kReduceGates};
  static_assert(kDegree <= Transform::kOperandWords);

  static std::size_t scratch_bytes(const core::Code& code) { return Base::bytes(code, Product::kWords); }

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    BinaryMachine machine(code, slice.count, static_cast<Word*>(scratch));
    core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
  }

  BinaryMachine(const core::Code& code, std::size_t count, Word* scratch)
      : Base(code, count, scratch, Product::kWords), product_(Base::work_) {}

  template <class... Terms>
  static void sum_of(Word* out, const Terms*... terms) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kDegree; ++i) out[i] = (Word{} ^ ... ^ terms[i]);
  }

  Product product_;
};

}  // namespace pairslice::bitslice
