#include "host/jobs/kzg/forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/io/fields.hpp"
#include "host/io/json_tree.hpp"
#include "host/util/number.hpp"

namespace pairslice {
namespace host::kzg {
namespace {

struct Name {
  std::string_view usual;
  FieldType type;
  bool picks_form = false;
  std::string_view alias = {};
};

// The first four are a point proof's. Aliases follow all of these among the schema's inputs.
enum Field : std::uint8_t {
  kCommitment,
  kZ,
  kY,
  kProof,
  kInput,
  kBlob,
  kCell,
  kCellIndex,
  kIndex,
  kHash,
  kBlobs,
  kCells,
  kCommitments,
  kProofs,
  kCellIndices,
  kHashes
};
constexpr std::array<Name, 16> kNames{
    {{"commitment", FieldType::kG1Point, false, "kzg_commitment"},
     {"z", FieldType::kBytes, true},
     {"y", FieldType::kBytes},
     {"proof", FieldType::kG1Point, false, "kzg_proof"},
     {"input", FieldType::kBytes, true},
     {"blob", FieldType::kBytes, true, "data"},
     {"cell", FieldType::kBytes, true},
     {"cell_index", FieldType::kNumber, false, "column_index"},
     {"index", FieldType::kNumber},
     {"versioned_hash", FieldType::kBytes},
     {"blobs", FieldType::kJson, true},
     {"cells", FieldType::kJson, true, "column"},
     {"commitments", FieldType::kJson, false, "kzg_commitments"},
     {"proofs", FieldType::kJson, false, "kzg_proofs"},
     {"cell_indices", FieldType::kJson},
     {"versioned_hashes", FieldType::kJson, false, "blob_versioned_hashes"}}};

constexpr std::array kParts{
    &KzgRecord::blobs, &KzgRecord::commitments, &KzgRecord::cell_indices,     &KzgRecord::z,    &KzgRecord::y,
    &KzgRecord::cells, &KzgRecord::proofs,      &KzgRecord::versioned_hashes, &KzgRecord::index};

// Each step returns false once the record has a fault.
class FormReader {
 public:
  FormReader(const Schema& schema, const RawRecord& raw, bool recompute)
      : base64_(schema.reading.base64), recompute_(recompute) {
    for (std::size_t field = 0, alias = kNames.size(); field < kNames.size(); ++field) {
      values_[field] = raw.fields.values[kInputSlot + field];
      const RawValue other =
          kNames[field].alias.empty() ? RawValue() : raw.fields.values[kInputSlot + alias++];
      twice_[field] = other.given() && values_[field].given();
      // Beside `blobs`, `data` is a transaction's calldata.
      const bool is_calldata = field == kBlob && raw.fields.values[kInputSlot + kBlobs].given();
      if (other.given() && !is_calldata) values_[field] = other;
    }
    if (has(kBlobs)) values_[kInput] = {};
    if (recompute) values_[kProof] = values_[kProofs] = {};
  }

  std::optional<Fault> read(Record& record) {
    const RawValue& index = values_[kIndex];
    const std::string text =
        index.kind == RawKind::kInteger ? std::to_string(index.integer) : to_utf8(index.text);
    parts_.index.assign(text.begin(), text.end());
    if (is_clear() && read_form()) read_hashes();
    record.fields = to_record(std::move(parts_)).fields;
    return std::move(fault_);
  }

 private:
  [[nodiscard]] bool has(std::size_t field) const { return values_[field].given(); }

  bool fail(std::size_t field, Reason reason, std::string detail = {}, std::size_t item = 0) {
    fault_ = Fault{reason, std::string(kNames[field].usual), item, std::move(detail)};
    return false;
  }
  bool refuse_both(std::size_t field, std::string_view other) {
    return fail(field, Reason::kBadRecord,
                fmt::format("give {} or {}, not both", kNames[field].usual, other));
  }
  bool require(Field field) {
    const bool is_commitment = field == kCommitment || field == kCommitments;
    return has(field) || fail(field, Reason::kMissingField,
                              is_commitment && parts_.form != KzgForm::kPoint
                                  ? "engine_getBlobs, /eth/v1/beacon/blobs and Gloas's columns leave the "
                                    "commitments in the block, so add them from there"
                                  : "");
  }

