#include "host/rho/integer.hpp"

#include <openssl/bn.h>
#include <openssl/err.h>

#include <stdexcept>

#include "host/util/hex.hpp"

namespace pairslice::host::rho {
namespace {

template <class Result>
Result require(Result result) {
  if (!result) throw std::runtime_error("OpenSSL's integer arithmetic failed");
  return result;
}

BN_CTX* context() {
  thread_local const std::unique_ptr<BN_CTX, void (*)(BN_CTX*)> owned(require(BN_CTX_new()), BN_CTX_free);
  return owned.get();
}

std::optional<Integer> if_found(const BIGNUM* found, const Integer& result) {
  ERR_clear_error();
  return found != nullptr ? std::optional(result) : std::nullopt;
}

}  // namespace

Integer::Integer(std::uint64_t value) : value_(require(BN_new()), BN_free) {
  static_assert(sizeof(BN_ULONG) == sizeof value);
  require(BN_set_word(get(), value));
}

Integer Integer::from_big_endian(std::span<const std::uint8_t> bytes) {
  Integer result;
  require(BN_bin2bn(bytes.data(), static_cast<int>(bytes.size()), result.get()));
  return result;
}

Integer Integer::power_of_two(int exponent) {
  Integer result;
  require(BN_set_bit(result.get(), exponent));
  return result;
}

Integer Integer::operator+(const Integer& other) const {
  Integer result;
  require(BN_add(result.get(), get(), other.get()));
  return result;
}

Integer Integer::operator-(const Integer& other) const {
  Integer result;
  require(BN_sub(result.get(), get(), other.get()));
  return result;
}

Integer Integer::operator*(const Integer& other) const {
  Integer result;
  require(BN_mul(result.get(), get(), other.get(), context()));
  return result;
}

Integer Integer::operator/(const Integer& other) const {
  Integer result;
  require(BN_div(result.get(), nullptr, get(), other.get(), context()));
  return result;
}

Integer Integer::operator%(const Integer& modulus) const {
  Integer result;
  require(BN_nnmod(result.get(), get(), modulus.get(), context()));
  return result;
}

bool Integer::operator==(const Integer& other) const { return BN_cmp(get(), other.get()) == 0; }

Integer Integer::power(const Integer& exponent, const Integer& modulus) const {
  Integer result;
  require(BN_mod_exp(result.get(), get(), exponent.get(), modulus.get(), context()));
  return result;
}

std::optional<Integer> Integer::inverse(const Integer& modulus) const {
  const Integer result;
  return if_found(BN_mod_inverse(result.get(), get(), modulus.get(), context()), result);
}

std::optional<Integer> Integer::square_root(const Integer& prime) const {
  const Integer result;
  return if_found(BN_mod_sqrt(result.get(), get(), prime.get(), context()), result);
}

bool Integer::is_prime() const { return BN_check_prime(get(), context(), nullptr) == 1; }

int Integer::bits() const { return BN_num_bits(get()); }

bool Integer::bit(int index) const { return BN_is_bit_set(get(), index) != 0; }

double Integer::approximation() const {
  double value = 0;
  for (int index = bits() - 1; index >= 0; --index) value = 2 * value + (bit(index) ? 1 : 0);
  return value;
}

std::string Integer::hex() const {
  Bytes bytes(BN_num_bytes(get()));
  BN_bn2bin(get(), bytes.data());
  return to_hex_number(bytes);
}

}  // namespace pairslice::host::rho
