#include "host/backend/merkle.hpp"

#include <gtest/gtest.h>

#include <random>

#include "host/util/crypto.hpp"

namespace pairslice::test {
namespace {

// With OpenSSL, over all leaves, even those of zeros.
Bytes plain_root(std::span<const std::uint8_t> leaves) {
  if (leaves.size() == 32) return {leaves.begin(), leaves.end()};
  return host::sha256(
      {plain_root(leaves.first(leaves.size() / 2)), plain_root(leaves.last(leaves.size() / 2))});
}

TEST(Merkle, EveryHasherAgreesWithOpenSsl) {
  for (const host::PairHasher& hasher : host::pair_hashers()) {
    std::mt19937 random(1);
    host::MerkleForest forest(hasher);
    for (std::size_t trees = 1; trees < 20; ++trees) {
      std::vector<std::pair<host::MerkleForest::Node, Bytes>> roots;
      while (roots.size() < trees) {
        const std::size_t limit = std::size_t{32} << random() % 8;
        Bytes bytes(random() % 4 == 0 ? 0 : random() % (limit + 1));
        for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
        const host::MerkleForest::Node root = forest.root_of_bytes(bytes, limit);
        bytes.resize(limit);
        roots.emplace_back(root, plain_root(bytes));
      }
      forest.hash();
      for (const auto& [root, expected] : roots)
        EXPECT_TRUE(std::ranges::equal(forest.value(root), expected)) << hasher.name;
      forest.clear();
    }
  }
}

}  // namespace
}  // namespace pairslice::test
