#include "host/jobs/signature/aggregates.hpp"

#include <fmt/format.h>

#include "host/jobs/common/key_table.hpp"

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
  if (table->are_good_places(indices)) return std::nullopt;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::optional<KeyPlace> place = table->find(indices[i]);
    if (!place) {
      return list_fault(
          kIndicesField, i, Reason::kBadRecord,
          fmt::format("the table has {} keys, and none of index {}", table->count(), indices[i]));
    }
    if (const std::optional<Reason> reason = table->fault(*place))
      return list_fault(kIndicesField, i, *reason, fmt::format("the table's key {} is bad", indices[i]));
  }
  return std::nullopt;
}

std::optional<Fault> check_keys(const CurveTask& task, const Aggregate& aggregate) {
  const std::string_view list = aggregate.indices ? kIndicesField : kKeysField;
  // The default scheme trusts that each key's possession was proven, which only the user can know.
  if (task.job.scheme.empty()) {
    return in_field(list, Reason::kBadRecord,
                    "a list of keys needs a scheme to be named, with --scheme; name a pop scheme only if "
                    "each key's possession was proven");
  }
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

}  // namespace

std::optional<Fault> check_aggregate(const CurveTask& task, const Aggregate& aggregate, std::size_t field) {
  if (std::optional<Fault> fault = field == 0 ? check_keys(task, aggregate) : std::nullopt) return fault;
  if (!aggregate.messages || field != aggregate.keys) return std::nullopt;
  return check_messages(*aggregate.messages, key_count(aggregate));
}

}  // namespace pairslice::host
