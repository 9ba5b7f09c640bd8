#include "host/util/hex.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

constexpr std::string_view kDigits = "0123456789abcdefABCDEF";
constexpr unsigned kNoDigit = 0x100;

constexpr std::array<std::uint16_t, 256> kValues = [] {
  std::array<std::uint16_t, 256> values{};
  values.fill(kNoDigit);
  for (std::size_t i = 0; i < kDigits.size(); ++i) {
    values[static_cast<unsigned char>(kDigits[i])] = static_cast<std::uint16_t>(i < 16 ? i : i - 6);
  }
  return values;
}();

constexpr std::array<std::array<char, 2>, 256> kPairs = [] {
  std::array<std::array<char, 2>, 256> pairs{};
  for (std::size_t byte = 0; byte < pairs.size(); ++byte)
    pairs[byte] = {kDigits[byte / 16], kDigits[byte % 16]};
  return pairs;
}();

// Whether the text is a number such as 1.2E+95, or 1,2E+95 where the comma is the decimal mark.
bool is_scientific(std::string_view text) {
  const std::size_t exponent = text.find_first_not_of("0123456789.,");
  if (exponent == 0 || exponent == std::string_view::npos || (text[exponent] | 0x20) != 'e') return false;
  return text.find_first_not_of("+0123456789", exponent + 1) == std::string_view::npos;
}

// Sixteen digits at a time, in vectors that every 64-bit CPU has. Returns how many bytes it has made, or
// nothing if it met another character.
std::optional<std::size_t> parse_vectors(std::string_view digits, Bytes& bytes) {
  using Chars [[gnu::vector_size(16)]] = std::uint8_t;
  using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
  using Packed [[gnu::vector_size(8)]] = std::uint8_t;
  static_assert(std::endian::native == std::endian::little);
  const std::size_t count = bytes.size() / sizeof(Packed) * sizeof(Packed);
  std::uint8_t* const out = bytes.data();
  Chars bad{};
  for (std::size_t i = 0; i < count; i += sizeof(Packed)) {
    Chars chars;
    std::memcpy(&chars, &digits[2 * i], sizeof chars);
    const auto no_digit = std::bit_cast<Chars>(chars - '0' > 9);
    bad |= no_digit & std::bit_cast<Chars>((chars | 0x20) - 'a' > 5);
    const auto pairs = std::bit_cast<Pairs>((chars & 15) + (no_digit & 9));
    const Packed packed = __builtin_convertvector((pairs << 4 | pairs >> 8) & 0xFF, Packed);
    std::memcpy(out + i, &packed, sizeof packed);
  }
  return std::bit_cast<__uint128_t>(bad) == 0 ? std::optional(count) : std::nullopt;
}

std::optional<Bytes> parse_digits(std::string_view digits) {
  if (digits.size() % 2 != 0) return std::nullopt;
  Bytes bytes(digits.size() / 2);
  const std::optional<std::size_t> done = parse_vectors(digits, bytes);
  if (!done) return std::nullopt;
  unsigned seen = 0;
  for (std::size_t i = *done; i < bytes.size(); ++i) {
    const unsigned high = kValues[static_cast<unsigned char>(digits[2 * i])];
    const unsigned low = kValues[static_cast<unsigned char>(digits[2 * i + 1])];
    seen |= high | low;
    bytes[i] = static_cast<std::uint8_t>(high << 4 | low);
  }
  if ((seen & kNoDigit) != 0) return std::nullopt;
  return bytes;
}

}  // namespace

std::string_view digits_of(std::string_view text) {
  text = trim(text);
  if (text.size() >= 3 && text.starts_with("=\"") && text.ends_with('"')) {
    text = text.substr(2, text.size() - 3);
  } else if (text.starts_with('\'')) {
    text.remove_prefix(1);
  }
  if (text.starts_with("0x") || text.starts_with("0X") || text.starts_with("\\x")) text.remove_prefix(2);
  return text;
}

std::size_t longest_hex_run(std::string_view text) {
  std::size_t longest = 0;
  for (std::size_t run = 0; const unsigned char c : text) {
    run = kValues[c] == kNoDigit ? 0 : run + 1;
    longest = std::max(longest, run);
  }
  return longest;
}

std::optional<Bytes> parse_hex(std::string_view text) { return parse_digits(digits_of(text)); }

std::optional<Bytes> parse_hex_number(std::string_view text) {
  const std::string_view digits = digits_of(text);
  if (digits.empty()) return std::nullopt;
  return parse_digits(std::string(digits.size() % 2, '0').append(digits));
}

std::string explain_bad_hex(std::string_view text) {
  const std::string_view digits = digits_of(text);
  if (digits.empty()) return "no digits";
  const std::size_t bad = digits.find_first_not_of(kDigits);
  if (bad == std::string_view::npos) {
    const bool decimal = digits.find_first_not_of("0123456789") == std::string_view::npos;
    return decimal ? "an odd number of digits; a spreadsheet may have dropped a leading zero"
                   : "an odd number of digits";
  }
  if (is_scientific(digits)) {
    return "a spreadsheet turned this hex into a number in scientific notation and lost its digits; "
           "import the column as text and save it again";
  }
  return fmt::format("character {} is not a hex digit", digits.data() - text.data() + bad + 1);
}

void append_hex(std::string& text, std::span<const std::uint8_t> bytes) {
  const std::size_t before = text.size();
  text.resize(before + 2 * bytes.size());
  for (char* next = text.data() + before; const std::uint8_t byte : bytes) {
    std::memcpy(next, kPairs[byte].data(), 2);
    next += 2;
  }
}

std::string to_hex_number(std::span<const std::uint8_t> bytes) {
  const std::string text = "0" + to_hex(bytes);
  return text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
}

}  // namespace pairslice::host
