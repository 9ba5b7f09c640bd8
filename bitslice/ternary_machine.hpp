// The primitives of core/instruction.hpp for a bitsliced field of characteristic 3.
#pragma once

#include "bitslice/karatsuba.hpp"
#include "bitslice/slots.hpp"
#include "bitslice/transpose.hpp"
#include "bitslice/trit.hpp"
#include "core/interpreter.hpp"

namespace pairslice::bitslice {

template <InstructionSet Isa, class Field, class Circuits, template <class> class LinearMaps>
class TernaryMachine : public Slots<Isa, 2 * Field::kDegree, Circuits::Top::kSize> {
 public:
  using Word = typename Isa::Word;
  static constexpr int kCharacteristic = 3;

  static constexpr core::Kernel kernel() {
    return {.field = Field::kId,
            .lanes = kLanes<Isa>,
            .scratch_bytes = scratch_bytes,
            .run = run,
            .multiply_gates = Circuits::kGates + T::kSumGates * (Maps::product_quotient_additions() +
                                                                 Maps::product_remainder_additions()),
            .frobenius_gates =
                T::kSumGates * (Maps::cube_quotient_additions() + Maps::cube_remainder_additions()),
            .root_gates = T::kSumGates * (Maps::root_quotient_additions() + Maps::root_remainder_additions()),
            .add_gates = T::kSumGates * kDegree,
            .saturate_logic = saturate_logic<Isa>};
  }

  template <class Rows>
  void load(int target, const Rows& row) {
    Transposer<Isa>::template load<2>(slots_[target], kDegree, row, count_);
    Transposer<Isa>::template load<2>(slots_[target] + 1, kDegree, signs_of(row), count_);
  }

  // In a row, zero has no sign.
  template <class Rows>
  void store(const Rows& row, int source) {
    T* const a = trits(source);
    for (std::size_t i = 0; i < kDegree; ++i) a[i].sign &= a[i].nonzero;
    Transposer<Isa>::template store<2>(row, count_, slots_[source], kDegree);
    Transposer<Isa>::template store<2>(signs_of(row), count_, slots_[source] + 1, kDegree);
  }

  void sum(const core::Instruction& in) {
    const T* terms[core::kMaxSources];
    int added = 0;
    for (int i = 0, back = in.arity; i < in.arity; ++i)
      terms[(in.step >> i & 1) != 0 ? --back : added++] = trits(in.source[i]);
    T* const out = trits(in.target);
    switch (in.arity) {
      case 0: __builtin_memset(out, 0, kDegree * sizeof(T)); break;
      case 1: sum_of<1>(out, terms, added); break;
      case 2: sum_of<2>(out, terms, added); break;
      case 3: sum_of<3>(out, terms, added); break;
      default: sum_of<4>(out, terms, added);
    }
    if (in.value != 0) out[0] = out[0] + T{~Word{}, in.value == 2 ? ~Word{} : Word{}};
  }

  void multiply(int target, int a, int b) {
    Product::multiply(work_, slots_[a], slots_[b], work_ + 2 * kPadded, work_ + kSpill);
    const T* const product = reinterpret_cast<const T*>(work_);
    Maps::product_quotient(quotient(), product);
    Maps::product_remainder(trits(target), product, quotient());
  }

  void frobenius(int target, int source, std::size_t count) {
    for (; count != 0; --count, source = target) {
      Maps::cube_quotient(quotient(), trits(source));
      Maps::cube_remainder(reinterpret_cast<T*>(spare_), trits(source), quotient());
      adopt_spare(target);
    }
  }

  void root(int target, int source) {
    Maps::root_quotient(quotient(), trits(source));
    Maps::root_remainder(reinterpret_cast<T*>(spare_), trits(source), quotient());
    adopt_spare(target);
  }

  void is_zero(int target, int source) {
    const T* const a = trits(source);
    Word any{};
    for (std::size_t i = 0; i < kDegree; ++i) any |= a[i].nonzero;
    masks_[target] = ~any;
  }

  void sign(int target, int source) {
    const T* const a = trits(source);
    Word lowest{};
    for (std::size_t i = kDegree; i-- > 0;) lowest ^= (lowest ^ a[i].sign) & a[i].nonzero;
    masks_[target] = lowest;
  }

  void add_monomial(int target, int source, int condition, std::size_t power) {
    copy(target, source);
    trits(target)[power] = trits(target)[power] + T{masks_[condition], Word{}};
  }

 private:
  using T = Trit<Isa>;
  using Maps = LinearMaps<T>;
  using Product = Karatsuba<typename Circuits::Top>;
  static constexpr std::size_t kDegree = Field::kDegree;
  static constexpr std::size_t kPadded = Circuits::Top::kSize;
  using Base = Slots<Isa, 2 * kDegree, kPadded>;
  using Base::adopt_spare, Base::copy, Base::count_, Base::masks_, Base::slots_, Base::spare_, Base::work_;

  // The work area is a product, the multiplier's scratch, and its spills. A quotient borrows the scratch.
  static constexpr std::size_t kSpill = 2 * kPadded + Product::scratch_words();
  static constexpr std::size_t kWorkWords = kSpill + Circuits::kSpillWords;
  static_assert(2 * kDegree <= kPadded && kPadded <= Product::scratch_words());

  static std::size_t scratch_bytes(const core::Code& code) { return Base::bytes(code, kWorkWords); }

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    TernaryMachine machine(code, slice.count, static_cast<Word*>(scratch));
    core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
  }

  TernaryMachine(const core::Code& code, std::size_t count, Word* scratch)
      : Base(code, count, scratch, kWorkWords) {}

  T* trits(int slot) { return reinterpret_cast<T*>(slots_[slot]); }
  T* quotient() { return reinterpret_cast<T*>(work_ + 2 * kPadded); }

  template <class Rows>
  static auto signs_of(const Rows& row) {
    return [&row](std::size_t lane) { return row(lane) + Field::kPlaneWords; };
  }

  // The first `added` terms, minus the others.
  template <int kArity, int kAdded = kArity>
  static void sum_of(T* out, const T* const* terms, int added) {
    if constexpr (kAdded > 0) {
      if (added != kAdded) return sum_of<kArity, kAdded - 1>(out, terms, added);
    }
    const T* from[kArity];
    for (int k = 0; k < kArity; ++k) from[k] = terms[k];
#pragma GCC unroll 2
    for (std::size_t i = 0; i < kDegree; ++i) {
      T total = kAdded > 0 ? from[0][i] : -from[0][i];
#pragma GCC unroll 4
      for (int k = 1; k < kArity; ++k) total = k < kAdded ? total + from[k][i] : total - from[k][i];
      out[i] = total;
    }
  }
};

}  // namespace pairslice::bitslice
