// A value of a record as it was written, and the byte strings and numbers that it may stand for.
#pragma once

#include <optional>
#include <string_view>

#include "pairslice/records.hpp"

namespace pairslice::host {

enum class RawKind : std::uint8_t {
  kAbsent,
  kNull,
  kText,
  kLiteral,
  kList,
  kObject,
  kSubtree,
  kLoneSurrogate,
  // Only columns have these three.
  kBytes,
  kBase64,
  kInteger
};

struct RawValue {
  RawKind kind = RawKind::kAbsent;
  bool repeated = false;
  bool by_alias = false;  // under a name that counts only where the usual one is absent
  std::string_view text;  // of kText; the escape of kLoneSurrogate; or else as written
  std::uint64_t integer = 0;

  [[nodiscard]] bool given() const { return kind != RawKind::kAbsent && kind != RawKind::kNull; }
  [[nodiscard]] bool is_nested() const { return kind == RawKind::kList || kind == RawKind::kObject; }
};

struct JsonNode;

// These read hex, or else base64; a JSON list of integers from 0 to 255; or Node's Buffer. A fault that they
// return names no field.
std::optional<Fault> read_bytes(const RawValue& value, bool base64, Bytes& bytes);
std::optional<Fault> read_bytes(const JsonNode& node, bool base64, Bytes& bytes);

std::optional<std::uint64_t> number_in(const RawValue& value);
std::string about_surrogate(const RawValue& value);

}  // namespace pairslice::host
