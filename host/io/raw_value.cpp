#include "host/io/raw_value.hpp"

#include <fmt/format.h>

#include "host/io/json_tree.hpp"
#include "host/util/base64.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {
namespace {

Fault refusal(Reason reason, std::string detail) { return {.reason = reason, .detail = std::move(detail)}; }
Fault no_byte_string() {
  return refusal(Reason::kBadRecord, "expected a string of hex, or a list of integers from 0 to 255");
}

// Hex with a typing error is base64 too, but has few other letters.
std::string explain_text(std::string_view text) {
  if (is_base58_point(trim(text))) return "it looks like a point in base58, which must be turned into hex";
  const std::string_view digits = digits_of(text);
  const auto others = std::ranges::count_if(digits, [](unsigned char c) { return std::isxdigit(c) == 0; });
  if (digits.size() >= 12 && 4 * others >= std::ssize(digits) && parse_base64(text))
    return "it looks like base64; if so, give --bytes base64";
  return explain_bad_hex(text);
}

std::optional<Fault> read_scalar(const RawValue& value, bool base64, Bytes& bytes) {
  if (!value.given()) return refusal(Reason::kMissingField, "");
  if (value.kind == RawKind::kLoneSurrogate) return refusal(Reason::kBadHex, about_surrogate(value));
  if (value.kind == RawKind::kLiteral)
    return refusal(Reason::kBadRecord,
                   "expected hex in quotes; a spreadsheet may have turned it into a number");
  if (value.kind == RawKind::kBytes) {
    bytes.assign(value.text.begin(), value.text.end());
    return std::nullopt;
  }
  base64 = base64 || value.kind == RawKind::kBase64;
  if (value.kind != RawKind::kText && value.kind != RawKind::kBase64) return no_byte_string();
  std::optional<Bytes> read = base64 ? parse_base64(value.text) : parse_hex(value.text);
  if (!read) return refusal(Reason::kBadHex, base64 ? "it is not base64" : explain_text(value.text));
  bytes = std::move(*read);
  return std::nullopt;
}

}  // namespace

std::optional<Fault> read_bytes(const JsonNode& node, bool base64, Bytes& bytes) {
  if (!node.value.is_nested()) return read_scalar(node.value, base64, bytes);
  const JsonNode* list = &node;
  if (node.value.kind == RawKind::kObject) {
    const JsonNode* const type = node.find("type");
    list = type != nullptr && type->value.text == "Buffer" && node.size == 2 ? node.find("data") : nullptr;
  }
  if (list == nullptr || list->value.kind != RawKind::kList) return no_byte_string();
  bytes.clear();
  for (const JsonNode& element : *list) {
    const std::uint64_t byte = number_in(element.value).value_or(UINT64_MAX);
    if (element.value.kind != RawKind::kLiteral || byte > UINT8_MAX) return no_byte_string();
    bytes.push_back(static_cast<std::uint8_t>(byte));
  }
  return std::nullopt;
}

std::optional<Fault> read_bytes(const RawValue& value, bool base64, Bytes& bytes) {
  const bool in_cell = value.kind == RawKind::kText &&
                       (trim(value.text).starts_with('[') || trim(value.text).starts_with('{'));
  if (!value.is_nested() && !in_cell) return read_scalar(value, base64, bytes);
  JsonTree tree;
  const std::optional<Fault> fault = tree.parse(value.text);
  if (!fault) return read_bytes(tree.root(), base64, bytes);
  return fault->reason == Reason::kTooLarge ? fault : read_scalar(value, base64, bytes);
}

std::optional<std::uint64_t> number_in(const RawValue& value) {
  if (value.kind == RawKind::kInteger) return value.integer;
  return value.kind == RawKind::kText || value.kind == RawKind::kLiteral ? parse_number(value.text)
                                                                         : std::nullopt;
}

std::string about_surrogate(const RawValue& value) {
  return fmt::format("{} is half of a surrogate pair, and no character", value.text);
}

}  // namespace pairslice::host
