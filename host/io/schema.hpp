// The fields of a job's records and results. Readers and writers know a job only through this.
#pragma once

#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "host/io/reading.hpp"
#include "pairslice/records.hpp"

namespace pairslice::host {

// Points come first. All that have no comment are written in hex.
enum class FieldType : std::uint8_t {
  kG1Point,
  kG2Point,
  kPublicKey,
  kSignature,
  kMessage,
  kSecret,
  kBytes,
  kGt,
  kNumber,       // written in decimal, and held as 8 bytes, big-endian
  kHexNumber,    // written in any number of hex digits, and held big-endian
  kJson,         // any JSON value, held as its text
  kText,         // only as an output
  kCoordinates,  // two halves, written as the hex numbers of an object's x and y; only as an output
};

// A number, or why the text is none.
using NumberOrWhy = std::variant<std::uint64_t, const char*>;
inline constexpr const char* kNoNumber = "expected a whole number below 2^64, in decimal digits";

struct FieldSpec {
  std::string_view name;  // "a.b" may also be given as the member b of an object a
  FieldType type;
  std::size_t length = 0;  // of kBytes or kNumber, unless any will do
  bool optional = false;   // If it is absent, it is empty.
  NumberOrWhy (*read_text)(std::string_view) =
      nullptr;                  // for a kNumber that text may give in other forms too
  std::string_view alias = {};  // another name, which counts only where this one is absent
  // An optional input that is no sign of a record. Unless the schema is joined, a bad one counts as absent.
  bool note = false;
  std::string_view if_zeros = {};  // what a point of all zeros means here
  bool picks_form = false;         // See Schema::bind.

  [[nodiscard]] bool is_point() const { return type <= FieldType::kSignature; }
  // The object that it is a member of, or empty.
  [[nodiscard]] std::string_view object() const {
    const std::size_t dot = name.find('.');
    return name.substr(0, dot == std::string_view::npos ? 0 : dot);
  }
};

// The names that any schema may have, for an id and for the other forms of a Record.
inline constexpr std::string_view kIdField = "id";
inline constexpr std::string_view kPairsField = "pairs";
inline constexpr std::string_view kTextField = "message_text";  // may stand for a kMessage field
inline constexpr std::string_view kInputField = "input";
inline constexpr std::string_view kKeysField = "pubkeys";
inline constexpr std::string_view kIndicesField = "indices";
inline constexpr std::string_view kMessagesField = "messages";

struct RawRecord;

struct Schema {
  std::vector<FieldSpec> inputs;  // in the order in which faults are reported
  bool listed = false;            // The inputs repeat, as the objects of the list `pairs`.
  bool precompile = false;        // `input` may stand for `pairs`.
  bool aggregates = false;        // Lists may stand for `pubkey` and `message`.
  bool compressed_only = false;   // Points have no second encoding.
  // All inputs are kJson, and a record has one field: the text of an object with those that were given.
  bool joined = false;
  bool plain_cells = false;  // A cell for a kJson input is a string, unless it starts with [, { or ".
  std::vector<std::string_view> wrappers = {};  // names that may hold records, besides `data` and `result`
  std::string_view about_bare_values = {};      // what to add about an element of a list that is no object
  // If not 0, a header of CSV that names this many inputs is complete, and the first ones are the usual.
  std::size_t usual_inputs = 0;
  // If not null, records have several forms, and this makes the fields. An empty cell is then absent. An
  // object with a wrapper's name is one whatever else it has, and only an input that picks a form is out of
  // place there.
  std::optional<Fault> (*bind)(const Schema& schema, const RawRecord& raw, Record& record) = nullptr;
  // If not null, the last input may stand for all others where the first is absent. This appends those.
  std::optional<Fault> (*unpack)(const Bytes& packed, std::vector<Bytes>& fields) = nullptr;
  // If not null, it completes a record from the one before it, as that was written.
  void (*follow)(const Record& before, Record& record) = nullptr;
  Reading reading = {};

  std::vector<FieldSpec> outputs;  // the first of Result::values; any further ones are not written
  std::optional<std::size_t> counted_value = {};  // the one of them that the summary adds up
  Status passing = Status::kOk;                   // or kValid, for a job that gives verdicts
  bool values_only = false;                       // Results have no record number or status.
  // If set, a result is a record of that schema: its inputs, then the outputs to expect.
  std::shared_ptr<const Schema> sampled;

  [[nodiscard]] bool has_secret() const { return !inputs.empty() && inputs[0].type == FieldType::kSecret; }
  [[nodiscard]] bool gives_secret() const {
    return !outputs.empty() && outputs[0].type == FieldType::kSecret;
  }

  // The place of the input of this name, which must exist.
  [[nodiscard]] std::size_t index_of(std::string_view name) const;
  // Element `index` of Record::fields, and a fault in it. `aggregate` is the record's.
  [[nodiscard]] const FieldSpec& input(std::size_t index, const std::optional<Aggregate>& aggregate) const;
  [[nodiscard]] Fault fault(std::size_t index, Reason reason, std::string detail = {},
                            const std::optional<Aggregate>& aggregate = std::nullopt) const;
};

// A fault in element `index` of a list, counting from 0.
Fault list_fault(std::string_view list, std::size_t index, Reason reason, const std::string& detail = {});

}  // namespace pairslice::host
