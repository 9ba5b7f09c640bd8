#include "host/jobs/common/validate.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

#include "host/algebra/points.hpp"
#include "host/jobs/common/foreign_points.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {
namespace {

using core::PointStatus;

// A field of the record in hand.
struct Place {
  const Schema& schema;
  const Record& record;
  std::size_t field;

  [[nodiscard]] const FieldSpec& spec() const { return schema.input(field, record.aggregate); }
  [[nodiscard]] const Bytes& bytes() const { return record.fields[field]; }
  [[nodiscard]] bool is_point() const { return spec().is_point(); }
  [[nodiscard]] Fault fault(Reason reason, std::string detail = {}) const {
    return schema.fault(field, reason, std::move(detail), record.aggregate);
  }
};

// How many fields a record has, unless it is a list of pairs.
std::size_t fields_wanted(const Schema& schema, const Record& record) {
  if (!record.aggregate) return schema.inputs.size();
  return record.aggregate->keys + record.aggregate->messages.value_or(1) + 1;
}

std::optional<Fault> check_size(const Schema& schema, const Record& record) {
  if (schema.listed && record.fields.size() > schema.inputs.size() * kMaxPairs)
    return Fault{Reason::kTooLarge, std::string(kPairsField)};
  if (!schema.listed && record.fields.size() > fields_wanted(schema, record))
    return Fault{.detail = "the record has too many fields"};
  return std::nullopt;
}

// The fault of a record whose fields are good as far as they go.
std::optional<Fault> fault_at_end(const Schema& schema, const Record& record) {
  const std::size_t given = record.fields.size();
  if (record.fault) return record.fault;
  if (schema.listed && given == 0 && !record.precompile)
    return Fault{Reason::kBadLength, std::string(kPairsField), 0, "the list is empty"};
  if (schema.listed ? given % schema.inputs.size() == 0 : given == fields_wanted(schema, record))
    return std::nullopt;
  return schema.fault(given, Reason::kMissingField, {}, record.aggregate);
}

// There are three passes over the records, with the work on their points between them. Each pass may find a
// fault in an earlier field than the last did, and then that one is reported.
class Validator {
 public:
  explicit Validator(Batch& batch)
      : batch_(batch), schema_(batch.task.schema), curve_(batch.task.curve), digits_(digit_table(curve_)) {
    columns_.emplace_back(curve_.g1);
    if (&curve_.g2 != &curve_.g1) columns_.emplace_back(curve_.g2);
  }

  // With `lazy`, settle() must follow. `only` is as for validate_lazily().
  Validated run(bool lazy, const core::Group* only = nullptr) {
    std::vector<Accepted> records;
    records.reserve(batch_.records.size());
    for (std::size_t index = 0; index < batch_.records.size(); ++index) {
      records.push_back({index, {}});
      batch_.results[index].fault = collect(batch_.records[index], records.back().fields);
    }
    for (Column& column : columns_) {
      column.parsed = parse_points(batch_.runner, column.group, column.encodings);
      column.rows.resize(column.encodings.size());
    }
    for (Accepted& record : records) {
      if (std::optional<Fault> earlier = choose_rows(record))
        batch_.results[record.index].fault = std::move(earlier);
    }
    Validated valid{batch_, {}, std::move(digits_)};
    valid.points.reserve(columns_.size());
    for (Column& to : columns_) {
      // Few points are not tested together, and so save a launch.
      constexpr std::size_t kFewestTogether = 128;
      to.lazy = lazy && (only == nullptr || only == &to.group) && to.group.decompress &&
                to.to_decode.size() >= kFewestTogether;
      valid.points.push_back(to.lazy
                                 ? decompress_points(batch_.runner, to.group, to.parsed.rows, to.to_decode)
                                 : decode_points(batch_.runner, to.group, to.parsed.rows, to.to_decode));
      valid.members.emplace_back(batch_.runner, to.group, valid.points.back(),
                                 to.lazy ? to.to_decode.size() : 0);
      to.parsed = {Table(1)};
    }
    std::erase_if(records, [&](const Accepted& record) {
      std::optional<Fault>& fault = batch_.results[record.index].fault;
      if (std::optional<Fault> earlier = inspect(record, valid, false)) fault = std::move(earlier);
      if (fault && lazy) refused_.push_back(record);
      return fault.has_value();
    });
    valid.records = std::move(records);
    return valid;
  }

