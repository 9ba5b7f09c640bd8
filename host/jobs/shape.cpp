#include "host/jobs/shape.hpp"

#include <fmt/format.h>

#include "host/jobs/key_table.hpp"

namespace pairslice::host {
namespace {

Fault in_field(std::string_view field, Reason reason, std::string detail) {
  return {reason, std::string(field), 0, std::move(detail)};
}

std::size_t key_count(const Aggregate& aggregate) {
  return aggregate.indices ? aggregate.indices->size() : aggregate.keys;
}

std::optional<Fault> check_indices(const KeyTable* table, const std::vector<std::uint32_t>& indices) {
  if (table == nullptr)
    return in_field(kIndicesField, Reason::kBadRecord, "indices need a table of keys (--keys)");
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= table->size()) {
      return list_fault(kIndicesField, i, Reason::kBadRecord,
                        fmt::format("the table has {} keys, from index 0", table->size()));
    }
    if (const std::optional<Reason> reason = table->fault(indices[i]))
      return list_fault(kIndicesField, i, *reason, fmt::format("the table's key {} is bad", indices[i]));
  }
  return std::nullopt;
}

std::optional<Fault> check_keys(const Task& task, const Aggregate& aggregate) {
  const std::string_view list = aggregate.indices ? kIndicesField : kKeysField;
  if (!task.schema.aggregates)
    return in_field(list, Reason::kBadRecord, "aggregates are for verify on bls12-381");
  if (aggregate.indices && aggregate.keys != 0)
    return in_field(list, Reason::kBadRecord, "give keys or indices, not both");
  if (key_count(aggregate) == 0) return in_field(list, Reason::kBadLength, "the list is empty");
  if (key_count(aggregate) > kMaxKeys)
    return in_field(list, Reason::kTooLarge, fmt::format("more than {} keys", kMaxKeys));
  if (!aggregate.messages && task.scheme.kind != Scheme::Kind::kPossession)
    return in_field(list, Reason::kBadRecord, "a list of keys on one message needs a pop scheme");
  return aggregate.indices ? check_indices(task.job.keys.get(), *aggregate.indices) : std::nullopt;
}

std::optional<Fault> check_messages(std::size_t messages, std::size_t keys) {
  if (messages > kMaxPairs)
    return in_field(kMessagesField, Reason::kTooLarge, fmt::format("more than {} messages", kMaxPairs));
  if (messages == keys) return std::nullopt;
  return in_field(kMessagesField, Reason::kBadLength, fmt::format("{} messages for {} keys", messages, keys));
}

// Of a record that is no list of pairs.
std::size_t fields_wanted(const Schema& schema, const Record& record) {
  if (!record.aggregate) return schema.inputs.size();
  return record.aggregate->keys + record.aggregate->messages.value_or(1) + 1;
}

}  // namespace

std::optional<Fault> fault_before(const Task& task, const Record& record, std::size_t field) {
  const Schema& schema = task.schema;
  const std::optional<Aggregate>& aggregate = record.aggregate;
  if (field == 0) {
    if (std::optional<Fault> fault = aggregate ? check_keys(task, *aggregate) : std::nullopt) return fault;
    if (schema.listed && record.fields.size() > schema.inputs.size() * kMaxPairs)
      return Fault{Reason::kTooLarge, std::string(kPairsField)};
    if (!schema.listed && record.fields.size() > fields_wanted(schema, record))
      return Fault{.detail = "the record has too many fields"};
  }
  if (!aggregate || !aggregate->messages || field != aggregate->keys) return std::nullopt;
  return check_messages(*aggregate->messages, key_count(*aggregate));
}

std::optional<Fault> fault_at_end(const Schema& schema, const Record& record) {
  const std::size_t given = record.fields.size();
  if (record.fault) return record.fault;
  if (schema.listed && given == 0) return in_field(kPairsField, Reason::kBadLength, "the list is empty");
  if (schema.listed ? given % schema.inputs.size() == 0 : given == fields_wanted(schema, record))
    return std::nullopt;
  return schema.fault(given, Reason::kMissingField, {}, record.aggregate);
}

}  // namespace pairslice::host
