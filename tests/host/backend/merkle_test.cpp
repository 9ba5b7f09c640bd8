#include "host/backend/merkle.hpp"

#include <gtest/gtest.h>

#include <random>

#include "host/backend/long_hashes.hpp"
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

TEST(LongHashes, EveryHasherAgreesWithOpenSsl) {
  std::mt19937 random(2);
  Bytes bytes(4096);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  const auto some = [&](std::size_t size) { return std::span(bytes).subspan(random() % 2048, size); };
  for (const host::PairHasher& hasher : host::pair_hashers()) {
    for (std::size_t count = 1; count < 70; ++count) {
      const std::size_t head = random() % 65, body = 64 + random() % 1000, tail = random() % 65;
      std::vector<host::LongMessage> messages;
      std::vector<Bytes> expected;
      while (messages.size() < count) {
        messages.push_back({some(head), some(body), some(tail)});
        expected.push_back(host::sha256({messages.back().head, messages.back().body, messages.back().tail}));
      }
      EXPECT_EQ(host::hash_side_by_side(hasher, messages), expected) << hasher.name << " " << count;
    }
  }
}

}  // namespace
}  // namespace pairslice::test
