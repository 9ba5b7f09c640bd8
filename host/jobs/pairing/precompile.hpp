// The input of EIP-2537's pairing check.
#pragma once

#include "host/io/schema.hpp"

namespace pairslice::host {

inline constexpr std::size_t kPrecompilePairBytes = 384;

// Turns a record's one field into its pairs, as uncompressed points, up to the first that cannot be one.
void unpack_precompile(const Schema& schema, Record& record);

}  // namespace pairslice::host
