#include "host/jobs/validate.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

namespace pairslice::host {
namespace {

using core::PointStatus;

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
      if (std::optional<Fault> earlier = inspect(record.fields)) fault = std::move(earlier);
      return fault.has_value();
    });

    Validated validated{{}, std::move(digits_), std::move(records)};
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

  [[nodiscard]] FieldType type(std::size_t field) const {
    return schema_.inputs[field % schema_.inputs.size()].type;
  }
  [[nodiscard]] bool is_point(std::size_t field) const {
    return type(field) != FieldType::kMessage && type(field) != FieldType::kSecret;
  }
  Column& column(std::size_t field) {
    return type(field) == FieldType::kG1Point ? columns_.front() : columns_.back();
  }

  // Stages fields up to the first fault that needs no arithmetic.
  std::optional<Fault> parse(const Record& record, std::vector<Decoded>& fields) {
    const std::size_t given = record.fields.size();
    const std::size_t arity = schema_.inputs.size();
    if (schema_.listed && given > arity * kMaxPairs)
      return Fault{Reason::kTooLarge, std::string(kPairsField)};
    if (!schema_.listed && given > arity) return Fault{.detail = "the record has too many fields"};
    fields.reserve(given);
    for (std::size_t field = 0; field < given; ++field) {
      Decoded decoded;
      std::optional<Fault> fault;
      if (is_point(field)) fault = parse_point(field, record.fields[field], decoded);
      if (type(field) == FieldType::kSecret) fault = parse_secret(field, record.fields[field], decoded);
      if (fault) return fault;
      fields.push_back(decoded);
    }
    if (record.fault) return record.fault;
    if (schema_.listed && given == 0)
      return Fault{Reason::kBadLength, std::string(kPairsField), 0, "the list is empty"};
    if (given == 0 || given % arity != 0) return schema_.fault(given, Reason::kMissingField);
    return std::nullopt;
  }

  std::optional<Fault> parse_point(std::size_t field, const Bytes& bytes, Decoded& decoded) {
    Column& to = column(field);
    decoded.row = static_cast<RowIndex>(to.rows.size());
    const PointStatus status = to.group.parse(bytes, to.rows.append());
    decoded.infinity = status == PointStatus::kInfinity;
    if (status == PointStatus::kFinite) return std::nullopt;
    if (decoded.infinity && type(field) != FieldType::kPublicKey) {
      if (to.infinity) to.rows.remove_last();
      to.infinity = decoded.row = to.infinity.value_or(decoded.row);
      return std::nullopt;
    }
    to.rows.remove_last();
    if (decoded.infinity) return schema_.fault(field, Reason::kInfinity);
    if (status != PointStatus::kBadLength) return schema_.fault(field, Reason::kBadEncoding);
    return wrong_length(field, "point", to.group.lengths, bytes.size(), [&](const core::Curve& other) {
      const core::Group& group = type(field) == FieldType::kG1Point ? other.g1 : other.g2;
      return group.parse(bytes, Table(group.decode.input_words.at(0), 1)[0]) != PointStatus::kBadLength;
    });
  }

  std::optional<Fault> parse_secret(std::size_t field, const Bytes& bytes, Decoded& decoded) {
    decoded.row = static_cast<RowIndex>(digits_.size());
    const core::SecretStatus status = curve_.scalars.recode_secret(bytes, digits_.append());
    if (status == core::SecretStatus::kValid) return std::nullopt;
    digits_.remove_last();
    if (status == core::SecretStatus::kOutOfRange) {
      return schema_.fault(field, Reason::kBadEncoding, "a secret lies between 1 and the group's order");
    }
    return wrong_length(field, "secret", std::to_string(curve_.scalars.secret_bytes), bytes.size(),
                        [&](const core::Curve& other) { return other.scalars.secret_bytes == bytes.size(); });
  }

  template <class Fits>
  [[nodiscard]] Fault wrong_length(std::size_t field, std::string_view thing, std::string_view lengths,
                                   std::size_t given, const Fits& fits) const {
    std::string detail = fmt::format("a {} of {} has {} bytes, not {}", thing, curve_.name, lengths, given);
    for (const core::Curve* other : core::curves()) {
      if (fits(*other)) detail += fmt::format("; that length fits {}", other->name);
    }
    return schema_.fault(field, Reason::kBadLength, detail);
  }

  std::optional<Fault> inspect(const std::vector<Decoded>& fields) {
    for (std::size_t field = 0; field < fields.size(); ++field) {
      if (!is_point(field) || fields[field].infinity) continue;
      const Column& from = column(field);
      const PointStatus status = from.group.status(from.rows[fields[field].row]);
      if (status == PointStatus::kFinite) continue;
      return schema_.fault(
          field, status == PointStatus::kNotInSubgroup ? Reason::kNotInSubgroup : Reason::kNotOnCurve);
    }
    return std::nullopt;
  }

  Batch& batch_;
  const Schema& schema_;
  const core::Curve& curve_;
  Table digits_;
  std::vector<Column> columns_;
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
