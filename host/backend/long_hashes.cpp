#include "host/backend/long_hashes.hpp"

#include <algorithm>

#include "host/util/number.hpp"
#include "kernels/sha256/rounds.hpp"

namespace pairslice::host {

// Only the first block and the last ones are copied. The rest are read where they stand.
std::vector<Bytes> hash_side_by_side(const PairHasher& hasher, std::span<const LongMessage> messages) {
  constexpr std::size_t kBlock = 64;
  if (messages.empty()) return {};
  const std::size_t lead = kBlock - messages[0].head.size();
  const std::size_t middle = (messages[0].body.size() - lead) / kBlock;
  std::vector<Bytes> ends;  // the first block, and then the last ones with the padding
  for (const auto& [head, body, tail] : messages) {
    Bytes& own = ends.emplace_back();
    for (const auto part : {head, body.first(lead), body.subspan(lead + middle * kBlock), tail})
      own.insert(own.end(), part.begin(), part.end());
    own.push_back(0x80);
    own.resize((own.size() + kNumberBytes + kBlock - 1) / kBlock * kBlock);
    std::ranges::copy(big_endian(8 * (head.size() + body.size() + tail.size())), own.end() - kNumberBytes);
  }
  std::vector<kernels::sha256::Stream> streams(messages.size());
  for (auto& stream : streams) std::ranges::copy(kernels::sha256::kStart, stream.words);
  const auto absorb = [&](std::size_t blocks, const auto& start_of) {
    for (std::size_t i = 0; i < streams.size(); ++i) streams[i].next = start_of(i);
    const std::size_t rest = streams.size() % 16;
    hasher.kernel->absorb(streams.data() + rest, streams.size() - rest, blocks);
    hasher.for_rest->absorb(streams.data(), rest, blocks);
  };
  absorb(1, [&](std::size_t i) { return ends[i].data(); });
  absorb(middle, [&](std::size_t i) { return messages[i].body.data() + lead; });
  absorb(ends[0].size() / kBlock - 1, [&](std::size_t i) { return ends[i].data() + kBlock; });
  std::vector<Bytes> digests(streams.size());
  for (std::size_t i = 0; i < streams.size(); ++i) {
    for (const std::uint32_t word : streams[i].words)
      std::ranges::copy(big_endian(word, 4), std::back_inserter(digests[i]));
  }
  return digests;
}

}  // namespace pairslice::host
