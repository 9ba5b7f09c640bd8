#include "host/api/results.hpp"

#include <algorithm>
#include <utility>

#include "host/jobs/table.hpp"
#include "host/util/text.hpp"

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

std::size_t output_index(const Schema& schema, std::string_view name) {
  return std::ranges::find(schema.outputs, name, &FieldSpec::name) - schema.outputs.begin();
}

}  // namespace

pairslice_result to_c(const Result& result) {
  pairslice_result out{};
  out.status = 1 + static_cast<std::uint8_t>(result.status);
  if (!result.fault) return out;
  out.reason = 1 + static_cast<std::uint8_t>(result.fault->reason);
  out.field = field_of(result.fault->field);
  out.pair = static_cast<std::uint32_t>(result.fault->pair);
  return out;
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

ResultColumns::ResultColumns(const Schema& schema) {
  for (const FieldSpec& spec : schema.outputs) outputs.push_back({spec});
}

bool ResultColumns::write(std::span<Result> batch) {
  for (const Result& result : batch) {
    const std::string& field = result.fault ? result.fault->field : result.field;
    const std::string& detail = result.fault ? result.fault->detail : result.detail;
    if (!field.empty() || !detail.empty()) notes[codes.size()] = {to_utf8(field), to_utf8(detail)};
    codes.push_back(to_c(result));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      Output& output = outputs[i];
      const bool given =
          i < result.values.size() && (!result.values[i].empty() || output.spec.type == FieldType::kMessage);
      if (given) output.data.insert(output.data.end(), result.values[i].begin(), result.values[i].end());
      output.offsets.push_back(output.data.size());
      output.given.push_back(given ? 1 : 0);
    }
  }
  return true;
}

}  // namespace pairslice::host
