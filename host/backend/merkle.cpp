#include "host/backend/merkle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "host/util/cpu_features.hpp"
#include "host/util/text.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {

std::vector<PairHasher> pair_hashers() {
  namespace sha256 = kernels::sha256;
  std::vector<PairHasher> usable;
#ifdef __x86_64__
  if (cpu_has_sha() && cpu_has_avx512())
    usable.push_back({"avx512+sha-ni", &sha256::avx512::kSha256, &sha256::sha_ni::kSha256});
  if (cpu_has_sha()) usable.push_back({"sha-ni", &sha256::sha_ni::kSha256});
  if (cpu_has_avx512()) usable.push_back({"avx512", &sha256::avx512::kSha256});
  if (cpu_has_avx2()) usable.push_back({"avx2", &sha256::avx2::kSha256});
#endif
  usable.push_back({"portable", &sha256::portable::kSha256});
  return usable;
}

PairHasher choose_pair_hasher() {
  const std::vector<PairHasher> usable = pair_hashers();
  const char* const name = std::getenv("PAIRSLICE_SHA256");
  if (name == nullptr || *name == 0) return usable.front();
  const auto named = std::ranges::find(usable, name, &PairHasher::name);
  if (named == usable.end())
    throw UsageError(fmt::format("PAIRSLICE_SHA256 must be one of {}", join_names(usable)));
  return *named;
}

MerkleForest::MerkleForest(const PairHasher& hasher) : hasher_(hasher) {
  for (Node zeros = leaf({}); size() <= kMaxDepth;) zeros = parent(zeros, zeros);
  hash();
}

MerkleForest::Node MerkleForest::leaf(std::span<const std::uint8_t> bytes) {
  std::copy_n(bytes.data(), bytes.size(), nodes_.emplace_back().data());
  return {static_cast<std::uint32_t>(size() - 1)};
}

MerkleForest::Node MerkleForest::parent(Node left, Node right) {
  const std::uint32_t level = std::max(left.level, right.level);
  const auto place = static_cast<std::uint32_t>(size());
  if (level >= levels_.size()) levels_.resize(level + 1);
  levels_[level].push_back({left.place, right.place, place});
  nodes_.emplace_back();
  return {place, level + 1};
}

MerkleForest::Node MerkleForest::root(std::span<Node> nodes, std::size_t limit) {
  std::uint32_t depth = 0;
  for (; std::size_t{1} << depth < limit; ++depth) {
    for (std::size_t i = 0; i < nodes.size(); i += 2)
      nodes[i / 2] = parent(nodes[i], i + 1 < nodes.size() ? nodes[i + 1] : Node{depth});
    nodes = nodes.first((nodes.size() + 1) / 2);
  }
  return nodes.empty() ? Node{depth} : nodes.front();
}

MerkleForest::Node MerkleForest::root_of_bytes(std::span<const std::uint8_t> bytes, std::size_t limit) {
  const auto chunks = [](std::size_t size) { return (size + sizeof(Hash) - 1) / sizeof(Hash); };
  if (limit <= sizeof(Hash)) return leaf(bytes);
  const std::size_t first = size();
  leaves_.resize(chunks(bytes.size()));
  for (auto place = static_cast<std::uint32_t>(first); Node & node : leaves_) node = {place++};
  nodes_.resize(first + leaves_.size());
  std::copy_n(bytes.data(), bytes.size(), reinterpret_cast<std::uint8_t*>(nodes_.data() + first));
  return root(leaves_, chunks(limit));
}

void MerkleForest::hash() {
  for (std::vector<kernels::sha256::Pair>& pairs : levels_) {
    const std::size_t rest = pairs.size() % 16;
    hasher_.kernel->hash(nodes_.data(), pairs.data() + rest, pairs.size() - rest);
    hasher_.for_rest->hash(nodes_.data(), pairs.data(), rest);
    pairs.clear();
  }
}

void MerkleForest::clear() {
  for (std::vector<kernels::sha256::Pair>& pairs : levels_) pairs.clear();
  nodes_.resize(kMaxDepth + 1);
}

}  // namespace pairslice::host
