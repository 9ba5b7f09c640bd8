// The primitives of core::Interpreter for GF(p), one item in each 64-bit lane.
#pragma once

#include "core/ir/interpreter.hpp"
#include "kernels/limbs/field.hpp"
#include "kernels/limbs/horizontal.hpp"
#include "kernels/limbs/rows.hpp"

namespace pairslice::kernels::limbs {

template <class Radix>
class Machine {
  using F = Field<Radix>;
  using Word = typename F::Word;
  using Limbs = typename F::Limbs;
  using Wide = typename F::Wide;
  static constexpr int kLimbs = F::kLimbs;
  static constexpr int kWords = F::kWords;
  static constexpr std::size_t kLanes = sizeof(Word) / sizeof(std::uint64_t);

 public:
  using Mask = Word;  // each lane all zeros or all ones
  static constexpr int kCharacteristic = core::kLargePrime;

  template <core::FieldId kField>
  static consteval core::Kernel kernel() {
    static_assert(Radix::holds(core::prime::field_of(kField).limits));
    core::Kernel made{
        .field = kField, .lanes = kLanes, .scratch_bytes = scratch_bytes, .run = run_in<kField>};
    // Two lanes would not pay for the transpositions.
    if constexpr (kLanes > 2) {
      const int spare = kLimbs * Radix::kBits - core::prime::field_of(kField).bits;
      const double radix = std::max(1 << std::min(spare, 24), core::prime::field_of(kField).limits.radix);
      made.horizontal = {radix, HorizontalMachine<Radix>::kSlotBytes, run_horizontally<kField>};
    }
    return made;
  }

  Mask& mask(int slot) { return masks_[slot]; }

  template <class Rows>
  [[gnu::noinline]] void load(int target, const Rows& row_of) {
    static constexpr std::uint64_t kZeros[kWords] = {};
    const std::uint64_t* rows[kLanes];
    PAIRSLICE_UNROLL for (std::size_t lane = 0; lane < kLanes; ++lane) rows[lane] =
        lane < count_ ? row_of(lane) : kZeros;
    typename F::Row row;
    Transposer<Radix>::read(row, rows);
    field_.from_row(elements_[target], row);
  }

  template <class Rows>
  [[gnu::noinline]] void store(const Rows& row_of, int source) {
    typename F::Row row;
    field_.to_row(row, elements_[source]);
    std::uint64_t unused[kWords];
    std::uint64_t* rows[kLanes];
    PAIRSLICE_UNROLL for (std::size_t lane = 0; lane < kLanes; ++lane) rows[lane] =
        lane < count_ ? row_of(lane) : unused;
    Transposer<Radix>::write(rows, row);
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
    field_.from_row(elements_[target], row);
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

  [[gnu::noinline]] void is_zero(int target, int source) {
    masks_[target] = field_.is_zero(elements_[source]);
  }
  [[gnu::noinline]] void sign(int target, int source) { masks_[target] = field_.is_odd(elements_[source]); }

  [[gnu::noinline]] void combine(const core::Instruction& in) {
    Limbs t;
    if (in.value == 0 && in.arity == 2 && in.factor[0] == 1 &&
        in.factor[1] == 1) {  // Most sums are Karatsuba's a + b.
      const Limbs& a = elements_[in.source[0]];
      const Limbs& b = elements_[in.source[1]];
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] = a.at[j] + b.at[j];
    } else {
      const auto& offset = field_.tables().offsets[in.value];
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] = Word{} + offset.at[j];
      add_elements(t, in, 0);
      if (in.trims) field_.trim(t);
    }
    F::carry(elements_[in.target], t);
  }

