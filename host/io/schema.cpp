#include "host/io/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace pairslice::host {

std::size_t Schema::index_of(std::string_view name) const {
  const auto found = std::ranges::find(inputs, name, &FieldSpec::name);
  if (found == inputs.end()) throw std::logic_error(fmt::format("the schema has no field {}", name));
  return found - inputs.begin();
}

const FieldSpec& Schema::input(std::size_t index, const std::optional<Aggregate>& aggregate) const {
  if (!aggregate) return inputs[index < inputs.size() ? index : index % inputs.size()];
  return inputs.at(index < aggregate->keys                                     ? 0
                   : index - aggregate->keys < aggregate->messages.value_or(1) ? 1
                                                                               : 2);
}

Fault Schema::fault(std::size_t index, Reason reason, std::string detail,
                    const std::optional<Aggregate>& aggregate) const {
  const FieldSpec& field = input(index, aggregate);
  if (aggregate && field.type == FieldType::kPublicKey) return list_fault(kKeysField, index, reason, detail);
  if (aggregate && aggregate->messages && field.type == FieldType::kMessage)
    return list_fault(kMessagesField, index - aggregate->keys, reason, detail);
  if (!field.object().empty())
    return {reason, std::string(field.object()), 0,
            fmt::format("{}{}{}", field.name, detail.empty() ? "" : ": ", detail)};
  return {.reason = reason,
          .field = std::string(field.name),
          .pair = listed ? index / inputs.size() + 1 : 0,
          .detail = std::move(detail)};
}

Fault list_fault(std::string_view list, std::size_t index, Reason reason, const std::string& detail) {
  return {reason, std::string(list), 0,
          fmt::format("element {} of the list{}{}", index + 1, detail.empty() ? "" : ": ", detail)};
}

}  // namespace pairslice::host
