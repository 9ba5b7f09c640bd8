// The fields of constants that transforms evaluate in, such as GF(16) and GF(729).
#pragma once

#include "bitslice/generator/matrix.hpp"

namespace pairslice::generator {

// An element is its coordinates over GF(p). Those in a subfield below it in the tower come first, and
// trailing zeros may be left out of an operand.
class SmallField {
 public:
  explicit SmallField(int p) : p_(p), products_{{{1}}} {}

  // With a t such that t^k = power[0] + power[1] t + ..., where k is their number.
  [[nodiscard]] SmallField extended(const std::vector<Vector>& power) const;

  [[nodiscard]] int p() const { return p_; }
  [[nodiscard]] int degree() const { return static_cast<int>(products_.size()); }

  [[nodiscard]] Vector multiply(const Vector& a, const Vector& b) const;
  [[nodiscard]] Vector power(const Vector& a, int exponent) const;
  // The sum of a_j points[j], where each a_j is the next `width` coordinates of a.
  [[nodiscard]] Vector combine(const Vector& a, int width, const std::vector<Vector>& points) const;
  // The value at `point` of the polynomial with those a_j.
  [[nodiscard]] Vector evaluate(const Vector& a, int width, const Vector& point) const;

  // The elements of this order, as one list for each orbit of the q-th power.
  [[nodiscard]] std::vector<std::vector<Vector>> orbits(int order, int q) const;
  // The isomorphism from F ⊗ F to `degree` copies of F: copy s is the sum of a_j b_j^(p^s), where b is the
  // basis.
  [[nodiscard]] Matrix splitting() const;
  // The image of `a` under the s-th of those.
  [[nodiscard]] Vector conjugate(Vector a, int s) const;

 private:
  int p_;
  std::vector<std::vector<Vector>> products_;  // of the basis
};

// GF(16), in the basis 1, u, v, uv of core/curve/ss2/tower.hpp.
SmallField gf16();
// The fields of core/curve/ss3/tower.hpp. Their bases are 1, v; then 1, u, u^2; and 1, v, u, uv, u^2, u^2 v.
SmallField gf9();
SmallField gf27();
SmallField gf729();

}  // namespace pairslice::generator
