// The rules are those of ssz/simple-serialize.md in ethereum/consensus-specs.
#include "host/jobs/beacon_chain/ssz.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "host/io/missing_field.hpp"
#include "host/util/text.hpp"

namespace pairslice::host::beacon {
namespace {

using Kind = Layout::Kind;
using Limbs = std::array<std::uint64_t, 4>;

// Decimal digits, as a number of `size` bytes, which is 8 or 32.
Limbs read_decimal(const JsonNode& node, std::string_view name, std::size_t size) {
  const bool is_scalar = node.value.kind == RawKind::kText || node.value.kind == RawKind::kLiteral;
  const std::string_view digits = is_scalar ? trim(node.value.text) : "";
  bool good = !digits.empty();
  Limbs limbs{};
  for (const char digit : digits) {
    __uint128_t carry = static_cast<unsigned char>(digit - '0');
    for (std::uint64_t& limb : std::span(limbs).first(size / sizeof(std::uint64_t))) {
      carry += __uint128_t{limb} * 10;
      limb = static_cast<std::uint64_t>(carry);
      carry >>= 64;
    }
    good = good && is_digit(digit) && carry == 0;
  }
  if (!good)
    refuse(Reason::kBadRecord, name,
           fmt::format("expected a whole number below 2^{}, in decimal digits", 8 * size));
  return limbs;
}

std::span<const std::uint8_t> little_endian(std::span<const std::uint64_t> limbs) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const std::uint8_t*>(limbs.data()), limbs.size_bytes()};
}

void check_count(const Layout& layout, std::size_t count, std::string_view name, std::string_view unit) {
  const bool exact = layout.kind == Kind::kBytes || layout.kind == Kind::kVector;
  if (exact ? count != layout.size : count > layout.size) {
    refuse(Reason::kBadLength, name,
           fmt::format("it must have {}{} {}, not {}", exact ? "" : "at most ", layout.size, unit, count));
  }
}

// A field of a later fork would be believed by a reader, and signed by nobody.
void refuse_later_members(const Layout& layout, const JsonNode& object, Fork fork) {
  for (const Member& member : layout.members) {
    if (member.since <= fork || object.find(member.name) == nullptr ||
        std::ranges::find(layout.members, member.name, &Member::name)->since <= fork)
      continue;
    refuse(
        Reason::kBadRecord, member.name,
        fmt::format("it came with {}, and this is of {}", kForkNames.at(member.since), kForkNames.at(fork)));
  }
}

}  // namespace

void refuse(Reason reason, std::string_view field, std::string detail) {
  throw Refusal({reason, std::string(field), 0, std::move(detail)});
}

const JsonNode& member_of(const JsonNode& object, std::string_view name) {
  if (object.value.kind != RawKind::kObject)
    refuse(Reason::kBadRecord, object.name, "expected a JSON object");
  bool repeated = false;
  const JsonNode* member = object.find(name, &repeated);
  if (member == nullptr && name == "pubkey") member = object.find("public_key", &repeated);
  if (repeated) refuse(Reason::kBadRecord, name, "the field is given more than once");
  if (member == nullptr) refuse(Reason::kMissingField, name, describe_members(object));
  return *member;
}

std::uint64_t number_of(const JsonNode& value, std::string_view name) {
  return read_decimal(value, name, sizeof(std::uint64_t))[0];
}

std::size_t count_bits(const Bytes& list) { return 8 * (list.size() - 1) + std::bit_width(list.back()) - 1; }

Bytes SszHasher::bytes_of(const JsonNode& value, std::string_view name) const {
  Bytes bytes;
  if (const std::optional<Fault> fault = read_bytes(value, base64_, bytes))
    refuse(fault->reason, name, fault->detail);
  return bytes;
}

SszHasher::Node SszHasher::root_of_number(std::uint64_t number) {
  return forest_.leaf(little_endian({&number, 1}));
}

SszHasher::Node SszHasher::root_of_bytes(const Layout& layout, Bytes bytes, std::string_view name) {
  if (layout.kind != Kind::kBitList) {
    check_count(layout, bytes.size(), name, "bytes");
    const Node top = forest_.root_of_bytes(bytes, layout.size);
    return layout.kind == Kind::kBytes ? top : forest_.parent(top, root_of_number(bytes.size()));
  }
  if (bytes.empty() || bytes.back() == 0)
    refuse(Reason::kBadEncoding, name, "the list lacks its closing 1 bit");
  const std::size_t bits = count_bits(bytes);
  check_count(layout, bits, name, "bits");
  bytes.back() ^= 1U << bits % 8;
  bytes.resize((bits + 7) / 8);
  const Node top = forest_.root_of_bytes(bytes, layout.size / 8);
  return forest_.parent(top, root_of_number(bits));
}

// Numbers are packed, and no list holds any but those of 64 bits.
SszHasher::Node SszHasher::root_of_elements(const Layout& layout, const JsonNode& list, std::string_view name,
                                            Fork fork) {
  if (list.value.kind != RawKind::kList) refuse(Reason::kBadRecord, name, "expected a JSON list");
  check_count(layout, list.size, name, "elements");
  Node top;
  if (layout.element->kind == Kind::kNumber) {
    std::vector<std::uint64_t> numbers;
    for (const JsonNode& element : list) numbers.push_back(number_of(element, name));
    top = forest_.root_of_bytes(little_endian(numbers), layout.size * sizeof(std::uint64_t));
  } else {
    std::vector<Node> roots;
    for (const JsonNode& element : list) roots.push_back(root(*layout.element, element, name, fork));
    top = forest_.root(roots, layout.size);
  }
  return layout.kind == Kind::kVector ? top : forest_.parent(top, root_of_number(list.size));
}

SszHasher::Node SszHasher::root_of_members(const Layout& layout, const JsonNode& object, Fork fork) {
  refuse_later_members(layout, object, fork);
  std::vector<Node> roots;
  roots.reserve(layout.members.size());
  for (const Member& member : layout.members) {
    if (!member.is_in(fork) || member.rival) continue;
    const Member& next = &member == &layout.members.back() ? member : (&member)[1];
    const bool by_rival = next.rival && object.find(next.name) != nullptr;
    if (by_rival && object.find(member.name) != nullptr)
      refuse(Reason::kBadRecord, member.name, fmt::format("give {} or {}, not both", member.name, next.name));
    const Member& given = by_rival ? next : member;
    roots.push_back(root_at(given.type, object, given.name, fork));
  }
  return forest_.root(roots, roots.size());
}

SszHasher::Node SszHasher::root(const Layout& layout, const JsonNode& value, std::string_view name,
                                Fork fork) {
  if (layout.kind == Kind::kNumber)
    return forest_.leaf(little_endian(read_decimal(value, name, layout.size)));
  if (layout.element) return root_of_elements(layout, value, name, fork);
  if (layout.kind != Kind::kContainer) return root_of_bytes(layout, bytes_of(value, name), name);
  if (value.value.kind != RawKind::kObject) refuse(Reason::kBadRecord, name, "expected a JSON object");
  return root_of_members(layout, value, fork);
}

}  // namespace pairslice::host::beacon
