// The recording field for GF(p), which reduces lazily.
//
// An element is a short linear form in recorded values, and costs nothing until something needs its value. A
// product is wide: it is reduced only when it meets a multiplication or an element that is not wide, or when
// its bounds would pass LazyLimits. So no formula can overflow a kernel, and materialize() only saves work.
#pragma once

#include <array>
#include <compare>
#include <utility>

#include "core/field/prime/modulus.hpp"
#include "core/field/recording.hpp"

namespace pairslice::core::prime {

using recording::Mask;

struct Element {
  struct Term {
    int id = 0;  // a value of the recorder's, or below zero a constant
    int factor = 0;
    friend auto operator<=>(const Term& a, const Term& b) = default;  // NOLINT(modernize-use-nullptr)
  };
  static constexpr int kOneId = -1;

  std::array<Term, kMaxSources> terms{};  // by id
  int size = 0;
  bool wide = false;

  static Element of(int id, bool wide = false) { return {{{{id, 1}}}, 1, wide}; }
  static Element zero() { return {}; }
  static Element one() { return of(kOneId); }
  // `value` must be below p.
  static Element constant(const Integer& value);

  [[nodiscard]] std::span<const Term> span() const { return std::span(terms).first(size); }
  friend auto operator<=>(const Element& a, const Element& b) = default;  // NOLINT(modernize-use-nullptr)
};

Element operator+(const Element& a, const Element& b);
Element operator*(int factor, const Element& a);
Element operator*(const Element& a, const Element& b);
inline Element operator-(const Element& a) { return -1 * a; }
inline Element operator-(const Element& a, const Element& b) { return a + -b; }
inline Element square(const Element& a) { return a * a; }

// Squares a `count` times, which gives a^(2^count).
Element square_times(const Element& a, int count);
// The real and imaginary parts of (a + b i)(c + d i), where i^2 = -1.
std::pair<Element, Element> complex_product(const Element& a, const Element& b, const Element& c,
                                            const Element& d);

// Returns the same element, but computes it at this place, so that its later uses share the work.
Element materialize(const Element& a);
// The same for wide + addend, in one instruction where the limits allow it.
Element materialize(const Element& wide, const Element& addend);
// Computes a wide sum at this place, but leaves it unreduced. Any other element is returned as it is.
Element share(const Element& a);
Element select(const Mask& mask, const Element& a, const Element& b);
Mask is_zero(const Element& a);
// Whether the integer in [0, p) that stands for a is odd.
Mask is_odd(const Element& a);

}  // namespace pairslice::core::prime