  // Whether it is clear what the record means.
  bool is_clear() {
    std::optional<std::size_t> picker;
    for (std::size_t field = 0; field < kNames.size(); ++field) {
      if (!has(field)) continue;
      if (twice_[field]) return refuse_both(field, kNames[field].alias);
      if (kNames[field].picks_form && picker) return refuse_both(field, kNames[*picker].usual);
      if (kNames[field].picks_form) picker = field;
    }
    parts_.form = has(kBlob)    ? KzgForm::kBlob
                  : has(kBlobs) ? KzgForm::kBundle
                  : has(kCell)  ? KzgForm::kCell
                  : has(kCells) ? KzgForm::kCells
                                : KzgForm::kPoint;
    if (recompute_ && !has_blobs(parts_.form))
      return fail(picker.value_or(kBlob), Reason::kBadRecord, kOnlyBlobs);
    if (has(kBlob) && has(kProof) && has(kProofs)) return refuse_both(kProofs, "proof");
    if (has(kCells) && has(kIndex) && has(kCellIndices)) return refuse_both(kCellIndices, "index");
    const auto [wanted, other] = is_list(parts_.form) ? std::pair{kHashes, kHash} : std::pair{kHash, kHashes};
    return !has(other) ||
           fail(other, Reason::kBadRecord, fmt::format("this form of record takes {}", kNames[wanted].usual));
  }

  template <class Value>
  bool append(Field field, const Value& value, std::size_t size, Bytes& into, std::size_t item = 0) {
    Bytes bytes;
    if (const std::optional<Fault> bad = read_bytes(value, base64_, bytes))
      return fail(field, bad->reason, bad->detail, item);
    if (bytes.size() != size) {
      return fail(field, Reason::kBadLength,
                  fmt::format("it must {} {} bytes, not {}",
                              size == kPointBytes ? "be a compressed point of" : "have", size, bytes.size()),
                  item);
    }
    if (into.capacity() == 0) {
      into = std::move(bytes);
    } else {
      into.insert(into.end(), bytes.begin(), bytes.end());
    }
    return true;
  }

  bool one(Field field, std::size_t size, Bytes& into) {
    return require(field) && append(field, values_[field], size, into);
  }

  bool cell_index(Field field, const RawValue& value, std::size_t copies, std::size_t item = 0) {
    if (!value.given()) return fail(field, Reason::kMissingField, {}, item);
    const std::uint64_t index = number_in(value).value_or(kCellsOfBlob);
    if (index >= kCellsOfBlob)
      return fail(field, Reason::kBadRecord, "expected a whole number from 0 to 127", item);
    parts_.cell_indices.insert(parts_.cell_indices.end(), copies, static_cast<std::uint8_t>(index));
    return true;
  }

  // Parses the list into `tree_`. The first of a record sets `count_`.
  bool open_list(Field field) {
    if (!require(field)) return false;
    if (!tree_) tree_.emplace();
    const std::optional<Fault> bad =
        values_[field].kind == RawKind::kSubtree ? tree_->parse(values_[field].text) : Fault{};
    if (bad && bad->reason == Reason::kTooLarge) return fail(field, bad->reason, bad->detail);
    if (bad || list().value.kind != RawKind::kList)
      return fail(field, Reason::kBadRecord, "expected a JSON list");
    if (list().size == 0) return fail(field, Reason::kBadLength, "the list is empty");
    if (count_ == 0) count_ = list().size;
    return true;
  }
  [[nodiscard]] const JsonNode& list() const { return tree_.value().root(); }

  bool has_length(Field field, std::size_t length) {
    if (list().size == length) return true;
    const bool has_choice = field == kProofs && parts_.form == KzgForm::kBundle;
    return fail(field, Reason::kBadLength,
                fmt::format("it must have {}{} elements, not {}", length,
                            has_choice ? fmt::format(" or {}", count_ * kCellsOfBlob) : "", list().size));
  }

  // From the list that is open. `each` elements belong to an item.
  bool take_list(Field field, std::size_t size, Bytes& into, std::size_t each = 1) {
    if (!has_length(field, count_ * each)) return false;
    into.reserve(std::min(count_ * each * size, values_[field].text.size()));
    for (std::size_t i = 0; const JsonNode& element : list()) {
      if (!append(field, element, size, into, 1 + i++ / each)) return false;
    }
    return true;
  }
  bool many(Field field, std::size_t size, Bytes& into) {
    return open_list(field) && take_list(field, size, into);
  }

  bool blob_proofs() {
    if (recompute_) return true;
    if (parts_.form == KzgForm::kBlob && !has(kProofs)) return one(kProof, kPointBytes, parts_.proofs);
    if (!open_list(kProofs)) return false;
    parts_.cell_proofs = parts_.form == KzgForm::kBlob || list().size == count_ * kCellsOfBlob;
    return take_list(kProofs, kPointBytes, parts_.proofs, parts_.cell_proofs ? kCellsOfBlob : 1);
  }

  bool cell_indices() {
    if (has(kIndex)) return cell_index(kIndex, values_[kIndex], count_);
    if (!open_list(kCellIndices) || !has_length(kCellIndices, count_)) return false;
    for (std::size_t item = 1; const JsonNode& element : list()) {
      if (!cell_index(kCellIndices, element.value, 1, item++)) return false;
    }
    return true;
  }

