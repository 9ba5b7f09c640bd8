// GF(2^1223) on OpenSSL's binary fields, and textbook curve arithmetic on it. It shares no code with the
// kernels. It is a core::BinaryField too, so the algorithms in `core` run on it directly, without the
// recorder.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "core/curve/curve.hpp"
#include "host/util/table.hpp"
#include "pairslice/records.hpp"

namespace pairslice::test {
namespace reference {

struct Bit {
  bool set = false;

  friend Bit operator&(Bit a, Bit b) { return {a.set && b.set}; }
  friend Bit operator|(Bit a, Bit b) { return {a.set || b.set}; }
  friend Bit operator^(Bit a, Bit b) { return {a.set != b.set}; }
  friend Bit operator~(Bit a) { return {!a.set}; }
};

struct Fq {
  using Mask = Bit;
  static constexpr int kCharacteristic = 2;
  static constexpr int kWords = 20;
  std::vector<std::uint64_t> words = std::vector<std::uint64_t>(20);

  static Fq zero() { return {}; }
  static Fq one() { return add_monomial(zero(), Bit{true}, 0); }
  static Fq random(std::mt19937_64& random);
  static Fq from_hex(const std::string& text);
  static Fq in_row(core::ConstRow row, std::size_t index);

  bool operator==(const Fq&) const = default;
  [[nodiscard]] Fq inverse() const;
  [[nodiscard]] std::vector<std::uint64_t> row() const { return words; }

  friend Fq add_monomial(Fq a, Bit mask, int power) {
    a.words[power / 64] ^= static_cast<std::uint64_t>(mask.set) << power % 64;
    return a;
  }
};

Fq operator+(Fq a, const Fq& b);
inline Fq operator-(const Fq& a, const Fq& b) { return a + b; }
Fq operator*(const Fq& a, const Fq& b);
Fq frobenius(Fq a, int count);
Fq root(const Fq& a);
inline Fq select(Bit mask, const Fq& a, const Fq& b) { return mask.set ? a : b; }
inline Bit is_zero(const Fq& a) { return {a == Fq::zero()}; }
inline Bit coefficient(const Fq& a, int power) { return {(a.words[power / 64] >> power % 64 & 1) != 0}; }

template <class State, class Body>
State repeat(int count, State state, const Body& body) {
  for (int i = 0; i < count; ++i) state = body(state, i);
  return state;
}

}  // namespace reference

using reference::Bit;
using reference::Fq;

struct Finite {
  Fq x, y;
  bool operator==(const Finite&) const = default;
};
using RefPoint = std::optional<Finite>;  // nothing for infinity

RefPoint negated(const RefPoint& p);
RefPoint sum(const RefPoint& p, const RefPoint& q);

// From an uncompressed encoding in hex, and between points and affine rows.
RefPoint point_from_hex(const std::string& text);
RefPoint point_in_row(core::ConstRow affine);
void append_point(host::Table& affine, const RefPoint& p);

// Appends a row of elements.
template <class F = Fq>
void append_elements(host::Table& table, const std::vector<F>& elements) {
  auto to = table.append().begin();
  for (const F& a : elements) {
    const std::vector<std::uint64_t> words = a.row();
    to = std::ranges::copy(words, to).out;
  }
}

template <class Point>
Point multiple(const Point& p, const Bytes& big_endian) {
  Point total;
  for (const std::uint8_t byte : big_endian) {
    for (int bit = 7; bit >= 0; --bit) {
      total = sum(total, total);
      if ((byte >> bit & 1) != 0) total = sum(total, p);
    }
  }
  return total;
}

}  // namespace pairslice::test