  [[gnu::noinline]] void square(int target, int source, std::size_t count) {
    for (; count != 0; --count, source = target) field_.square(elements_[target], elements_[source]);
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
      Radix::complex_square(wides_[in.target], wides_[in.second], e[s[0]], e[s[1]]);
    } else {
      Radix::complex_product(wides_[in.target], wides_[in.second], e[s[0]], e[s[1]], e[s[2]], e[s[3]]);
    }
  }

  [[gnu::noinline]] void wide_sum(const core::Instruction& in) {
    constexpr int kCount = Radix::kHoldsWide ? 2 * kLimbs : kLimbs;
    Wide& out = wides_[in.target];
    PAIRSLICE_UNROLL for (int first = 0; first < 2 * kLimbs; first += kCount) {
      Words<Word, kCount> t;
      const Word* const start = wides_[in.source[0]].at + first;
      const bool plain = in.factor[0] == 1;
      PAIRSLICE_UNROLL for (int j = 0; j < kCount; ++j) t.at[j] = plain ? start[j] : Word{};
      add_columns(t, in, plain ? 1 : 0, in.arity, first);
      PAIRSLICE_UNROLL for (int j = 0; j < kCount; ++j) out.at[first + j] = t.at[j];
    }
  }

  [[gnu::noinline]] void reduce(const core::Instruction& in) {
    const Tables<Radix>& constants = field_.tables();
    const auto& offset = constants.offsets[in.value];
    Limbs t;
    if constexpr (Radix::kHoldsWide) {
      Wide all;
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
        all.at[j] = constants.low_bias.at[j];
        all.at[kLimbs + j] = Word{} + offset.at[j];
      }
      add_columns(all, in, 0, in.step, 0);
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] = all.at[j];
      all.at[kLimbs] -= constants.borrowed;
      field_.divide(t);
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] += all.at[kLimbs + j];
    } else {
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] = constants.low_bias.at[j];
      add_columns(t, in, 0, in.step, 0);
      field_.divide(t);
      t.at[0] -= constants.borrowed;
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) Radix::add(t.at[j], Word{} + offset.at[j]);
      add_columns(t, in, 0, in.step, kLimbs);
    }
    add_elements(t, in, in.step);
    if (in.trims) field_.trim(t);
    F::carry(elements_[in.target], t);
  }

 private:
  Machine(const Tables<Radix>& tables, const core::Code& code, std::size_t count, void* scratch)
      : field_(tables),
        wides_(static_cast<Wide*>(scratch)),
        elements_(reinterpret_cast<Limbs*>(wides_ + code.wide_slots)),
        masks_(reinterpret_cast<Mask*>(elements_ + code.element_slots)),
        constants_(code.constants),
        count_(count) {}

  static std::size_t scratch_bytes(const core::Code& code) {
    return code.wide_slots * sizeof(Wide) + code.element_slots * sizeof(Limbs) +
           code.mask_slots * sizeof(Mask);
  }

  template <core::FieldId kField>
  static const Tables<Radix>& tables_of() {
    static constexpr Tables<Radix> kTables = Tables<Radix>::make(core::prime::field_of(kField));
    // Hidden from the compiler, which would build each constant in a register instead of reading it.
    const Tables<Radix>* tables = &kTables;
    asm("" : "+r"(tables));
    return *tables;
  }

  template <class Work>
  static void in_mode_of_radix(const Work& work) {
    if constexpr (requires { Radix::in_own_mode(work); }) {
      Radix::in_own_mode(work);
    } else {
      work();
    }
  }

  template <core::FieldId kField>
  static void run_in(const core::Code& code, const core::Slice& slice, void* scratch) {
    Machine machine(tables_of<kField>(), code, slice.count, scratch);
    in_mode_of_radix(
        [&] { core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size); });
  }

  template <core::FieldId kField>
  static void run_horizontally(const core::HorizontalCode& code, const core::Slice& slice, void* scratch) {
    HorizontalMachine<Radix> machine(tables_of<kField>(), code, slice, scratch);
    in_mode_of_radix([&] { machine.run(); });
  }

  // Adds kCount columns, from `first` on, of the instruction's sources `begin` to `end`, with their factors.
  template <int kCount>
  [[gnu::always_inline]] void add_columns(Words<Word, kCount>& t, const core::Instruction& in, int begin,
                                          int end, int first) const {
    for (int k = begin; k < end; ++k) {
      const Word* const columns = wides_[in.source[k]].at + first;
      if (in.factor[k] == 1) {
        PAIRSLICE_UNROLL for (int j = 0; j < kCount; ++j) Radix::add(t.at[j], columns[j]);
      } else if (in.factor[k] == -1) {
        PAIRSLICE_UNROLL for (int j = 0; j < kCount; ++j) Radix::subtract(t.at[j], columns[j]);
      } else {
        Radix::add_times(t, columns, in.factor[k]);
      }
    }
  }

  // Adds the elements among the instruction's sources, which start at `first`.
  [[gnu::always_inline]] void add_elements(Limbs& t, const core::Instruction& in, int first) const {
    for (int k = first; k < in.arity; ++k) {
      const Limbs& term = elements_[in.source[k]];
      const std::int64_t factor{in.factor[k]};
      if (factor == 1) {
        PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) Radix::add(t.at[j], term.at[j]);
      } else if (factor == -1) {
        PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) Radix::subtract(t.at[j], term.at[j]);
      } else if constexpr (!requires { Radix::times(Word{}, Word{}); }) {
        Radix::add_times(t, term.at, in.factor[k]);
      } else if (factor > 0) {
        const Word size = Word{} + static_cast<std::uint64_t>(factor);
        PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) Radix::add(t.at[j], Radix::times(term.at[j], size));
      } else {
        const Word size = Word{} + static_cast<std::uint64_t>(-factor);
        PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j)
            Radix::subtract(t.at[j], Radix::times(term.at[j], size));
      }
    }
  }

  F field_;
  Wide* wides_;
  Limbs* elements_;
  Mask* masks_;
  const std::uint64_t* constants_;
  std::size_t count_;
};

// Makes a kernel for every prime field, on the radix that RadixFor gives for that field.
template <template <class, core::FieldId> class RadixFor, class Isa>
struct EveryField {
  template <core::FieldId kField>
  struct Make {
    static consteval core::Kernel kernel() {
      return Machine<RadixFor<Isa, kField>>::template kernel<kField>();
    }
  };

  static consteval core::PrimeKernels kernels() { return core::prime::make_kernels<Make>(); }
};

}  // namespace pairslice::kernels::limbs