  void settle(Validated& valid) {
    bool all_members = true;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      RowIndices open;
      for (RowIndex row = 0; columns_[i].lazy && row < columns_[i].to_decode.size(); ++row) {
        if (!valid.members[i].is_member(row) &&
            columns_[i].group.status(valid.points[i][row]) == PointStatus::kNotInSubgroup)
          open.push_back(row);
      }
      valid.members[i].test(open);
      all_members = all_members &&
                    std::ranges::all_of(open, [&](RowIndex row) { return valid.members[i].is_member(row); });
    }
    if (all_members) return;
    for (const std::vector<Accepted>* records : {&valid.records, &refused_}) {
      for (const Accepted& record : *records) {
        Result& result = batch_.results[record.index];
        if (std::optional<Fault> fault = inspect(record, valid, true))
          result = {.origin = std::move(result.origin), .fault = std::move(fault)};
      }
    }
  }

  // Adds to the detail of each refused point what else it might be.
  void explain() {
    for (const Column& to : columns_) {
      std::vector<RefusedPoint> values;
      std::vector<Fault*> faults;
      for (const auto& [index, field] : suspects_) {
        const Place place{schema_, batch_.records[index], field};
        if (&column(place) != &to) continue;
        Fault& fault = batch_.results[index].fault.value();
        if (!place.bytes().empty() && is_all_zeros(place.bytes())) {
          add_hint(fault, fmt::format("it is all zeros{}", place.spec().if_zeros));
        } else if (has_schemes(curve_) && fault.reason != Reason::kInfinity) {
          values.push_back({place.bytes(), &codec(place, to.group)});
          faults.push_back(&fault);
        }
      }
      if (values.empty()) continue;
      const auto hints = explain_points(batch_.runner, to.group, &to.group == &curve_.g2, values);
      for (std::size_t i = 0; i < hints.size(); ++i) add_hint(*faults[i], hints[i]);
    }
  }

 private:
  static void add_hint(Fault& fault, std::string_view hint) {
    if (!hint.empty()) fault.detail.append(fault.detail.empty() ? "" : "; ").append(hint);
  }

  // The fault of a point, which is the record's first so far.
  Fault suspect(const Place& place, Fault fault) {
    suspects_[&place.record - batch_.records.data()] = place.field;
    return fault;
  }

  // The points of one group.
  struct Column {
    explicit Column(const core::Group& of) : group(of) {}
    const core::Group& group;
    std::vector<EncodedPoint> encodings;
    ParsedPoints parsed{Table(1)};
    RowIndices to_decode;                       // encodings
    std::vector<std::optional<RowIndex>> rows;  // by encoding: its place among those
    std::optional<RowIndex> infinity;           // One row serves all points at infinity.
    bool lazy = false;                          // Decoding has left out the subgroup test.
  };

  [[nodiscard]] bool in_g1(const Place& place) const {
    return &batch_.task.group_of(place.spec().type) == &curve_.g1;
  }
  Column& column(const Place& place) { return in_g1(place) ? columns_.front() : columns_.back(); }
  [[nodiscard]] const core::Codec& codec(const Place& place, const core::Group& group) const {
    return place.record.precompile ? group.precompile : batch_.task.codec(group);
  }

  // Takes fields up to the first fault that shows in their number or length. For now, a point's row is that
  // of its encoding.
  std::optional<Fault> collect(Record& record, std::vector<Decoded>& fields) {
    while (!record.fault && record.fields.size() < schema_.inputs.size() &&
           schema_.inputs[record.fields.size()].optional)
      record.fields.emplace_back();
    fields.reserve(record.fields.size());
    for (Place place{schema_, record, 0};; ++place.field) {
      std::optional<Fault> fault =
          record.aggregate ? batch_.task.aggregate_fault(*record.aggregate, place.field) : std::nullopt;
      if (!fault && place.field == 0) fault = check_size(schema_, record);
      if (fault) return fault;
      if (place.field == record.fields.size()) return fault_at_end(schema_, record);
      Decoded decoded;
      if (place.is_point()) {
        fault = collect_point(place, decoded);
        if (fault) return suspect(place, *fault);
      } else {
        fault = place.spec().type == FieldType::kSecret ? parse_secret(place, decoded) : check_length(place);
      }
      if (fault) return fault;
      fields.push_back(decoded);
    }
  }