  bool precompile() {
    Bytes input;
    if (!one(kInput, 3 * kWordBytes + 2 * kPointBytes, input)) return false;
    for (auto next = input.begin(); Bytes* const part : {&parts_.versioned_hashes, &parts_.z, &parts_.y,
                                                         &parts_.commitments, &parts_.proofs}) {
      const auto from = std::exchange(next, next + (next - input.begin() < 96 ? kWordBytes : kPointBytes));
      part->assign(from, next);
    }
    return true;
  }

  bool read_form() {
    count_ = is_list(parts_.form) ? 0 : 1;
    const auto commitment = [&] { return one(kCommitment, kPointBytes, parts_.commitments); };
    const auto proof = [&] { return one(kProof, kPointBytes, parts_.proofs); };
    const auto commitments = [&] { return many(kCommitments, kPointBytes, parts_.commitments); };
    switch (parts_.form) {
      case KzgForm::kBlob: return one(kBlob, kBlobBytes, parts_.blobs) && commitment() && blob_proofs();
      case KzgForm::kBundle: return many(kBlobs, kBlobBytes, parts_.blobs) && commitments() && blob_proofs();
      case KzgForm::kCell:
        return commitment() && cell_index(kCellIndex, values_[kCellIndex], 1) &&
               one(kCell, kCellBytes, parts_.cells) && proof();
      case KzgForm::kCells:
        return commitments() && cell_indices() && many(kCells, kCellBytes, parts_.cells) &&
               many(kProofs, kPointBytes, parts_.proofs);
      default:
        return has(kInput) ? precompile()
                           : commitment() && one(kZ, kWordBytes, parts_.z) && one(kY, kWordBytes, parts_.y) &&
                                 proof();
    }
  }

  void read_hashes() {
    if (has(kHash)) one(kHash, kWordBytes, parts_.versioned_hashes);
    if (has(kHashes)) many(kHashes, kWordBytes, parts_.versioned_hashes);
  }

  bool base64_;
  bool recompute_;
  std::array<RawValue, kNames.size()> values_;
  std::array<bool, kNames.size()> twice_{};  // under its name and under its alias
  std::optional<JsonTree> tree_;
  std::size_t count_ = 0;  // of blobs or cells
  KzgRecord parts_;
  std::optional<Fault> fault_;
};

template <bool kRecompute>
std::optional<Fault> bind_form(const Schema& schema, const RawRecord& raw, Record& record) {
  return FormReader(schema, raw, kRecompute).read(record);
}

}  // namespace

Schema record_schema(bool recompute) {
  Schema schema{
      .plain_cells = true,
      .wrappers = {"blob_sidecars", "blobs_bundle"},
      .about_bare_values = "; a bare blob, as from /eth/v1/beacon/blobs, needs its commitment from the block",
      .usual_inputs = 4,
      .bind = recompute ? bind_form<true> : bind_form<false>,
      .outputs = {{"item", FieldType::kNumber, kNumberBytes, true},
                  {"index", FieldType::kText},
                  {"versioned_hash", FieldType::kBytes, kWordBytes, true}},
      .counted_value = kProofsValue,
      .passing = Status::kValid};
  for (const auto member : {&Name::usual, &Name::alias}) {
    for (const Name& name : kNames) {
      if (!(name.*member).empty())
        schema.inputs.push_back({.name = name.*member, .type = name.type, .picks_form = name.picks_form});
    }
  }
  return schema;
}

std::optional<KzgRecord> take_parts(Record& record) {
  std::vector<Bytes> fields = std::exchange(record.fields, {});
  if (fields.size() != kParts.size() + 1 || fields.back().size() != 2 ||
      fields.back()[0] > static_cast<int>(KzgForm::kCells))
    return std::nullopt;
  KzgRecord parts{static_cast<KzgForm>(fields.back()[0]), fields.back()[1] != 0};
  for (std::size_t i = 0; i < kParts.size(); ++i) parts.*kParts[i] = std::move(fields[i]);
  return parts;
}

std::size_t size_of(const Record& record, Bytes KzgRecord::*part) {
  const auto index = static_cast<std::size_t>(std::ranges::find(kParts, part) - kParts.begin());
  return index < record.fields.size() ? record.fields[index].size() : 0;
}

std::string usual_name(const std::string& field) {
  const auto* const found = std::ranges::find(kNames, field, &Name::alias);
  return field.empty() || found == kNames.end() ? field : std::string(found->usual);
}

}  // namespace host::kzg

// NOLINTNEXTLINE(performance-unnecessary-value-param): Its parts are moved, through pointers to members.
Record to_record(KzgRecord record) {
  Record made;
  made.fields.reserve(host::kzg::kParts.size() + 1);
  for (const auto part : host::kzg::kParts) made.fields.push_back(std::move(record.*part));
  made.fields.push_back(
      {static_cast<std::uint8_t>(record.form), static_cast<std::uint8_t>(record.cell_proofs)});
  return made;
}

}  // namespace pairslice
