#include "host/algebra/scalar_field.hpp"

#include <fmt/format.h>

#include "core/curve/integer.hpp"

namespace pairslice::host {

ScalarField::ScalarField(const core::Curve& curve)
    : PrimeField(core::prime::field_of(curve.scalars.field)), curve_(curve) {
  if (words != kScalarWords) throw std::logic_error("the curve's order does not have four words");
}

Integer ScalarField::reduce(core::ByteView bytes) const {
  Integer n = core::to_integer(bytes);
  while (!core::prime::is_below(n, p)) core::prime::subtract_from(n, p);
  return n;
}

std::vector<Scalar> ScalarField::values_of(const OddScalars& weights) const {
  // A plain integer times this is the residue of its product with λ.
  const Scalar lambda = residue(residue(integer_in(curve_.scalars.eigenvalue())).words);
  const auto odd = [&](std::uint64_t k) {
    return subtract({{2 * k + 1}}, {{std::uint64_t{1} << weights.bits}});
  };
  std::vector<Scalar> values;
  values.reserve(weights.rows.size());
  for (std::size_t i = 0; i < weights.rows.size(); ++i)
    values.push_back(add(residue(odd(weights.rows[i][0]).words), multiply(odd(weights.rows[i][1]), lambda)));
  return values;
}

Bytes bytes_of(const Integer& n, std::size_t size) {
  Bytes bytes(size);
  for (std::size_t i = 0; i < std::min(size, sizeof n); ++i)
    bytes[size - 1 - i] = static_cast<std::uint8_t>(n[i / 8] >> i % 8 * 8);
  return bytes;
}

std::string in_decimal(Integer n) {
  const auto [quotient, remainder] = core::prime::divide(n, 10'000'000'000'000'000'000U);
  return quotient == Integer{} ? std::to_string(remainder)
                               : fmt::format("{}{:019}", in_decimal(quotient), remainder);
}

}  // namespace pairslice::host
