#include "host/backend/device/stage.hpp"

#include <atomic>
#include <cstring>

namespace pairslice::host::device {

std::size_t Arena::make_room(std::size_t bytes, std::size_t size) {
  static std::atomic<Word> generations = 0;
  used = aligned(used);
  if (generation == 0 || used + bytes > size) {
    used = 0;
    do generation = ++generations;
    while (generation == 0);
  }
  return used;
}

Stage::Stage(const Layout& layout, std::byte* pinned, Word generation, std::size_t base)
    : layout_(layout),
      pinned_(pinned),
      generation_(generation),
      base_(base),
      addresses_(reinterpret_cast<Word*>(pinned + layout.addresses) + 1),
      size_(layout.inputs),
      random_(generation + base) {
  std::fill(reinterpret_cast<std::byte*>(addresses_), pinned + layout.outputs, std::byte{0});
}

Word Stage::send(core::ConstRow row) {
  const Word address = in_words(base_ + size_);
  std::memcpy(pinned_ + size_, row.data(), row.size_bytes());
  size_ += row.size_bytes();
  return address;
}

Word Stage::find_or_send(core::ConstRow row, Whereabouts& copy, bool whole) {
  const std::atomic_ref shared(copy);
  const Whereabouts known = shared.load(std::memory_order_relaxed);
  if (known >> 32 != generation_) {
    const Word address = send(row);
    if (whole) shared.store(whereabouts(address), std::memory_order_relaxed);
    return address;
  }
  const auto address = static_cast<Word>(known);
  if (address < in_words(base_)) {
    // This is reservoir sampling, which gives every row the same chance.
    const std::size_t spot = found_ < kSpotChecks ? found_ : random_() % (found_ + 1);
    ++found_;
    if (spot < kSpotChecks) spots_.at(spot) = {row, address};
  }
  return address;
}

void Stage::download(Stream& stream) const {
  for (std::size_t place = layout_.spot_checks; const auto& [row, address] : spots_) {
    if (!row.empty()) stream.download(place, address * sizeof(Word), row.size_bytes());
    place += layout_.widest_input;
  }
  stream.download(layout_.receipts, base_ + layout_.receipts, layout_.inputs - layout_.receipts);
}

bool Stage::passes_spot_checks() const {
  for (std::size_t place = layout_.spot_checks; const auto& [row, address] : spots_) {
    if (!std::ranges::equal(std::as_bytes(row), std::span(pinned_ + place, row.size_bytes()))) return false;
    place += layout_.widest_input;
  }
  return true;
}

core::ConstRow Stage::output(std::size_t lane) const {
  return {reinterpret_cast<const std::uint64_t*>(pinned_ + layout_.outputs + lane * layout_.output_row),
          layout_.output_row / sizeof(std::uint64_t)};
}

Whereabouts Stage::output_copy(std::size_t lane) const {
  return whereabouts(in_words(base_ + layout_.outputs + lane * layout_.output_row));
}

}  // namespace pairslice::host::device
