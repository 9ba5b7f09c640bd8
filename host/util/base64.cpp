#include "host/util/base64.hpp"

#include <openssl/evp.h>

#include <algorithm>

#include "host/util/text.hpp"

namespace pairslice::host {

std::optional<Bytes> parse_base64(std::string_view text) {
  text = trim(text);
  for (int i = 0; i < 2 && text.ends_with('='); ++i) text.remove_suffix(1);
  Bytes digits;
  for (const char c : text) {
    if (c == '=' || c == ' ' || c == '\t') return std::nullopt;
    if (c != '\r' && c != '\n') digits.push_back(c == '-' ? '+' : c == '_' ? '/' : c);
  }
  if (digits.size() % 4 == 1) return std::nullopt;
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  Bytes bytes(digits.size() / 4 * 3);
  if (!digits.empty() &&
      EVP_DecodeBlock(bytes.data(), digits.data(), static_cast<int>(digits.size())) != std::ssize(bytes))
    return std::nullopt;
  bytes.resize(size);
  return bytes;
}

bool is_base58_point(std::string_view text) {
  constexpr std::string_view kAlphabet = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
  constexpr std::size_t kLongest = 144;
  text.remove_prefix(text.find(':') + 1);
  if (text.size() > kLongest || text.find_first_not_of(kAlphabet) != std::string_view::npos) return false;
  Bytes number;  // little-endian
  for (const char c : text) {
    std::size_t carry = kAlphabet.find(c);
    for (std::uint8_t& byte : number) {
      carry += kAlphabet.size() * byte;
      byte = static_cast<std::uint8_t>(carry);
      carry >>= 8;
    }
    if (carry != 0) number.push_back(static_cast<std::uint8_t>(carry));
  }
  const auto holds_point = [&](std::size_t margin) {
    const std::size_t size = number.size() - 2 * margin;
    return (size == 48 || size == 96) && number[margin + size - 1] >> 6 == 2;
  };
  return holds_point(0) || holds_point(4);
}

}  // namespace pairslice::host
