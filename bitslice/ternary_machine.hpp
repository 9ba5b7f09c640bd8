// The primitives of core/ir/instruction.hpp for a bitsliced field of characteristic 3.
#pragma once

#include "bitslice/slots.hpp"
#include "bitslice/spectra.hpp"
#include "bitslice/transpose.hpp"
#include "bitslice/trit.hpp"
#include "core/ir/interpreter.hpp"

namespace pairslice::bitslice {

template <InstructionSet Isa, class Field, class Transform, template <class> class LinearMaps>
class TernaryMachine : public Slots<Isa, 2 * Field::kDegree, Transform::kOperandWords> {
 public:
  using Word = typename Isa::Word;
  static constexpr int kCharacteristic = 3;

  static constexpr core::Kernel kernel() {
    return {.field = Field::kId,
            .lanes = kLanes<Isa>,
            .scratch_bytes = scratch_bytes,
            .run = run,
            .instructions = Product::template gates<false>(linear_gates(kHasTernary<Isa> ? 3 : 6)),
            .gates = Product::template gates<true>(linear_gates(6)),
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
    const T* terms[core::kMaxSummands];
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

  void multiply(int target, int a, int b) { reduce(target, product_.multiply(slots_[a], slots_[b])); }

  void spread(std::size_t index, int source) { product_.spread(index, slots_[source]); }
  void tower_product() { product_.multiply_in_tower(); }
  void gather(int target, std::size_t index) { reduce(target, product_.gather(index)); }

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
  using Product = Spectra<Isa, Transform>;
  static constexpr std::size_t kDegree = Field::kDegree;
  using Base = Slots<Isa, 2 * kDegree, Transform::kOperandWords>;
  using Base::adopt_spare, Base::copy, Base::count_, Base::masks_, Base::slots_, Base::spare_;
  // A quotient borrows the transform's work area.
  static_assert(2 * kDegree <= Transform::kOperandWords && 2 * kDegree <= Transform::kWorkWords);

  static constexpr core::Gates linear_gates(std::size_t sum) {
    return {2 * kDegree, sum * kDegree,
            sum * (Maps::cube_quotient_additions() + Maps::cube_remainder_additions()),
            sum * (Maps::root_quotient_additions() + Maps::root_remainder_additions()),
            sum * (Maps::product_quotient_additions() + Maps::product_remainder_additions())};
  }

  static std::size_t scratch_bytes(const core::Code& code) { return Base::bytes(code, Product::kWords); }

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    TernaryMachine machine(code, slice.count, static_cast<Word*>(scratch));
    core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
  }

  TernaryMachine(const core::Code& code, std::size_t count, Word* scratch)
      : Base(code, count, scratch, Product::kWords), product_(Base::work_) {}

  T* trits(int slot) { return reinterpret_cast<T*>(slots_[slot]); }
  T* quotient() { return reinterpret_cast<T*>(product_.work()); }

  void reduce(int target, const Word* product) {
    Maps::product_quotient(quotient(), reinterpret_cast<const T*>(product));
    Maps::product_remainder(trits(target), reinterpret_cast<const T*>(product), quotient());
  }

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

  Product product_;
};

}  // namespace pairslice::bitslice
