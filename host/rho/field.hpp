// GF(2^m) one element at a time, in a challenge's polynomial basis. It starts and replays walks, and checks
// the kernels.
#pragma once

#include <vector>

#include "host/rho/element.hpp"

namespace pairslice::host::rho {

inline constexpr std::array kDegrees{41, 83, 131};

// A linear map over GF(2), which is applied through a table for each byte.
class LinearMap {
 public:
  LinearMap() = default;
  explicit LinearMap(const std::vector<Element>& images);

  Element operator()(const Element& a) const {
    Element sum;
    for (int i = 0; const auto& table : tables_) sum = sum ^ table[a.byte(i++)];
    return sum;
  }

 private:
  std::vector<std::array<Element, 256>> tables_;
};

class Field {
 public:
  // From the polynomial's exponents. Throws UsageError unless it is irreducible, and of one of kDegrees.
  explicit Field(const std::vector<std::uint64_t>& exponents);

  [[nodiscard]] int degree() const { return degree_; }
  [[nodiscard]] const Element& polynomial() const { return polynomial_; }

  [[nodiscard]] Element multiply(const Element& a, const Element& b) const;
  [[nodiscard]] Element square(const Element& a) const { return square_(a); }
  [[nodiscard]] Element frobenius(const Element& a, int count) const {
    return from_normal(turn(to_normal(a), count));
  }
  [[nodiscard]] Element invert(const Element& a) const;  // 0 gives 0

  // The type-2 optimal normal basis, in the order of bitslice/generator/bases.hpp. Which conjugate comes
  // first depends on the polynomial, but weights and least turns do not.
  [[nodiscard]] Element to_normal(const Element& a) const { return to_normal_(a); }
  [[nodiscard]] Element from_normal(const Element& normal) const { return from_normal_(normal); }
  [[nodiscard]] int weight(const Element& a) const { return to_normal(a).weight(); }
  // σ^count in that basis, for a count up to m.
  [[nodiscard]] Element turn(const Element& normal, int count) const {
    return (normal << count).low(degree_) ^ normal >> (degree_ - count);
  }
  [[nodiscard]] Element least_turn(const Element& normal) const;

 private:
  [[nodiscard]] bool is_irreducible() const;
  [[nodiscard]] Element find_normal_element() const;

  int degree_;
  Element polynomial_;
  LinearMap reduce_;  // times z^m
  LinearMap square_;
  LinearMap to_normal_;
  LinearMap from_normal_;
};

}  // namespace pairslice::host::rho