  static std::optional<Fault> check_length(const Place& place) {
    const FieldSpec& spec = place.spec();
    const std::size_t size = place.bytes().size();
    if (spec.length == 0 || size == spec.length || (spec.optional && size == 0)) return std::nullopt;
    return place.fault(Reason::kBadLength, fmt::format("it must have {} bytes, not {}", spec.length, size));
  }

  std::optional<Fault> collect_point(const Place& place, Decoded& decoded) {
    Column& to = column(place);
    const core::Codec& form = codec(place, to.group);
    const Bytes& bytes = place.bytes();
    if (schema_.compressed_only && bytes.size() != form.bytes) {
      const bool compressed = form.lengths != std::to_string(form.bytes);
      return place.fault(Reason::kBadLength,
                         fmt::format("it must be a {}point of {} bytes, not {}",
                                     compressed ? "compressed " : "", form.bytes, bytes.size()));
    }
    // Many short fields would otherwise take far more memory than their record does.
    if (bytes.size() < form.bytes) {
      if (const PointStatus status = parse_as(to.group, form, bytes); status == PointStatus::kBadLength)
        return unparsable(place, status);
    }
    decoded.row = static_cast<RowIndex>(to.encodings.size());
    // Equal keys share a row, which is how verification groups them.
    if (place.spec().type == FieldType::kPublicKey && has_schemes(curve_))
      decoded.row =
          keys_.try_emplace({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, decoded.row)
              .first->second;
    if (decoded.row == to.encodings.size()) to.encodings.push_back({bytes, &form});
    return std::nullopt;
  }

  // Gives each point its row for Group::decode, and drops the fields from the first that cannot be one.
  std::optional<Fault> choose_rows(Accepted& record) {
    for (Place place{schema_, batch_.records[record.index], 0}; place.field < record.fields.size();
         ++place.field) {
      if (!place.is_point()) continue;
      Decoded& decoded = record.fields[place.field];
      Column& to = column(place);
      const PointStatus status = to.parsed.statuses[decoded.row];
      decoded.infinity = status == PointStatus::kInfinity;
      if (status != PointStatus::kFinite &&
          (!decoded.infinity || place.spec().type == FieldType::kPublicKey)) {
        record.fields.resize(place.field);
        return suspect(place, status == PointStatus::kInfinity ? place.fault(Reason::kInfinity)
                                                               : unparsable(place, status));
      }
      std::optional<RowIndex>& row = decoded.infinity ? to.infinity : to.rows[decoded.row];
      if (!row) {
        row = static_cast<RowIndex>(to.to_decode.size());
        to.to_decode.push_back(decoded.row);
      }
      decoded.row = *row;
    }
    return std::nullopt;
  }

  Fault unparsable(const Place& place, PointStatus status) {
    const core::Codec& form = codec(place, column(place).group);
    Fault fault =
        status == PointStatus::kBadLength
            ? wrong_point_length(place)
            : place.fault(Reason::kBadEncoding, std::string(form.flaw ? form.flaw(place.bytes()) : ""));
    const core::Group& other = in_g1(place) ? curve_.g2 : curve_.g1;
    if (!is_all_zeros(place.bytes()) &&
        parse_as(other, codec(place, other), place.bytes()) == PointStatus::kFinite) {
      fault.detail += fmt::format("{}it looks like a point in G{}{}", fault.detail.empty() ? "" : "; ",
                                  in_g1(place) ? 2 : 1, schema_.aggregates ? ": check the scheme" : "");
    }
    return fault;
  }

  static PointStatus parse_as(const core::Group& group, const core::Codec& form, const Bytes& bytes) {
    return form.parse(bytes, Table(group.decode.input_words.at(0), 1)[0]);
  }

  Fault wrong_point_length(const Place& place) {
    const char* const thing = columns_.size() == 1 ? "point" : in_g1(place) ? "point in G1" : "point in G2";
    const core::Group& group = column(place).group;
    const auto takes = [&](const core::Group& in, const core::Codec& form) {
      return parse_as(in, form, place.bytes()) != PointStatus::kBadLength;
    };
    Fault fault = wrong_length(place, thing, codec(place, group).lengths, [&](const core::Curve& other) {
      return takes(other.g1, other.g1.codec()) || takes(other.g2, other.g2.codec());
    });
    for (const core::Codec& form : group.codecs) {
      if (takes(group, form)) fault.detail += fmt::format("; that length fits the encoding {}", form.name);
    }
    return fault;
  }

  std::optional<Fault> parse_secret(const Place& place, Decoded& decoded) {
    decoded.row = static_cast<RowIndex>(digits_.size());
    const core::SecretStatus status = curve_.scalars.recode_secret(place.bytes(), digits_.append());
    if (status == core::SecretStatus::kValid) return std::nullopt;
    digits_.remove_last();
    if (status == core::SecretStatus::kOutOfRange)
      return place.fault(Reason::kBadEncoding, "a secret lies between 1 and the group's order");
    return wrong_length(
        place, "secret", std::to_string(curve_.scalars.secret_bytes),
        [&](const core::Curve& other) { return other.scalars.secret_bytes == place.bytes().size(); });
  }

  template <class Fits>
  [[nodiscard]] Fault wrong_length(const Place& place, std::string_view thing, std::string_view lengths,
                                   const Fits& fits) const {
    std::string detail =
        fmt::format("a {} of {} has {} bytes, not {}", thing, curve_.name, lengths, place.bytes().size());
    for (const core::CurveEntry& other : core::curves()) {
      if (other.name != curve_.name && fits(other.curve()))
        detail += fmt::format("; that length fits {}", other.name);
    }
    return place.fault(Reason::kBadLength, detail);
  }

  // Until the points are `settled`, an untested one passes.
  std::optional<Fault> inspect(const Accepted& record, const Validated& valid, bool settled) {
    for (Place place{schema_, batch_.records[record.index], 0}; place.field < record.fields.size();
         ++place.field) {
      const Decoded& decoded = record.fields[place.field];
      if (!place.is_point() || decoded.infinity) continue;
      const std::size_t which = in_g1(place) ? 0 : columns_.size() - 1;
      const PointStatus status = columns_[which].group.status(valid.points[which][decoded.row]);
      if (status == PointStatus::kFinite) continue;
      if (columns_[which].lazy && status == PointStatus::kNotInSubgroup &&
          (!settled || valid.members[which].is_member(decoded.row)))
        continue;
      return suspect(place, place.fault(status == PointStatus::kNotInSubgroup ? Reason::kNotInSubgroup
                                                                              : Reason::kNotOnCurve));
    }
    return std::nullopt;
  }

  Batch& batch_;
  const Schema& schema_;
  const core::Curve& curve_;
  Table digits_;
  std::vector<Column> columns_;
  std::unordered_map<std::string_view, RowIndex> keys_;
  std::vector<Accepted> refused_;                // An earlier field of these may yet turn out bad.
  std::map<std::size_t, std::size_t> suspects_;  // by record: the field of the point that was refused
};

}  // namespace

Validated validate(Batch& batch) {
  Validator validator(batch);
  Validated valid = validator.run(false);
  validator.explain();
  return valid;
}

void validate_lazily(Batch& batch, const std::function<void(Validated&)>& judge, const core::Group* only) {
  Validator validator(batch);
  Validated valid = validator.run(!batch.task.job.exact, only);
  judge(valid);
  validator.settle(valid);
  validator.explain();
}

RowIndices Validated::rows(std::string_view field) const {
  const std::size_t index = batch.task.schema.index_of(field);
  RowIndices column;
  column.reserve(records.size());
  for (const Accepted& record : records) column.push_back(record.fields[index].row);
  return column;
}

std::vector<core::ByteView> Validated::bytes(std::string_view field) const {
  const std::size_t index = batch.task.schema.index_of(field);
  std::vector<core::ByteView> column;
  column.reserve(records.size());
  for (const Accepted& record : records) column.emplace_back(batch.records[record.index].fields[index]);
  return column;
}

}  // namespace pairslice::host
