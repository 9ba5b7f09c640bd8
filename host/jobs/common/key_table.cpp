#include "host/jobs/common/key_table.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace pairslice {
namespace host {

void KeyIndex::add(std::uint64_t index, KeyPlace place) {
  const bool goes_on = !runs_.empty() && index != 0 && index - runs_.back().count == runs_.back().index &&
                       index > runs_.back().index && place == runs_.back().place + runs_.back().count;
  if (!goes_on) runs_.push_back({index, place, 0});
  ++runs_.back().count;
}

// Each run loses its start as far as the runs before it reach.
std::optional<std::uint64_t> KeyIndex::seal(const KeyTable& table) {
  std::vector<Run> all = std::exchange(runs_, {});
  std::ranges::sort(all, {}, &Run::index);
  runs_.reserve(all.size());
  size_ = 0;
  for (Run run : all) {
    for (; run.count != 0; run = {run.index + 1, run.place + 1, run.count - 1}) {
      const std::optional<KeyPlace> earlier = find(run.index);
      if (!earlier) break;
      if (!std::ranges::equal(table.encoding(*earlier), table.encoding(run.place))) return run.index;
    }
    if (run.count != 0) runs_.push_back(run);
    size_ += run.count;
  }
  return std::nullopt;
}

std::optional<KeyPlace> KeyIndex::find(std::uint64_t index) const {
  const bool in_last = !runs_.empty() && index >= runs_.back().index;
  const auto after = in_last ? runs_.end() : std::ranges::upper_bound(runs_, index, {}, &Run::index);
  if (after == runs_.begin()) return std::nullopt;
  const Run& run = *std::prev(after);
  if (index - run.index >= run.count) return std::nullopt;
  return run.place + static_cast<KeyPlace>(index - run.index);
}

std::optional<std::uint64_t> KeyIndex::index_of(KeyPlace place) const {
  for (const Run& run : runs_) {
    if (place >= run.place && place - run.place < run.count) return run.index + (place - run.place);
  }
  return std::nullopt;
}

}  // namespace host

KeyTable::Place KeyTable::add(core::ByteView encoding) {
  if (size_ == UINT32_MAX - kFirstRow) throw IoError("there are more keys than a table holds");
  const auto place = static_cast<Place>(size_++);
  if (place % kBlockKeys == 0) blocks_.emplace_back().encodings.reserve(kBlockKeys * width_);
  Bytes& encodings = blocks_.back().encodings;
  if (encoding.size() == width_) {
    encodings.insert(encodings.end(), encoding.begin(), encoding.end());
  } else {
    encodings.resize(encodings.size() + width_);
    other_lengths_[place] = {encoding.begin(), encoding.end()};
  }
  return place;
}

KeyTable::Place KeyTable::add(Reason fault) {
  const Place place = add(core::ByteView());
  state(place) = 1 + static_cast<std::uint32_t>(fault);
  return place;
}

core::ByteView KeyTable::encoding(Place place) const {
  if (const auto other = other_lengths_.find(place); other != other_lengths_.end()) return other->second;
  return core::ByteView(blocks_[place / kBlockKeys].encodings).subspan(place % kBlockKeys * width_, width_);
}

void KeyTable::store(Place place, const Result& decoded) const {
  const std::lock_guard lock(mutex_);
  if (is_decoded(place)) return;
  std::uint32_t outcome = 1 + static_cast<std::uint32_t>(decoded.fault.value_or(Fault{}).reason);
  if (decoded.status == Status::kOk) {
    const std::size_t words = group_.coordinate_words;
    std::vector<std::uint64_t>& rows = blocks_[rows_ / kBlockKeys].rows;
    if (rows.empty()) rows.resize(kBlockKeys * words);
    std::memcpy(&rows[rows_ % kBlockKeys * words], decoded.values.at(0).data(),
                words * sizeof(std::uint64_t));
    outcome = kFirstRow + rows_++;
  }
  state(place).store(outcome, std::memory_order_release);
}

std::optional<Reason> KeyTable::fault(Place place) const {
  const std::uint32_t outcome = state(place).load(std::memory_order_acquire);
  if (outcome == 0) throw std::logic_error("a key is used before it is decoded");
  return outcome < kFirstRow ? std::optional(static_cast<Reason>(outcome - 1)) : std::nullopt;
}

core::ConstRow KeyTable::coordinates(Place place) const {
  const std::size_t row = state(place).load(std::memory_order_acquire) - kFirstRow;
  const std::size_t words = group_.coordinate_words;
  return {&blocks_.at(row / kBlockKeys).rows[row % kBlockKeys * words], words};
}

// A large table is not in the cache, so each key is asked for ahead of its turn.
void KeyTable::gather(std::span<const Place> places, host::Table& rows) const {
  constexpr std::size_t kAhead = 8;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const core::ConstRow later = coordinates(places[std::min(i + kAhead, places.size() - 1)]);
    for (std::size_t word = 0; word < later.size(); word += 8) __builtin_prefetch(&later[word]);
    __builtin_prefetch(&later.back());
    rows.append(coordinates(places[i]));
  }
}

KeyCounts count_keys(const KeyTable& table) {
  KeyCounts counts{.all = table.size()};
  for (host::KeyPlace place = 0; place < table.size(); ++place)
    counts.bad += table.is_decoded(place) && table.fault(place) ? 1 : 0;
  return counts;
}

}  // namespace pairslice
