// Runs a program's horizontal form on one item. Sums work along the limbs of an element. For a product, the
// elements are transposed into lanes, where the vertical form's arithmetic serves.
#pragma once

#include <utility>

#include "core/ir/interpreter.hpp"
#include "kernels/limbs/field.hpp"
#include "kernels/limbs/rows.hpp"

namespace pairslice::kernels::limbs {

template <class Radix>
class HorizontalMachine {
  using F = Field<Radix>;
  using Word = typename F::Word;
  using Limbs = typename F::Limbs;
  using Op = core::Op;
  static constexpr int kLimbs = F::kLimbs;
  static constexpr int kLanes = sizeof(Word) / sizeof(std::uint64_t);
  static constexpr int kVectors = (kLimbs + kLanes - 1) / kLanes;
  using Slot = Words<Word, kVectors>;

  // Dataflow lets a limb sum this many carried ones.
  static_assert(Radix::kBias >> Radix::kBits >= 1750 + 8);

 public:
  static constexpr std::size_t kSlotBytes = sizeof(Slot);

  HorizontalMachine(const Tables<Radix>& tables, const core::HorizontalCode& code, const core::Slice& slice,
                    void* scratch)
      : field_(tables), code_(code), slice_(slice), slots_(static_cast<Slot*>(scratch)) {}

  void run() {
    slots_[core::kZeroSlot] = {};
    for (item_ = slice_.first; item_ < slice_.first + slice_.count; ++item_)
      run(code_.steps, code_.steps + code_.size, 0);
  }

 private:
  void run(const core::HorizontalStep* at, const core::HorizontalStep* end, std::size_t iteration) {
    for (; at != end; ++at) {
      const core::Instruction& in = at->instruction;
      if (in.op == Op::kProduct) {
        multiply(*at);
      } else if (in.op == Op::kCombine) {
        add(*at);
      } else if (in.op == Op::kLoop) {
        const std::size_t count = core::iterations_of<HorizontalMachine>(in, iteration, slice_);
        for (std::size_t i = 0; i < count; ++i) run(at + 1, at + in.step, i);
        at += in.step;
      } else {
        execute(*at, iteration);
      }
    }
  }

  void execute(const core::HorizontalStep& step, std::size_t iteration) {
    const core::Instruction& in = step.instruction;
    const auto value = static_cast<std::size_t>(in.value);
    const auto mask = [&](int source) { return slots_[in.source[source]].at[0]; };
    switch (in.op) {
      case Op::kSquare:
      case Op::kReduce: return square(step, in.op == Op::kSquare ? value : 0);
      case Op::kLoad:
      case Op::kConstant: return load(step);
      case Op::kStore: return store(step);
      case Op::kIsZero:
      case Op::kSign: return test(step);
      case Op::kSelect:
        PAIRSLICE_UNROLL for (int v = 0; v < kVectors; ++v) slots_[in.target].at[v] =
            (slots_[in.source[1]].at[v] & mask(0)) | (slots_[in.source[2]].at[v] & ~mask(0));
        return;
      case Op::kLogic:
        return set_mask(in.target, core::apply_logic<HorizontalMachine>(in, in.arity > 0 ? mask(0) : Word{},
                                                                        in.arity > 1 ? mask(1) : Word{}));
      case Op::kLoadBit: {
        const std::size_t bit = value + static_cast<std::size_t>(in.step) * iteration;
        return set_mask(in.target, Word{} - (input(in.port)[bit / 64] >> bit % 64 & 1));
      }
      default: {
        std::uint64_t& word = output(in.port)[value / 64];
        word ^= (word ^ mask(0)[0]) & std::uint64_t{1} << value % 64;
      }
    }
  }

  [[gnu::always_inline]] void add(const core::HorizontalStep& step) {
    Slot* const slots = slots_;
    const core::Addition* const end = code_.additions + step.first + step.count;
    for (const core::Addition* at = end - step.count; at != end; ++at) {
      const Slot a = slots[at->first];
      const Slot b = slots[at->second];
      Slot& out = slots[at->target];
      if (at->factor == 1) {
        PAIRSLICE_UNROLL for (int v = 0; v < kVectors; ++v) out.at[v] = a.at[v] + b.at[v];
      } else if (at->factor == -1) {
        PAIRSLICE_UNROLL for (int v = 0; v < kVectors; ++v) out.at[v] = a.at[v] - b.at[v];
      } else {
        const Word factor = Word{} + static_cast<std::uint64_t>(at->factor);
        PAIRSLICE_UNROLL for (int v = 0; v < kVectors; ++v) out.at[v] = a.at[v] + b.at[v] * factor;
      }
    }
  }

  [[gnu::noinline]] void multiply(const core::HorizontalStep& step) {
    Limbs a;
    Limbs b;
    gather(a, step, 0);
    gather(b, step, 1);
    typename F::Wide wide;
    Radix::product(wide, a, b);
    field_.reduce_product(a, wide);
    scatter(step, a);
  }

  [[gnu::noinline]] void square(const core::HorizontalStep& step, std::size_t count) {
    Limbs a;
    gather(a, step, 0);
    for (; count != 0; --count) field_.square(a, a);
    scatter(step, a);
  }

