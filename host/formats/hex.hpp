// Hex as people and spreadsheets write it, and as the command prints it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pairslice/records.hpp"

namespace pairslice::host {

// Allows surrounding space, `0x`, either letter case, and a spreadsheet's text guards '00ab and ="00ab".
std::optional<Bytes> parse_hex(std::string_view text);

// Why parse_hex refuses `text`.
std::string explain_bad_hex(std::string_view text);

void append_hex(std::string& text, const Bytes& bytes);

}  // namespace pairslice::host
