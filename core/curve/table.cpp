#include "core/curve/curve.hpp"

#include <array>

#include "core/curve/bls12_381/curve.hpp"
#include "core/curve/bn254/curve.hpp"
#include "core/curve/ss2/curve.hpp"
#include "core/curve/ss3/curve.hpp"

namespace pairslice::core {

std::span<const CurveEntry> curves() {
  static constexpr std::array kAll{
      CurveEntry{ss2::kName, FieldId::kGf2m1223, ss2::curve,
                 "ss2-1223 is not secure (about 59 bits): use it for research, old data and benchmarks only"},
      CurveEntry{ss3::kName, FieldId::kGf3m509, ss3::curve,
                 "ss3-509 is not secure (its discrete logarithms have been computed): use it "
                 "for research, old data and benchmarks only"},
      CurveEntry{bls12_381::kName, bls12_381::kField, bls12_381::curve, ""},
      CurveEntry{bn254::kName, bn254::kField, bn254::curve, ""}};
  return kAll;
}

}  // namespace pairslice::core
