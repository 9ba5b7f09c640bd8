// The fields of each operation's records and results.
#pragma once

#include <string_view>
#include <vector>

#include "pairslice/engine.hpp"

namespace pairslice::host {

// Points come first.
enum class FieldType : std::uint8_t {
  kG1Point,
  kG2Point,
  kPublicKey,
  kSignature,
  kMessage,
  kSecret,
  kBytes,
  kNumber,     // 8 bytes, big-endian
  kCoordinate  // a number in hex, and a member of `start`
};

struct FieldSpec {
  std::string_view name;
  FieldType type;
  std::size_t length = 0;  // of kBytes or kNumber, unless any will do
  bool optional = false;   // absent, it is empty
};

inline constexpr std::string_view kIdField = "id";
inline constexpr std::string_view kPairsField = "pairs";
inline constexpr std::string_view kTextField = "message_text";  // may stand for a kMessage field
inline constexpr std::string_view kInputField = "input";
inline constexpr std::string_view kKeysField = "pubkeys";
inline constexpr std::string_view kIndicesField = "indices";
inline constexpr std::string_view kMessagesField = "messages";
inline constexpr std::string_view kRoundField = "round";  // a number, as is the next
inline constexpr std::string_view kWeightField = "end_weight";
inline constexpr std::string_view kStartField = "start";  // an object of x and y, as is the next
inline constexpr std::string_view kEndField = "end";

struct Schema {
  std::vector<FieldSpec> inputs;  // in the order in which faults are reported
  bool listed = false;            // the inputs repeat, as the objects of the list `pairs`
  bool precompile = false;        // `input` may stand for `pairs`
  bool aggregates = false;        // lists may stand for `pubkey` and `message`
  bool compressed_only = false;   // points have no second encoding
  bool walks = false;             // the first two inputs may come as the object `start`
  std::vector<std::string_view> outputs;

  // Element `index` of Record::fields, and a fault in it. `aggregate` is the record's.
  [[nodiscard]] const FieldSpec& input(std::size_t index, const std::optional<Aggregate>& aggregate) const;
  [[nodiscard]] Fault fault(std::size_t index, Reason reason, std::string detail = {},
                            const std::optional<Aggregate>& aggregate = std::nullopt) const;
};

// A fault in element `index` of a list, counting from 0.
Fault list_fault(std::string_view list, std::size_t index, Reason reason, const std::string& detail = {});

inline constexpr std::string_view kBlsCurve = "bls12-381";

// Whether the operation exists on BLS12-381 alone.
inline bool needs_bls(Operation operation) { return operation >= Operation::kProvePossession; }
// The one that the job names or implies.
inline std::string curve_name(const Job& job) {
  return job.curve.empty() && (needs_bls(job.operation) || !job.scheme.empty()) ? std::string(kBlsCurve)
                                                                                : job.curve;
}

// With `bls`, records have the further forms that only BLS12-381 knows.
const Schema& schema_of(Operation operation, bool bls = false);
inline const Schema& schema_of(const Job& job) {
  return schema_of(job.operation, curve_name(job) == kBlsCurve);
}
// Of `rho walk`. The value of `end` has x in its first half, and y in the second.
const Schema& walk_schema();

}  // namespace pairslice::host
