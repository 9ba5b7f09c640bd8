// The actions of kernels/rho/program.h on a CPU's vector registers.
#pragma once

#include "bitslice/karatsuba.hpp"
#include "kernels/rho/kernel.hpp"

namespace pairslice::kernels::rho {

template <bitslice::InstructionSet Isa, class Circuits, Basis kBasis>
class BitslicedMachine {
 public:
  static constexpr Kernel kernel() {
    constexpr std::size_t kCacheBytes = std::size_t{768} << 10;
    constexpr std::size_t kSlotsPerSlice = 5;
    constexpr std::size_t kMostSlices = 64;
    constexpr std::size_t kFitting = kCacheBytes / (kSlotsPerSlice * sizeof(Slot));
    return {.degree = kDegree,
            .basis = kBasis,
            .layout = {bitslice::kLanes<Isa>, sizeof(Slot), kMaskOffset},
            .slices = kFitting < kMostSlices ? kFitting : kMostSlices,
            .work_bytes = sizeof(Work),
            .prepare = prepare,
            .run = run};
  }

 private:
  using Word = typename Isa::Word;
  using Normal = typename Circuits::Normal;
  using Product = bitslice::Karatsuba<typename Circuits::Top>;
  static constexpr bool kNormal = kBasis == Basis::kNormal;
  static constexpr int kDegree = Normal::kDegree;
  static constexpr int kPitch = 1;
  static constexpr int kMaskOffset = Circuits::Top::kSize;
  static constexpr int kNibbles = (kDegree + 3) / 4;
  using Slot = Word[kMaskOffset + kMasks];

  struct Work {
    Word product[2 * kMaskOffset];
    Word scratch[Product::scratch_words()];
    Word spill[Circuits::kSpillWords + 1];
    // For the polynomial basis: each sum of four coefficients, and which of those a normal coefficient has.
    Word sums[kNormal ? 1 : kNibbles][16];
    std::uint8_t terms[kNormal ? 1 : kDegree][kNibbles];
  };

#define DEVICE [[gnu::always_inline]] static inline
#define GLOBAL
#define UNROLLED _Pragma("GCC unroll 8")
#define BY_FOURS _Pragma("GCC unroll 4")
#define ROLLED
#include "kernels/rho/linear.h"
#undef DEVICE

  static void prepare(void* memory, const Row* images) {
    if constexpr (!kNormal) {
      Work& work = *static_cast<Work*>(memory);
      for (int from = 0; from < kDegree; ++from) {
        for (int to = 0; to < kDegree; ++to)
          work.terms[to][from / 4] |= (images[from].words[to / 64] >> to % 64 & 1) << from % 4;
      }
    }
  }

  static void run(const Action* action, const Action* last, void* memory, void* work_memory) {
    Slot* const slots = static_cast<Slot*>(memory);
    Work& work = *static_cast<Work*>(work_memory);
    for (; action != last; ++action) {
      Word* const out = slots[action->target];
      const Word* const a = slots[action->a];
      Word* const b = slots[action->b];
      const auto value = static_cast<int>(action->value);
      switch (action->verb) {
        case kToFactor: Normal::to_factor(out, a, work.spill); break;
        case kToNormal: to_normal(out, a, work); break;
        case kWeigh: weigh(out + kMaskOffset, a, value); break;
        case kPower: power(out, a, value, work); break;
        case kChord: chord(out, a, b, slots[action->b + 1], slots[action->c], value); break;
        case kAdd: add(out, a, b); break;
        case kJump:
          jump_in_basis(out, a, b + kMaskOffset, work);
          if (value != 0) fill_stopped(out, b + kMaskOffset);
          break;
        default: multiply(out, a, b, action->verb == kFactorProduct, work);
      }
    }
  }

  static void multiply(Word* out, const Word* a, const Word* b, bool as_factor, Work& work) {
    Product::multiply(work.product, a, b, work.scratch, work.spill);
    if constexpr (kNormal) {
      (as_factor ? Normal::reduce_to_factor : Normal::reduce)(out, work.product, work.spill);
    } else {
      Circuits::Polynomial::reduce(out, work.product, work.spill);
    }
  }

  static void power(Word* out, const Word* a, int count, Work& work) {
    if constexpr (kNormal) {
      turn(out, a, count);
    } else {
      for (; count > 0; --count) {
        Word* const square = count % 2 == 1 ? out : work.product;
        Circuits::Polynomial::square(square, a, work.spill);
        a = square;
      }
    }
  }

  static void jump_in_basis(Word* out, const Word* a, const Word* masks, Work& work) {
    if constexpr (kNormal) {
      jump(out, a, masks);
    } else {
      power(out, a, kLeastJump, work);
      Word* const further = work.scratch;
      for (int bit = 0; bit < 3; ++bit) {
        power(further, out, 1 << bit, work);
        const Word mask = masks[bit];
        BY_FOURS for (int c = 0; c < kDegree; ++c) out[c] = choose(mask, further[c], out[c]);
      }
      add(out, out, a);
    }
  }

  // A product with a dense matrix, by the method of the four Russians. `a` is padded with zeros.
  static void to_normal(Word* out, const Word* a, Work& work) {
    if constexpr (!kNormal) {
      for (auto& sums : work.sums) {
#pragma GCC unroll 16
        for (int i = 1; i < 16; ++i) sums[i] = sums[i & (i - 1)] ^ a[__builtin_ctz(i)];
        a += 4;
      }
      for (const auto& terms : work.terms) {
        Word halves[2] = {};
#pragma GCC unroll 33
        for (int i = 0; i < kNibbles; ++i) halves[i % 2] ^= work.sums[i][terms[i]];
        *out++ = halves[0] ^ halves[1];
      }
    }
  }
};

template <class Isa, template <class> class Small, template <class> class Middle,
          template <class> class Large>
constexpr Bitsliced bitsliced_kernels() {
  return {{BitslicedMachine<Isa, Small<Isa>, Basis::kNormal>::kernel(),
           BitslicedMachine<Isa, Middle<Isa>, Basis::kNormal>::kernel(),
           BitslicedMachine<Isa, Large<Isa>, Basis::kNormal>::kernel(),
           BitslicedMachine<Isa, Large<Isa>, Basis::kPolynomial>::kernel()}};
}

}  // namespace pairslice::kernels::rho
