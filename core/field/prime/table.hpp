// The prime fields. Every back end has a kernel for each, and cmake/devices.cmake reads their names here.
#pragma once

#include <utility>

#include "core/field/prime/modulus.hpp"

namespace pairslice::core::prime {

// clang-format off
inline constexpr std::array<PrimeField, kPrimeFieldCount> kFields{{
    // These are the coordinates and the scalars of BLS12-381.
    {FieldId::kGfp381, "gfp381",
     "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
     0xd201000000010000},
    {FieldId::kGfr255, "gfr255", "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001"},
    // These are those of BN254.
    {FieldId::kGfp254, "gfp254", "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47"},
    {FieldId::kGfr254, "gfr254", "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001"},
    // The toy prime 10^18 + 3 has one word and an odd number of limbs, and keeps the code general.
    {FieldId::kToy60, "toy60", "de0b6b3a7640003"},
}};
// clang-format on

// `field` must be a prime field.
constexpr const PrimeField& field_of(FieldId field) {
  return kFields.at(static_cast<std::size_t>(field) - kFirstPrimeField);
}

static_assert(std::ranges::all_of(kFields,
                                  [](const PrimeField& field) { return &field_of(field.id) == &field; }));

// Gathers Make<id>::kernel() for every field.
template <template <FieldId> class Make>
consteval PrimeKernels make_kernels() {
  return []<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    return PrimeKernels{{Make<kFields[kIndex].id>::kernel()...}};
  }
  (std::make_index_sequence<kPrimeFieldCount>{});
}

}  // namespace pairslice::core::prime
