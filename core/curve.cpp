#include "core/curve.hpp"

#include <array>

#include "core/ss2/curve.hpp"
#include "core/ss3/curve.hpp"

namespace pairslice::core {

std::span<const Curve* const> curves() {
  static const std::array all{&ss2::curve(), &ss3::curve()};
  return all;
}

}  // namespace pairslice::core
