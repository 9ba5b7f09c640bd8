// Merkle trees over SHA-256. Parents are only noted as they are asked for, and then hashed a level at a time,
// so that many trees fill the lanes together.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "kernels/sha256/entry.hpp"

namespace pairslice::host {

struct PairHasher {
  std::string_view name;
  const kernels::sha256::Kernel* kernel;
  const kernels::sha256::Kernel* for_rest = kernel;  // for what a level has beyond a multiple of 16 pairs
};

// Those that this CPU can run, the fastest first.
std::vector<PairHasher> pair_hashers();
// The fastest, or the one that $PAIRSLICE_SHA256 names. Throws UsageError.
PairHasher choose_pair_hasher();

class MerkleForest {
 public:
  using Hash = kernels::sha256::Node;
  static constexpr std::size_t kMaxDepth = 40;

  struct Node {
    std::uint32_t place = 0;
    std::uint32_t level = 0;  // how many rounds of hashing it waits for
  };

  explicit MerkleForest(const PairHasher& hasher);

  // Up to 32 bytes, filled up with zeros.
  Node leaf(std::span<const std::uint8_t> bytes);
  Node parent(Node left, Node right);
  // The root over `nodes`, which it overwrites, and zeros up to the power of two that holds `limit` leaves.
  Node root(std::span<Node> nodes, std::size_t limit);
  // The same over bytes, of which there may be `limit`.
  Node root_of_bytes(std::span<const std::uint8_t> bytes, std::size_t limit);

  // Afterwards, all nodes so far have their values.
  void hash();
  [[nodiscard]] const Hash& value(Node node) const { return nodes_[node.place]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  // Forgets all nodes.
  void clear();

 private:
  PairHasher hasher_;
  std::vector<Hash> nodes_;  // Node d, up to kMaxDepth, is the root over 2^d leaves of zeros.
  std::vector<std::vector<kernels::sha256::Pair>> levels_;
  std::vector<Node> leaves_;
};

}  // namespace pairslice::host
