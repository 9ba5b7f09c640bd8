#include "host/jobs/common/key_table.hpp"

#include <algorithm>
#include <cstring>

namespace pairslice {

bool KeyTable::write(std::span<Result> results) {
  for (const Result& result : results) {
    if (size() % kBlockKeys == 0) blocks_.emplace_back(group_.coordinate_words).reserve(kBlockKeys);
    const core::Row row = blocks_.back().append();
    const bool good = result.status == Status::kOk;
    faults_.push_back(good ? std::nullopt : std::optional(result.fault.value_or(Fault{}).reason));
    if (good) std::memcpy(row.data(), result.values.at(0).data(), row.size_bytes());
  }
  return true;
}

// A large table is not in the cache, so each key is asked for ahead of its turn.
void KeyTable::gather(std::span<const std::uint32_t> indices, host::Table& rows) const {
  constexpr std::size_t kAhead = 8;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const core::ConstRow later = coordinates(indices[std::min(i + kAhead, indices.size() - 1)]);
    for (std::size_t word = 0; word < later.size(); word += 8) __builtin_prefetch(&later[word]);
    __builtin_prefetch(&later.back());
    rows.append(coordinates(indices[i]));
  }
}

KeyCounts count_keys(const KeyTable& table) {
  KeyCounts counts{.all = table.size()};
  for (std::size_t index = 0; index < table.size(); ++index) counts.bad += table.fault(index) ? 1 : 0;
  return counts;
}

}  // namespace pairslice
