// The fields' data, by FieldId.
#pragma once

#include "core/field/gf2m1223.hpp"
#include "core/field/gf3m509.hpp"
#include "core/field/prime/table.hpp"
#include "core/ir/program.hpp"

namespace pairslice::core {

constexpr bool is_prime(FieldId field) { return static_cast<std::size_t>(field) >= kFirstPrimeField; }

constexpr FieldShape shape_of(FieldId field) {
  if (field == Gf2m1223::kId) return {field, Gf2m1223::kCharacteristic, Gf2m1223::kWords};
  if (field == Gf3m509::kId) return {field, Gf3m509::kCharacteristic, Gf3m509::kWords};
  return {field, kLargePrime, static_cast<std::size_t>(prime::field_of(field).words)};
}

}  // namespace pairslice::core
