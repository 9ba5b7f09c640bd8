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

void KeyTable::reserve(std::size_t keys) {
  if (keys > UINT32_MAX - kFirstRow) throw IoError("there are more keys than a table holds");
  for (; blocks_ * kBlockKeys < keys; ++blocks_) {
    std::unique_ptr<Shelf>& shelf = shelves_.at(blocks_ / kShelfBlocks);
    if (!shelf) shelf = std::make_unique<Shelf>();
    (*shelf)[blocks_ % kShelfBlocks] = std::make_unique<Block>();
  }
}

KeyTable::Place KeyTable::add(core::ByteView encoding) {
  reserve(size_ + 1);
  const auto place = static_cast<Place>(size_);
  size_.store(place + 1, std::memory_order_release);
  Bytes& encodings = block(place).encodings;
  encodings.reserve(kBlockKeys * width_);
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

void KeyTable::number_by_place() {
  numbered_ = size_.load();
  auto good = static_cast<Place>(good_);
  while (good < size_ && state(good) >= kFirstRow) ++good;
  good_ = good;
}

bool KeyTable::are_good_places(std::span<const std::uint32_t> numbers) const {
  std::uint32_t highest = 0;
  for (const std::uint32_t number : numbers) highest = std::max(highest, number);
  return highest < good_;
}

// The new keys have no encodings, which only serve to decode them.
KeyTable::Place KeyTable::append(const KeyTable& more) {
  const std::lock_guard lock(mutex_);
  const auto first = static_cast<Place>(size_);
  reserve(first + more.size());
  for (std::size_t row = rows_; row < std::size_t{rows_} + more.rows_; ++row) reserve_row(row);
  for (Place place = 0; place < more.size(); ++place) {
    if (more.fault(place)) {
      state(first + place) = more.state(place).load();
    } else {
      store_row(first + place, more.coordinates(place).data());
    }
  }
  size_ += more.size();
  number_by_place();
  return first;
}

core::ByteView KeyTable::encoding(Place place) const {
  if (const auto other = other_lengths_.find(place); other != other_lengths_.end()) return other->second;
  return core::ByteView(block(place).encodings).subspan(place % kBlockKeys * width_, width_);
}

void KeyTable::reserve_row(std::size_t row) const {
  if (block(row).rows.empty()) block(row).rows.resize(kBlockKeys * group_.coordinate_words);
}

void KeyTable::store_row(Place place, const void* coordinates) const {
  const std::size_t words = group_.coordinate_words;
  std::memcpy(&block(rows_).rows[rows_ % kBlockKeys * words], coordinates, words * sizeof(std::uint64_t));
  state(place).store(kFirstRow + rows_++, std::memory_order_release);
}

void KeyTable::store(Place place, const Result& decoded) const {
  const std::lock_guard lock(mutex_);
  if (is_decoded(place)) return;
  if (decoded.status == Status::kOk) {
    reserve_row(rows_);
    store_row(place, decoded.values.at(0).data());
  } else {
    state(place) = 1 + static_cast<std::uint32_t>(decoded.fault.value_or(Fault{}).reason);
  }
}

std::optional<Reason> KeyTable::fault(Place place) const {
  const std::uint32_t outcome = state(place).load(std::memory_order_acquire);
  if (outcome == 0) throw std::logic_error("a key is used before it is decoded");
  return outcome < kFirstRow ? std::optional(static_cast<Reason>(outcome - 1)) : std::nullopt;
}

core::ConstRow KeyTable::coordinates(Place place) const {
  const std::uint32_t outcome = state(place).load(std::memory_order_acquire);
  if (outcome < kFirstRow) throw std::logic_error("a key is used that is not known to be good");
  const std::size_t row = outcome - kFirstRow;
  const std::size_t words = group_.coordinate_words;
  return {&block(row).rows[row % kBlockKeys * words], words};
}

// A large table is not in the cache, so each key is asked for ahead of its turn.
void KeyTable::gather(std::span<const Place> places, host::Table& rows) const {
  constexpr std::size_t kAhead = 16;
  std::vector<const std::uint64_t*> sources(places.size());
  std::ranges::transform(places, sources.begin(), [&](Place place) { return coordinates(place).data(); });
  const std::size_t words = group_.coordinate_words;
  std::uint64_t* const to = rows.append_rows(places.size());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::uint64_t* const later = sources[std::min(i + kAhead, sources.size() - 1)];
    for (std::size_t word = 0; word < words; word += 8) __builtin_prefetch(later + word);
    __builtin_prefetch(later + words - 1);
    std::copy_n(sources[i], words, to + i * words);
  }
}

KeyCounts count_keys(const KeyTable& table) {
  KeyCounts counts{.all = table.size()};
  for (host::KeyPlace place = 0; place < counts.all; ++place)
    counts.bad += table.is_decoded(place) && table.fault(place) ? 1 : 0;
  return counts;
}

}  // namespace pairslice
