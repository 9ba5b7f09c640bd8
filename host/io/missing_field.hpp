// What to tell the user about a field that a record lacks.
#pragma once

#include <span>
#include <string>

#include "host/io/json_tree.hpp"
#include "host/io/schema.hpp"

namespace pairslice::host {

// For example "message has slot, body".
std::string describe_members(const JsonNode& object);

// Each lists the record's names, and gives the flag that would find `wanted` deeper or under a near name.
std::string describe_missing(const Schema& schema, std::string_view wanted, const JsonNode& record);
std::string describe_missing(const Schema& schema, std::string_view wanted,
                             std::span<const std::string> names);

}  // namespace pairslice::host
