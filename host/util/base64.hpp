// Bytes as text that is not hex.
#pragma once

#include <optional>
#include <string_view>

#include "pairslice/records.hpp"

namespace pairslice::host {

// Reads either alphabet of RFC 4648, with or without padding. Space may surround it, and lines may be broken,
// as PostgreSQL and MIME do.
std::optional<Bytes> parse_base64(std::string_view text);

// Whether the text is a compressed point of BLS12-381 in base58: bare, behind a name and a colon as NEAR
// writes it, or between four bytes of prefix and of checksum as Tezos does.
bool is_base58_point(std::string_view text);

}  // namespace pairslice::host
