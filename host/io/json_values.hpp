// simdjson's On-Demand interface keeps numbers as written, so an id or an unknown field may be of any size.
// It checks only what is visited, so every value is.
#pragma once

#include <simdjson.h>

#include "host/io/raw_value.hpp"

namespace pairslice::host {

namespace json = simdjson::ondemand;

// The first escape in a JSON string that is half of a surrogate pair, as Python writes for text that was cut.
// simdjson refuses those. `text` starts after the opening quote, and the rest must be valid.
std::string_view lone_surrogate(const char* text);

template <class Visit>
void for_each_field(json::object object, const Visit& visit) {
  for (json::field entry : object) {
    const char* const written = entry.key().raw();
    std::string_view key;
    if (entry.unescaped_key().get(key) != simdjson::SUCCESS) key = lone_surrogate(written);
    visit(key, entry.value());
  }
}

// Checks `value` and all that it holds. Throws simdjson_error.
RawValue read_value(json::value value);

}  // namespace pairslice::host
