#include "host/jobs/common/key_table.hpp"

#include <algorithm>
#include <cstring>

namespace pairslice {

bool KeyTable::write(std::span<Result> results) {
  std::vector<std::uint64_t> words(words_each_);
  for (const Result& result : results) {
    const bool good = result.status == Status::kOk;
    faults_.push_back(good ? std::nullopt : std::optional(result.fault.value_or(Fault{}).reason));
    if (good) std::memcpy(words.data(), result.values.at(0).data(), words.size() * sizeof words[0]);
    words_.insert(words_.end(), words.begin(), words.end());
  }
  return true;
}

void KeyTable::copy(std::size_t index, core::Row row) const {
  std::copy_n(words_.begin() + static_cast<std::ptrdiff_t>(index * words_each_), words_each_, row.begin());
}

KeyCounts count_keys(const KeyTable& table) {
  KeyCounts counts{.all = table.size()};
  for (std::size_t index = 0; index < table.size(); ++index) counts.bad += table.fault(index) ? 1 : 0;
  return counts;
}

}  // namespace pairslice
