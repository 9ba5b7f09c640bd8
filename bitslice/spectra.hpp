// Products of polynomials, by a generated transform (bitslice/generator/transform.hpp).
#pragma once

#include "bitslice/isa.hpp"
#include "core/ir/kernel.hpp"

namespace pairslice::bitslice {

// Operands have kOperandWords. A product is not reduced, and lasts until the next call.
template <InstructionSet Isa, class Transform>
class Spectra {
  using Word = typename Isa::Word;
  static constexpr std::size_t kSize = Transform::kSpectrumWords;
  static constexpr std::size_t kDegree = Transform::kTowerDegree;
  static_assert(Transform::kProductWords <= kSize);

 public:
  static constexpr std::size_t kWords = Transform::kWorkWords + 2 * kDegree * kSize;

  // `linear` has the machine's own counts, with a reduction's as `gather`.
  template <bool kTwoInputs>
  static constexpr core::Gates gates(core::Gates linear) {
    const auto count = [](auto part) { return kTwoInputs ? part.kGates : part.kInstructions; };
    linear.spread = count(typename Transform::Spread{});
    linear.tower_product = count(typename Transform::MultiplyInTower{});
    linear.gather += count(typename Transform::Gather{});
    linear.multiply = 2 * linear.spread + count(typename Transform::Multiply{}) + linear.gather;
    return linear;
  }

  explicit Spectra(Word* memory) : work_(memory) {}

  const Word* multiply(Word* a, Word* b) {
    spread(0, a);
    if (a == b) {
      __builtin_memcpy(at(1), at(0), kSize * sizeof(Word));
    } else {
      spread(1, b);
    }
    Transform::Multiply::run(at(0), at(1), work_);
    Transform::Gather::run(at(1), at(0), work_);
    return at(1);
  }

  void spread(std::size_t index, Word* a) { Transform::Spread::run(at(index), a, work_); }
  void multiply_in_tower() { Transform::MultiplyInTower::run(at(0), at(kDegree), work_); }

  const Word* gather(std::size_t index) {
    Transform::Gather::run(at(2 * kDegree - 1), at(index), work_);
    return at(2 * kDegree - 1);
  }

  // Transform::kWorkWords that no call leaves anything in.
  Word* work() { return work_; }

 private:
  Word* at(std::size_t index) { return work_ + Transform::kWorkWords + index * kSize; }

  Word* work_;
};

}  // namespace pairslice::bitslice
