#include "host/api/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/jobs/table.hpp"

namespace pairslice::host {
namespace {

static_assert(PAIRSLICE_OK == 1 + static_cast<int>(Status::kOk) &&
              PAIRSLICE_VALID == 1 + static_cast<int>(Status::kValid) &&
              PAIRSLICE_MALFORMED == 1 + static_cast<int>(Status::kMalformed));
static_assert(PAIRSLICE_REASON_BAD_RECORD == 1 + static_cast<int>(Reason::kBadRecord) &&
              PAIRSLICE_REASON_MISSING_CONTEXT == 1 + static_cast<int>(Reason::kMissingContext));

pairslice_field field_of(std::string_view name) {
  if (name == "p") return PAIRSLICE_FIELD_P;
  if (name == "q") return PAIRSLICE_FIELD_Q;
  if (name.starts_with("pubkey")) return PAIRSLICE_FIELD_PUBKEY;
  if (name.starts_with("message")) return PAIRSLICE_FIELD_MESSAGE;
  return name == "signature" ? PAIRSLICE_FIELD_SIGNATURE : PAIRSLICE_FIELD_NONE;
}

pairslice_result to_c(const Result& result) {
  pairslice_result out{};
  out.status = 1 + static_cast<std::uint8_t>(result.status);
  if (!result.fault) return out;
  out.reason = 1 + static_cast<std::uint8_t>(result.fault->reason);
  out.field = field_of(result.fault->field);
  out.pair = static_cast<std::uint32_t>(result.fault->pair);
  return out;
}

std::size_t output_index(const Schema& schema, std::string_view name) {
  return std::ranges::find(schema.outputs, name, &FieldSpec::name) - schema.outputs.begin();
}

}  // namespace

ColumnSource::ColumnSource(const Job& job, std::size_t count, std::vector<Column> columns)
    : checks_(schema_of(job).listed), count_(count), columns_(std::move(columns)), taken_(columns_.size()) {
  const Schema schema = open_task(job)->schema;
  if (checks_ && columns_.size() == 1 && !schema.precompile)
    throw UsageError("precompiles are for bls12-381 and bn254");
  if (!checks_ && !columns_.empty() && columns_[0].counts && !schema.aggregates)
    throw UsageError("aggregates are for bls12-381 and bn254");
}

void ColumnSource::take(std::size_t column, Record& record) {
  const std::span<const std::uint8_t> bytes = columns_[column].element(taken_[column]++);
  record.fields.emplace_back(bytes.begin(), bytes.end());
}

void ColumnSource::take_aggregate(Record& record) {
  Aggregate& aggregate = record.aggregate.emplace();
  const std::size_t keys = columns_[0].counts.value()[record_];
  if (const auto& indices = columns_[0].indices) {
    const auto own = indices->subspan(std::exchange(taken_[0], taken_[0] + keys), keys);
    aggregate.indices.emplace(own.begin(), own.end());
  } else {
    for (; aggregate.keys < keys; ++aggregate.keys) take(0, record);
  }
  if (const auto& counts = columns_.at(1).counts) aggregate.messages = (*counts)[record_];
  for (std::size_t i = 0; i < aggregate.messages.value_or(1); ++i) take(1, record);
  take(2, record);
}

std::optional<Record> ColumnSource::next() {
  if (record_ == count_) return std::nullopt;
  Record record;
  const bool listed = !columns_.empty() && columns_[0].counts;
  if (listed && !checks_) {
    take_aggregate(record);
  } else {
    record.precompile = checks_ && !listed;
    for (std::size_t left = listed ? columns_[0].counts.value()[record_] : 1; left != 0; --left) {
      for (std::size_t column = 0; column < columns_.size(); ++column) take(column, record);
    }
  }
  ++record_;
  return record;
}

bool length_fits(const Job& job, std::size_t field, std::size_t length) {
  const auto task = open_task(job);
  const FieldSpec& spec = task->schema.inputs.at(field);
  if (spec.type == FieldType::kSecret) return length == task->curve.scalars.secret_bytes;
  if (!spec.is_point()) return spec.length == 0 || length == spec.length;
  const core::Group& group = task->group_of(spec.type);
  if (task->schema.compressed_only) return length == task->codec(group).bytes;
  return task->codec(group).parse(Bytes(length), Table(group.decode.input_words.at(0), 1)[0]) !=
         core::PointStatus::kBadLength;
}

std::size_t value_size(const Job& job, std::string_view output) {
  const auto task = open_task(job);
  const FieldSpec& spec = task->schema.outputs.at(output_index(task->schema, output));
  const core::Pairing& pairing = task->curve.pairing;
  if (spec.type == FieldType::kGt)
    return pairing.serialize(Table(pairing.final_exponentiation.output_words.at(0), 1)[0]).size();
  if (spec.type == FieldType::kSecret) return task->curve.scalars.secret_bytes;
  if (spec.is_point()) return task->codec(task->group_of(spec.type)).bytes;
  if (spec.length == 0) throw std::logic_error("that output has no fixed length");
  return spec.length;
}

void ArraySink::collect(std::string_view output, std::span<std::uint8_t> buffer) {
  const std::size_t size = value_size(job_, output);
  if (buffer.size() / size < results_.size()) {
    throw UsageError(
        fmt::format("{} values of {} bytes do not fit a buffer of {}", results_.size(), size, buffer.size()));
  }
  values_.push_back({output_index(schema_of(job_), output), size, buffer});
}

bool ArraySink::write(std::span<Result> batch) {
  for (const Result& result : batch) {
    const std::size_t at = result.origin.record - 1;
    results_[at] = to_c(result);
    for (const Values& values : values_) {
      const std::span<std::uint8_t> to = values.buffer.subspan(at * values.size, values.size);
      if (values.index >= result.values.size()) {
        std::ranges::fill(to, 0);
        continue;
      }
      if (result.values[values.index].size() != to.size())
        throw std::logic_error("a value of another length");
      std::ranges::copy(result.values[values.index], to.begin());
    }
  }
  return true;
}

}  // namespace pairslice::host
