// Scalars for samples that are made from their logarithms.
#pragma once

#include "host/algebra/points.hpp"
#include "host/algebra/scalar_field.hpp"
#include "host/util/crypto.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {

inline Scalar draw_scalar(const ScalarField& field, const Bytes& seed, std::size_t index) {
  return field.residue(field.reduce(sha256({seed, big_endian(index)})));
}

// Affine multiples. No scalar may be zero.
inline Table times_generator(Runner& runner, const core::Curve& curve, const core::Group& group,
                             const std::vector<Scalar>& scalars) {
  const ScalarField field(curve);
  Table digits = digit_table(curve);
  for (const Scalar& scalar : scalars) {
    if (curve.scalars.recode_secret(bytes_of(field.integer(scalar)), digits.append()) !=
        core::SecretStatus::kValid)
      throw std::logic_error("a sample's scalar is zero");
  }
  return scalar_mul(runner, group, broadcast(group.generator, scalars.size()), digits,
                    curve.scalars.secret_digits);
}

}  // namespace pairslice::host
