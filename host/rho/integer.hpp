// Whole numbers of any size, from OpenSSL. Nothing here is secret or fast.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

struct bignum_st;

namespace pairslice::host::rho {

class Integer {
 public:
  Integer(std::uint64_t value = 0);
  static Integer from_big_endian(std::span<const std::uint8_t> bytes);
  static Integer power_of_two(int exponent);

  Integer operator+(const Integer& other) const;
  Integer operator-(const Integer& other) const;
  Integer operator*(const Integer& other) const;
  Integer operator/(const Integer& other) const;
  Integer operator%(const Integer& modulus) const;  // never negative
  bool operator==(const Integer& other) const;

  [[nodiscard]] Integer power(const Integer& exponent, const Integer& modulus) const;
  [[nodiscard]] std::optional<Integer> inverse(const Integer& modulus) const;
  [[nodiscard]] std::optional<Integer> square_root(const Integer& prime) const;
  [[nodiscard]] bool is_prime() const;

  // Of the magnitude.
  [[nodiscard]] int bits() const;
  [[nodiscard]] bool bit(int index) const;
  [[nodiscard]] double approximation() const;
  [[nodiscard]] std::string hex() const;  // without leading zeros

 private:
  [[nodiscard]] bignum_st* get() const { return value_.get(); }

  std::shared_ptr<bignum_st> value_;  // never changed once made
};

}  // namespace pairslice::host::rho
