// The objects of a file that is no list of records but context, such as an API's validators. They may be
// saved in any way that records may.
#pragma once

#include <functional>
#include <initializer_list>

#include "host/io/json_tree.hpp"
#include "host/io/text_stream.hpp"

namespace pairslice::host {

// Gives `visit` each object with the members that have these names. The first marks a CSV header. Throws
// IoError, naming the line, for a broken entry, for one with none of the names, and if `visit` throws it.
// Returns false if the file held nothing, not even an empty wrapper.
bool read_entries(TextStream& stream, std::initializer_list<std::string_view> names,
                  const std::function<void(const JsonNode&)>& visit);

// These throw IoError, which names the member.
const JsonNode& entry_member(const JsonNode& object, std::string_view name);
std::uint64_t entry_number(const JsonNode& value);

}  // namespace pairslice::host
