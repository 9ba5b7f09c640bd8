// Polynomials by their values at roots of 1, in blocks of 64, as EIP-4844 and EIP-7594 lay them out.
#pragma once

#include <vector>

#include "core/field/prime/modulus.hpp"
#include "core/ir/program.hpp"

namespace pairslice::core::prime {

// With ω of order 8,192 and rev on 13 bits, point i is ω^rev(i). Block k has the points from 64 k on, which
// are the first 64 times point 64 k, its shift.
//
// The programs are linear in their blocks. So those may hold plain integers, and the outputs then do too.
// Each output ends in a word that is not zero.
class Blocks {
 public:
  static constexpr int kSize = 64;
  static constexpr std::size_t kPoints = 8192;

  // ω is a power of `generator`, which must generate the field's multiplicative group.
  Blocks(FieldId id, std::uint64_t generator);
  Blocks(const Blocks&) = delete;
  Blocks& operator=(const Blocks&) = delete;

  [[nodiscard]] const Residue& point(std::size_t i) const { return powers_[reversed(i)]; }
  [[nodiscard]] const Residue& inverse_of_point(std::size_t i) const {
    return powers_[(kPoints - reversed(i)) % kPoints];
  }
  static std::size_t reversed(std::size_t i);

  Program evaluate;     // block, z, the inverse of its shift → 64 times the value at z of its polynomial
  Program interpolate;  // block, the inverse of its shift → that polynomial's coefficients, the lowest first
  // Each takes several blocks, and then a row with a factor for each. It gives the sum of the multiples.
  Program combine_8, combine_2;

 private:
  const PrimeField& field_;
  std::vector<Residue> powers_;  // of ω
};

}  // namespace pairslice::core::prime
