#include "host/jobs/validate.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <utility>

#include "host/jobs/shape.hpp"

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
  [[nodiscard]] bool is_point() const { return spec().type <= FieldType::kSignature; }
  [[nodiscard]] Fault fault(Reason reason, std::string detail = {}) const {
    return schema.fault(field, reason, std::move(detail), record.aggregate);
  }
};

class Validator {
 public:
  explicit Validator(Batch& batch)
      : batch_(batch), schema_(batch.task.schema), curve_(batch.task.curve), digits_(digit_table(curve_)) {
    columns_.emplace_back(curve_.g1);
    if (&curve_.g2 != &curve_.g1) columns_.emplace_back(curve_.g2);
  }

  Validated run() {
    std::vector<Accepted> records;
    records.reserve(batch_.records.size());
    for (Column& column : columns_) column.rows.reserve(2 * batch_.records.size() / columns_.size());
    for (std::size_t index = 0; index < batch_.records.size(); ++index) {
      records.push_back({index, {}});
      batch_.results[index].fault = parse(batch_.records[index], records.back().fields);
    }
    for (Column& column : columns_) column.rows = batch_.runner.run(column.group.decode, {column.rows.all()});
    // What the arithmetic finds lies in a field before the one at which parsing stopped.
    std::erase_if(records, [&](const Accepted& record) {
      std::optional<Fault>& fault = batch_.results[record.index].fault;
      if (std::optional<Fault> earlier = inspect(record)) fault = std::move(earlier);
      return fault.has_value();
    });

    Validated validated{curve_, {}, std::move(digits_), std::move(records)};
    for (Column& column : columns_) validated.points.push_back(std::move(column.rows));
    return validated;
  }

 private:
  struct Column {
    explicit Column(const core::Group& of) : group(of), rows(of.decode.input_words.at(0)) {}
    const core::Group& group;
    Table rows;
    std::optional<RowIndex> infinity;  // one row serves all points at infinity
  };

  [[nodiscard]] bool in_g1(const Place& place) const {
    const FieldType type = place.spec().type;
    const bool keys_in_g1 = batch_.task.scheme.keys_in_g1;
    return type == FieldType::kG1Point ||
           type == (keys_in_g1 ? FieldType::kPublicKey : FieldType::kSignature);
  }
  Column& column(const Place& place) { return in_g1(place) ? columns_.front() : columns_.back(); }

  // Stages fields up to the first fault that needs no arithmetic.
  std::optional<Fault> parse(Record& record, std::vector<Decoded>& fields) {
    while (!record.fault && record.fields.size() < schema_.inputs.size() &&
           schema_.inputs[record.fields.size()].optional)
      record.fields.emplace_back();
    fields.reserve(record.fields.size());
    for (Place place{schema_, record, 0};; ++place.field) {
      std::optional<Fault> fault = fault_before(batch_.task, record, place.field);
      if (fault) return fault;
      if (place.field == record.fields.size()) return fault_at_end(schema_, record);
      Decoded decoded;
      if (place.is_point()) {
        fault = parse_point(place, decoded);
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

  std::optional<Fault> parse_point(const Place& place, Decoded& decoded) {
    Column& to = column(place);
    const Bytes& bytes = place.bytes();
    if (schema_.compressed_only && bytes.size() != to.group.compressed_bytes()) {
      return place.fault(Reason::kBadLength, fmt::format("it must be a compressed point of {} bytes, not {}",
                                                         to.group.compressed_bytes(), bytes.size()));
    }
    // Equal keys share a row, which is how verification groups them.
    const bool is_key = place.spec().type == FieldType::kPublicKey;
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (const auto known = is_key ? keys_.find(text) : keys_.end(); known != keys_.end()) {
      decoded.row = known->second;
      return std::nullopt;
    }

    decoded.row = static_cast<RowIndex>(to.rows.size());
    const PointStatus status = to.group.parse(bytes, to.rows.append());
    decoded.infinity = status == PointStatus::kInfinity;
    if (status == PointStatus::kFinite) {
      if (is_key && has_schemes(curve_)) keys_.emplace(text, decoded.row);
      return std::nullopt;
    }
    if (decoded.infinity && !is_key) {
      if (to.infinity) to.rows.remove_last();
      to.infinity = decoded.row = to.infinity.value_or(decoded.row);
      return std::nullopt;
    }
    to.rows.remove_last();
    if (decoded.infinity) return place.fault(Reason::kInfinity);
    Fault fault =
        status == PointStatus::kBadLength ? wrong_point_length(place) : place.fault(Reason::kBadEncoding);
    if (parse_as(in_g1(place) ? curve_.g2 : curve_.g1, bytes) == PointStatus::kFinite) {
      fault.detail += fmt::format("{}it looks like a point in G{}{}", fault.detail.empty() ? "" : "; ",
                                  in_g1(place) ? 2 : 1, schema_.aggregates ? ": check the scheme" : "");
    }
    return fault;
  }

  static PointStatus parse_as(const core::Group& group, const Bytes& bytes) {
    return group.parse(bytes, Table(group.decode.input_words.at(0), 1)[0]);
  }

  Fault wrong_point_length(const Place& place) {
    const char* const thing = columns_.size() == 1 ? "point" : in_g1(place) ? "point in G1" : "point in G2";
    return wrong_length(place, thing, column(place).group.lengths, [&](const core::Curve& other) {
      return parse_as(other.g1, place.bytes()) != PointStatus::kBadLength ||
             parse_as(other.g2, place.bytes()) != PointStatus::kBadLength;
    });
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

  std::optional<Fault> inspect(const Accepted& record) {
    for (Place place{schema_, batch_.records[record.index], 0}; place.field < record.fields.size();
         ++place.field) {
      const Decoded& decoded = record.fields[place.field];
      if (!place.is_point() || decoded.infinity) continue;
      const Column& from = column(place);
      const PointStatus status = from.group.status(from.rows[decoded.row]);
      if (status == PointStatus::kFinite) continue;
      return place.fault(status == PointStatus::kNotInSubgroup ? Reason::kNotInSubgroup
                                                               : Reason::kNotOnCurve);
    }
    return std::nullopt;
  }

  Batch& batch_;
  const Schema& schema_;
  const core::Curve& curve_;
  Table digits_;
  std::vector<Column> columns_;
  std::map<std::string_view, RowIndex> keys_;
};

}  // namespace

Validated validate(Batch& batch) { return Validator(batch).run(); }

RowIndices rows_of(const std::vector<Accepted>& records, std::size_t field) {
  RowIndices rows;
  rows.reserve(records.size());
  for (const Accepted& record : records) rows.push_back(record.fields[field].row);
  return rows;
}

std::vector<core::ByteView> bytes_of(const Batch& batch, const std::vector<Accepted>& records,
                                     std::size_t field) {
  std::vector<core::ByteView> views;
  views.reserve(records.size());
  for (const Accepted& record : records) views.emplace_back(batch.records[record.index].fields[field]);
  return views;
}

}  // namespace pairslice::host