  [[gnu::noinline]] void load(const core::HorizontalStep& step) {
    const std::uint64_t* rows[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      const core::LaneWork& work = code_.lanes[step.first + lane];
      rows[lane] = (step.instruction.op == Op::kLoad ? input(work.port) : code_.constants) + work.source[0];
    }
    typename F::Row row;
    Transposer<Radix>::read(row, rows);
    Limbs a;
    field_.from_row(a, row);
    scatter(step, a);
  }

  [[gnu::noinline]] void store(const core::HorizontalStep& step) {
    Limbs a;
    gather(a, step, 0);
    typename F::Row row;
    field_.to_row(row, a);
    for (std::uint32_t lane = 0; lane < step.count; ++lane) {
      const core::LaneWork& work = code_.lanes[step.first + lane];
      for (int w = 0; w < F::kWords; ++w) output(work.port)[work.target + w] = row.at[w][lane];
    }
  }

  [[gnu::noinline]] void test(const core::HorizontalStep& step) {
    Limbs a;
    gather(a, step, 0);
    const Word masks = step.instruction.op == Op::kIsZero ? field_.is_zero(a) : field_.is_odd(a);
    for (std::uint32_t lane = 0; lane < step.count; ++lane)
      set_mask(code_.lanes[step.first + lane].target, Word{} + masks[lane]);
  }

  void set_mask(std::size_t slot, const Word& mask) {
    PAIRSLICE_UNROLL for (int v = 0; v < kVectors; ++v) slots_[slot].at[v] = mask;
  }

  // The words of a slot past its limbs are never used, and so may hold whatever follows an offset.
  [[gnu::noinline]] void gather(Limbs& out, const core::HorizontalStep& step, int side) const {
    const core::LaneWork* const work = code_.lanes + step.first;
    const bool carries = step.preparation[side] != core::Preparation::kNone;
    const auto* const offsets = reinterpret_cast<const std::uint64_t*>(&field_.tables().offsets);
    Limbs t;
    PAIRSLICE_UNROLL for (int v = 0; v < kVectors; ++v) {
      Word square[kLanes];
      PAIRSLICE_UNROLL for (int lane = 0; lane < kLanes; ++lane) square[lane] =
          slots_[work[lane].source[side]].at[v];
      if (carries) {
        PAIRSLICE_UNROLL for (int lane = 0; lane < kLanes; ++lane) {
          Word offset;
          __builtin_memcpy(&offset, offsets + (kLimbs * work[lane].offset[side] + kLanes * v), sizeof offset);
          square[lane] += offset;
        }
      }
      transpose<1>(square);
      PAIRSLICE_UNROLL for (int j = 0; j < kLanes; ++j) {
        if (kLanes * v + j < kLimbs) t.at[kLanes * v + j] = square[j];
      }
    }
    if (step.preparation[side] == core::Preparation::kTrim) field_.trim(t);
    if (carries) return F::carry(out, t);
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) out.at[j] = t.at[j];
  }

  [[gnu::always_inline]] void scatter(const core::HorizontalStep& step, const Limbs& a) {
    const core::LaneWork* const work = code_.lanes + step.first;
    Slot* const slots = slots_;
    PAIRSLICE_UNROLL for (int v = 0; v < kVectors; ++v) {
      Word square[kLanes];
      PAIRSLICE_UNROLL for (int j = 0; j < kLanes; ++j) square[j] =
          kLanes * v + j < kLimbs ? a.at[kLanes * v + j] : Word{};
      transpose<1>(square);
      PAIRSLICE_UNROLL for (int lane = 0; lane < kLanes; ++lane) slots[work[lane].target].at[v] =
          square[lane];
    }
  }

  // Each level swaps the two blocks off the diagonal, in every square of twice their size.
  template <int kBlock>
  [[gnu::always_inline]] static void transpose(Word (&square)[kLanes]) {
    if constexpr (kBlock < kLanes) {
      PAIRSLICE_UNROLL for (int i = 0; i < kLanes; ++i) {
        if ((i & kBlock) == 0)
          swap_blocks<kBlock>(square[i], square[i + kBlock], std::make_integer_sequence<int, kLanes>{});
      }
      transpose<2 * kBlock>(square);
    }
  }

  template <int kBlock, int... kIndex>
  [[gnu::always_inline]] static void swap_blocks(Word& a, Word& b,
                                                 std::integer_sequence<int, kIndex...> /*all*/) {
    const Word upper =
        __builtin_shufflevector(a, b, ((kIndex & kBlock) == 0 ? kIndex : kIndex - kBlock + kLanes)...);
    b = __builtin_shufflevector(a, b, ((kIndex & kBlock) == 0 ? kIndex + kBlock : kIndex + kLanes)...);
    a = upper;
  }

  [[nodiscard]] const std::uint64_t* input(int number) const {
    const core::InputPort& port = slice_.inputs[number];
    return port.words + port.stride * (port.rows != nullptr ? port.rows[item_] : item_);
  }
  [[nodiscard]] std::uint64_t* output(int number) const {
    return slice_.outputs[number].words + slice_.outputs[number].stride * item_;
  }

  F field_;
  const core::HorizontalCode& code_;
  const core::Slice& slice_;
  Slot* slots_;
  std::size_t item_ = 0;
};

}  // namespace pairslice::kernels::limbs
