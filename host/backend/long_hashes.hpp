// SHA-256 of several long messages side by side.
#pragma once

#include "host/backend/merkle.hpp"
#include "pairslice/records.hpp"

namespace pairslice::host {

// A message is its three parts, joined. The first is at most a block, and the second fills that block.
struct LongMessage {
  std::span<const std::uint8_t> head, body, tail;
};

// Each part must be as long in all messages.
std::vector<Bytes> hash_side_by_side(const PairHasher& hasher, std::span<const LongMessage> messages);

}  // namespace pairslice::host
