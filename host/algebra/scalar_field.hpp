// Arithmetic on single integers modulo a curve's order r, for what is too little to fill lanes.
#pragma once

#include <string>

#include "core/field/prime/table.hpp"
#include "host/algebra/buckets.hpp"
#include "pairslice/records.hpp"

namespace pairslice::host {

using core::prime::Integer;
// In Montgomery's form. A product of one with a plain integer, as Scalar{n}, is the plain product.
using Scalar = core::prime::Residue;

inline constexpr std::size_t kScalarWords = 4;
inline constexpr std::size_t kScalarBytes = 8 * kScalarWords;

class ScalarField : public core::prime::PrimeField {
 public:
  explicit ScalarField(const core::Curve& curve);

  // Any 32 bytes, big-endian, modulo r.
  [[nodiscard]] Integer reduce(core::ByteView bytes) const;
  // What each of random_weights() multiplies by.
  [[nodiscard]] std::vector<Scalar> values_of(const OddScalars& weights) const;

 private:
  const core::Curve& curve_;
};

inline Integer integer_in(core::ConstRow row) {
  Integer n{};
  std::ranges::copy(row, n.begin());
  return n;
}
inline void put_integer(const Integer& n, core::Row row) { std::copy_n(n.begin(), row.size(), row.begin()); }

// The lowest `size` bytes, big-endian.
Bytes bytes_of(const Integer& n, std::size_t size = kScalarBytes);
std::string in_decimal(Integer n);

}  // namespace pairslice::host
