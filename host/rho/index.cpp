#include "host/rho/index.hpp"

#include <algorithm>
#include <utility>

namespace pairslice::host::rho {
namespace {

// Ends are sparse, so each word goes through the whole of SplitMix64's finaliser.
std::uint64_t key_of(const Element& end) {
  std::uint64_t key = 0;
  for (const std::uint64_t word : end.words) {
    key ^= word;
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9;
    key = (key ^ key >> 27) * 0x94D049BB133111EB;
    key ^= key >> 31;
  }
  return std::max<std::uint64_t>(key, 1);
}

}  // namespace

void Index::place(const Entry& entry) {
  std::size_t at = entry.key % entries_.size();
  while (entries_[at].key != 0) at = after(at);
  entries_[at] = entry;
}

void Index::insert(const Trail& trail) {
  if (5 * ++size_ > 4 * entries_.size()) {
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(entries_.size() * 3 / 2))) {
      if (entry.key != 0) place(entry);
    }
  }
  place({key_of(trail.end), trail.seed});
}

std::vector<std::uint64_t> Index::seeds_for(const Element& end) const {
  const std::uint64_t key = key_of(end);
  std::vector<std::uint64_t> seeds;
  for (std::size_t at = key % entries_.size(); entries_[at].key != 0; at = after(at)) {
    if (entries_[at].key == key) seeds.push_back(entries_[at].seed);
  }
  return seeds;
}

}  // namespace pairslice::host::rho
