#include "tests/support/ternary.hpp"

#include <openssl/bn.h>

#include <stdexcept>

#include "core/field/field.hpp"

namespace pairslice::test {
namespace reference {
namespace {

static_assert(core::TernaryField<F3>);
constexpr int kDegree = 509;
constexpr std::size_t kFlags = 32;  // the word of an affine row

// z^509 = z^318 + z^191 - z^127 - 1.
F3 reduced(std::vector<std::uint16_t> c) {
  for (std::size_t i = c.size() - 1; i >= kDegree; --i) {
    const int top = c[i] % 3;
    for (const auto& [power, factor] : {std::pair{318, 1}, {191, 1}, {127, 2}, {0, 2}})
      c[i - kDegree + power] += factor * top;
  }
  F3 a;
  for (int i = 0; i < kDegree; ++i) a.digits[i] = c[i] % 3;
  return a;
}

}  // namespace

F3 F3::random(std::mt19937_64& random) {
  F3 a;
  for (std::uint8_t& digit : a.digits) digit = random() % 3;
  return a;
}

F3 F3::from_hex(const std::string& text) {
  BIGNUM* number = nullptr;
  BN_hex2bn(&number, text.c_str());
  F3 a;
  for (std::uint8_t& digit : a.digits) digit = BN_div_word(number, 3);
  BN_free(number);
  return a;
}

F3 F3::in_row(core::ConstRow row, std::size_t index) {
  const core::ConstRow words = row.subspan(kWords * index, kWords);
  F3 a;
  for (int i = 0; i < kDegree; ++i)
    a.digits[i] = (words[i / 64] >> i % 64 & 1) << (words[8 + i / 64] >> i % 64 & 1);
  if (!std::ranges::equal(a.row(), words)) throw std::logic_error("a row is not canonical");
  return a;
}

std::vector<std::uint64_t> F3::row() const {
  std::vector<std::uint64_t> words(kWords);
  for (int i = 0; i < kDegree; ++i) {
    words[i / 64] |= static_cast<std::uint64_t>(digits[i] != 0) << i % 64;
    words[8 + i / 64] |= static_cast<std::uint64_t>(digits[i] == 2) << i % 64;
  }
  return words;
}

// Whatever finds it, the product proves it.
F3 F3::inverse() const {
  const F3 found = core::invert(*this, kDegree);
  if (found * *this != one()) throw std::logic_error("no inverse was found");
  return found;
}

F3 operator+(F3 a, const F3& b) {
  for (int i = 0; i < kDegree; ++i) a.digits[i] = (a.digits[i] + b.digits[i]) % 3;
  return a;
}

F3 operator*(const F3& a, const F3& b) {
  std::vector<std::uint16_t> c(2 * kDegree);
  for (int i = 0; i < kDegree; ++i) {
    const std::uint16_t factor = a.digits[i];
    for (int j = 0; j < kDegree && factor != 0; ++j) c[i + j] += factor * b.digits[j];
  }
  return reduced(std::move(c));
}

F3 frobenius(F3 a, int count) {
  for (; count > 0; --count) {
    std::vector<std::uint16_t> c(3 * kDegree);
    for (int i = 0; i < kDegree; ++i) c[3 * i] = a.digits[i];
    a = reduced(std::move(c));
  }
  return a;
}

// a = a0^3 + z a1^3 + z^2 a2^3.
F3 root(const F3& a) {
  static const F3 root_of_z = frobenius(F3{{0, 1}}, kDegree - 1);
  std::array<F3, 3> thirds;
  for (int i = 0; i < kDegree; ++i) thirds.at(i % 3).digits[i / 3] = a.digits[i];
  return thirds[0] + root_of_z * (thirds[1] + root_of_z * thirds[2]);
}

F3 add_monomial(F3 a, Bit mask, int power) {
  if (mask.set) a.digits.at(power) = (a.digits.at(power) + 1) % 3;
  return a;
}

Bit sign(const F3& a) {
  const auto* const lowest = std::ranges::find_if(a.digits, [](int digit) { return digit != 0; });
  return {lowest != a.digits.end() && *lowest == 2};
}

}  // namespace reference

Point3 negated(const Point3& p) { return p ? Point3({p->x, -p->y}) : p; }

Point3 sum(const Point3& p, const Point3& q) {
  if (!p || !q) return p ? p : q;
  if (p == negated(q)) return std::nullopt;
  const F3 slope = p == q ? -(p->y + p->y).inverse() : (q->y - p->y) * (q->x - p->x).inverse();
  const F3 x = slope * slope - p->x - q->x;
  return Finite3{x, slope * (p->x - x) - p->y};
}

Point3 point3_from_hex(const std::string& text) {
  return Finite3{F3::from_hex(text.substr(2, 202)), F3::from_hex(text.substr(204))};
}

Point3 point3_in_row(core::ConstRow affine) {
  if ((affine[reference::kFlags] & 1) != 0) return std::nullopt;
  return Finite3{F3::in_row(affine, 0), F3::in_row(affine, 1)};
}

void append_point(host::Table& affine, const Point3& p) {
  if (p) {
    append_elements<F3>(affine, {p->x, p->y});
  } else {
    affine.append()[reference::kFlags] = 1;
  }
}

}  // namespace pairslice::test
