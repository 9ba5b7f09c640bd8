// The primitives of core::Interpreter for GF(p), one item in each 64-bit lane.
#pragma once

#include "core/ir/interpreter.hpp"
#include "kernels/limbs/field.hpp"

namespace pairslice::kernels::limbs {

template <class Radix>
class Machine {
  using F = Field<Radix>;
  using Word = typename F::Word;
  using Limbs = typename F::Limbs;
  using Wide = typename F::Wide;
  static constexpr int kLimbs = F::kLimbs;
  static constexpr int kWords = core::Gfp381::kWords;
  static constexpr std::size_t kLanes = sizeof(Word) / sizeof(std::uint64_t);

 public:
  using Mask = Word;  // each lane all zeros or all ones
  static constexpr int kCharacteristic = core::Gfp381::kCharacteristic;

  static constexpr core::Kernel kernel() {
    return {.field = core::Gfp381::kId, .lanes = kLanes, .scratch_bytes = scratch_bytes, .run = run};
  }

  Mask& mask(int slot) { return masks_[slot]; }

  template <class Rows>
  [[gnu::noinline]] void load(int target, const Rows& row_of) {
    typename F::Row row{};
    for (std::size_t lane = 0; lane < count_; ++lane) {
      const std::uint64_t* const words = row_of(lane);
      PAIRSLICE_UNROLL for (int w = 0; w < kWords; ++w) row.at[w][lane] = words[w];
    }
    F::from_row(elements_[target], row);
  }

  template <class Rows>
  [[gnu::noinline]] void store(const Rows& row_of, int source) {
    typename F::Row row;
    F::to_row(row, elements_[source]);
    for (std::size_t lane = 0; lane < count_; ++lane) {
      std::uint64_t* const words = row_of(lane);
      PAIRSLICE_UNROLL for (int w = 0; w < kWords; ++w) words[w] = row.at[w][lane];
    }
  }

  template <class Rows>
  void load_bit(int target, const Rows& row_of, std::size_t bit) {
    masks_[target] = Mask{};
    for (std::size_t lane = 0; lane < count_; ++lane) masks_[target][lane] = -(*row_of(lane) >> bit & 1);
  }

  template <class Rows>
  void store_bit(const Rows& row_of, std::size_t bit, int source) {
    for (std::size_t lane = 0; lane < count_; ++lane)
      *row_of(lane) ^= (*row_of(lane) ^ masks_[source][lane]) & std::uint64_t{1} << bit;
  }

  [[gnu::noinline]] void constant(int target, std::size_t word) {
    typename F::Row row;
    PAIRSLICE_UNROLL for (int w = 0; w < kWords; ++w) row.at[w] = Word{} + constants_[word + w];
    F::from_row(elements_[target], row);
  }

  void sum(const core::Instruction& in) {
    Limbs& out = elements_[in.target];
    const Limbs& source = elements_[in.source[0]];
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) out.at[j] = source.at[j];
  }

  void select(int target, int condition, int if_set, int if_clear) {
    const Mask m = masks_[condition];
    Limbs& out = elements_[target];
    const Limbs& a = elements_[if_set];
    const Limbs& b = elements_[if_clear];
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) out.at[j] = (a.at[j] & m) | (b.at[j] & ~m);
  }

  [[gnu::noinline]] void is_zero(int target, int source) { masks_[target] = F::is_zero(elements_[source]); }
  [[gnu::noinline]] void sign(int target, int source) { masks_[target] = F::is_odd(elements_[source]); }

  [[gnu::noinline]] void combine(const core::Instruction& in) {
    Limbs t;
    const auto& offset = F::tables().offsets[in.value];
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] = Word{} + offset.at[j];
    for (int k = 0; k < in.arity; ++k) {
      const Limbs& term = elements_[in.source[k]];
      const std::int64_t factor{in.factor[k]};
      const Word size = Word{} + static_cast<std::uint64_t>(factor < 0 ? -factor : factor);
      if (factor == 1) {
        PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] += term.at[j];
      } else if (factor == -1) {
        PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] -= term.at[j];
      } else if (factor > 0) {
        PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] += Radix::times(term.at[j], size);
      } else {
        PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] -= Radix::times(term.at[j], size);
      }
    }
    if (in.step != 0) F::trim(t);
    F::carry(elements_[in.target], t);
  }

  [[gnu::noinline]] void square(int target, int source, std::size_t count) {
    for (; count != 0; --count, source = target) F::square(elements_[target], elements_[source]);
  }

  [[gnu::noinline]] void product(int target, int a, int b) {
    if (a == b) {
      Radix::square(wides_[target], elements_[a]);
    } else {
      Radix::product(wides_[target], elements_[a], elements_[b]);
    }
  }

  [[gnu::noinline]] void complex_product(const core::Instruction& in) {
    const Limbs* const e = elements_;
    const std::int32_t* const s = in.source;
    if (in.arity == 2) {
      F::complex_square(wides_[in.target], wides_[in.second], e[s[0]], e[s[1]]);
    } else {
      F::complex_product(wides_[in.target], wides_[in.second], e[s[0]], e[s[1]], e[s[2]], e[s[3]]);
    }
  }

  [[gnu::noinline]] void wide_sum(const core::Instruction& in) {
    Wide& out = wides_[in.target];
    for (int first = 0; first < 2 * kLimbs; first += kLimbs) {
      Limbs t{};
      add_columns(t, in, first);
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) out.at[first + j] = t.at[j];
    }
  }

  [[gnu::noinline]] void reduce(const core::Instruction& in) {
    const Tables<Radix>& constants = F::tables();
    Limbs t;
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] = constants.low_bias.at[j];
    add_columns(t, in, 0);
    F::divide(t);
    const Limbs& bias = constants.high_bias[in.value];
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] += bias.at[j];
    add_columns(t, in, kLimbs);
    F::carry(elements_[in.target], t);
  }

 private:
  Machine(const core::Code& code, std::size_t count, void* scratch)
      : wides_(static_cast<Wide*>(scratch)),
        elements_(reinterpret_cast<Limbs*>(wides_ + code.wide_slots)),
        masks_(reinterpret_cast<Mask*>(elements_ + code.element_slots)),
        constants_(code.constants),
        count_(count) {}

  static std::size_t scratch_bytes(const core::Code& code) {
    return code.wide_slots * sizeof(Wide) + code.element_slots * sizeof(Limbs) +
           code.mask_slots * sizeof(Mask);
  }

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    Machine machine(code, slice.count, scratch);
    core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
  }

  // Adds kLimbs columns of the instruction's wide sources, with their signs.
  [[gnu::always_inline]] void add_columns(Limbs& t, const core::Instruction& in, int first) const {
    int k = 0;
    for (; k < in.step; ++k) {
      const Word* const columns = wides_[in.source[k]].at + first;
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] += columns[j];
    }
    for (; k < in.arity; ++k) {
      const Word* const columns = wides_[in.source[k]].at + first;
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] -= columns[j];
    }
  }

  Wide* wides_;
  Limbs* elements_;
  Mask* masks_;
  const std::uint64_t* constants_;
  std::size_t count_;
};

}  // namespace pairslice::kernels::limbs
