#include "host/jobs/groth16/integers.hpp"

#include <charconv>

namespace pairslice::host::groth16 {
namespace {

// Returns false if n has outgrown its words.
bool multiply_and_add(Integer& n, std::uint64_t factor, std::uint64_t term) {
  __uint128_t carry = term;
  for (std::uint64_t& word : n) {
    carry += __uint128_t{word} * factor;
    word = static_cast<std::uint64_t>(carry);
    carry >>= 64;
  }
  return carry == 0;
}

// The coordinates are x and y, with real parts first. EIP-2537 pads them and keeps that order, and EIP-197
// has imaginary parts first. The codec judges all that fit.
PointOrFault encode(const core::Group& group, std::span<const Integer> coordinates) {
  const std::size_t width = group.precompile.bytes / coordinates.size();
  const std::size_t swap = coordinates.size() == 4 && group.precompile.name == "EIP-197" ? 1 : 0;
  Bytes bytes;
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    const Integer& n = coordinates[i ^ swap];
    if (static_cast<std::size_t>(core::prime::bit_length(n)) > 8 * width)
      return Fault{.reason = Reason::kBadEncoding, .detail = "a coordinate is not below p"};
    const Bytes own = bytes_of(n, width);
    bytes.insert(bytes.end(), own.begin(), own.end());
  }
  return bytes;
}

bool is_list_of(const JsonNode& node, std::size_t size) {
  return node.value.kind == RawKind::kList && node.size == size;
}

}  // namespace

std::optional<Integer> read_integer(const JsonNode& node) {
  if (node.value.kind != RawKind::kText && node.value.kind != RawKind::kLiteral) return std::nullopt;
  std::string_view digits = node.value.text;
  const bool is_hex = digits.starts_with("0x") || digits.starts_with("0X");
  digits.remove_prefix(is_hex ? 2 : 0);
  if (digits.empty()) return std::nullopt;
  const int base = is_hex ? 16 : 10;
  Integer n{};
  bool fits = true;
  while (!digits.empty()) {
    const std::string_view part = digits.substr(0, is_hex ? 15 : 19);
    std::uint64_t value = 0;
    if (std::from_chars(part.begin(), part.end(), value, base).ptr != part.end()) return std::nullopt;
    std::uint64_t factor = 1;
    for (std::size_t i = 0; i < part.size(); ++i) factor *= base;
    fits = fits && multiply_and_add(n, factor, value);
    digits.remove_prefix(part.size());
  }
  if (!fits) n.fill(UINT64_MAX);
  return n;
}

PointOrFault read_snarkjs_point(const core::Group& group, std::size_t degree, const JsonNode& point) {
  const Fault no_point{.detail = degree == 1 ? "expected [X, Y, Z]"
                                             : "expected [X, Y, Z], each as [real, imaginary]"};
  if (!is_list_of(point, 3)) return no_point;
  std::vector<Integer> all;
  const auto add = [&](const JsonNode& node) {
    const std::optional<Integer> n = read_integer(node);
    all.push_back(n.value_or(Integer{}));
    return n.has_value();
  };
  for (const JsonNode& coordinate : point) {
    if (degree == 2 && !is_list_of(coordinate, 2)) return no_point;
    // The members of a list of two integers are the two nodes after it.
    if (!(degree == 1 ? add(coordinate) : add((&coordinate)[1]) && add((&coordinate)[2])))
      return Fault{.detail = kNoInteger};
  }
  const auto is = [&](std::size_t coordinate, std::uint64_t value) {
    return all[coordinate * degree] == Integer{value} &&
           (degree == 1 || all[coordinate * 2 + 1] == Integer{});
  };
  if (is(0, 0) && is(1, 1) && is(2, 0)) return Bytes(group.precompile.bytes);
  if (!is(2, 1))
    return Fault{.reason = Reason::kBadEncoding, .detail = "Z must be 1, unless the point is (0, 1, 0)"};
  if (is(0, 0) && is(1, 0)) return Fault{Reason::kNotOnCurve};
  return encode(group, std::span(all).first(2 * degree));
}

PointOrFault read_solidity_point(const core::Group& group, std::span<const JsonNode* const> words) {
  std::vector<Integer> coordinates(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::optional<Integer> n = read_integer(*words[i]);
    if (!n) return Fault{.detail = kNoInteger};
    coordinates[words.size() == 4 ? i ^ 1 : i] = *n;
  }
  return encode(group, coordinates);
}

}  // namespace pairslice::host::groth16
