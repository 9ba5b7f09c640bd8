// The fields of each operation's records and results.
#pragma once

#include <string_view>
#include <vector>

#include "pairslice/records.hpp"

namespace pairslice::host {

enum class FieldType : std::uint8_t { kG1Point, kG2Point, kPublicKey, kMessage, kSecret };

struct FieldSpec {
  std::string_view name;
  FieldType type;
};

inline constexpr std::string_view kIdField = "id";
inline constexpr std::string_view kPairsField = "pairs";
inline constexpr std::string_view kTextField = "message_text";  // may stand for a kMessage field

struct Schema {
  std::vector<FieldSpec> inputs;  // in the order in which faults are reported
  bool listed = false;            // the inputs repeat, as the objects of the list `pairs`
  std::vector<std::string_view> outputs;

  // A fault in element `index` of Record::fields.
  [[nodiscard]] Fault fault(std::size_t index, Reason reason, std::string detail = {}) const;
};

const Schema& schema_of(Operation operation);

}  // namespace pairslice::host
