#include "host/jobs/common/foreign_points.hpp"

#include <algorithm>

#include "host/algebra/points.hpp"
#include "pairslice/records.hpp"

namespace pairslice::host {
namespace {

// The value as it would be if it were meant in some other way.
struct Guess {
  std::size_t value;
  Bytes bytes;
  std::string_view hint;
};

// Zcash's format has three flags in the top bits of a compressed point.
bool has_zcash_flags(const RefusedPoint& point) {
  return point.bytes.size() == point.codec->bytes &&
         point.codec->lengths != std::to_string(point.codec->bytes) && point.codec->bytes % 48 == 0;
}

// Either sign will do, since only membership matters.
Bytes reflagged(Bytes bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += 48) bytes[at] &= 0x1F;
  bytes[0] |= 0x80;
  return bytes;
}

void add_guesses(std::size_t value, const RefusedPoint& point, bool halves, std::vector<Guess>& guesses) {
  constexpr std::uint8_t kDerSequence = 0x30;
  constexpr std::size_t kLongestDerHead = 64;
  const core::ByteView bytes = point.bytes;
  const std::size_t size = point.codec->bytes;
  if (bytes.size() > size && bytes.size() <= size + kLongestDerHead && bytes[0] == kDerSequence)
    guesses.push_back({value,
                       {bytes.end() - static_cast<std::ptrdiff_t>(size), bytes.end()},
                       "it is a point inside DER, as its last bytes"});

  // Half of all x have a point on a curve with no cofactor, so a lone x proves nothing there.
  const bool flagged = has_zcash_flags(point);
  const bool lone_x = bytes.size() == size && point.codec->lengths != std::to_string(size);
  if ((bytes.size() != size && bytes.size() != 2 * size) || (lone_x && !flagged && !halves)) return;
  const auto width = static_cast<std::ptrdiff_t>(lone_x ? bytes.size() : bytes.size() / 2);
  Bytes reversed(bytes.begin(), bytes.end());
  Bytes swapped = reversed;
  for (std::ptrdiff_t at = 0; at < std::ssize(bytes); at += width) {
    std::reverse(reversed.begin() + at, reversed.begin() + at + width);
    std::rotate(swapped.begin() + at, swapped.begin() + at + width / 2, swapped.begin() + at + width);
  }
  guesses.push_back(
      {value, flagged ? reflagged(reversed) : reversed, "it is a good point in little-endian order"});
  if (halves) {
    guesses.push_back({value, flagged ? reflagged(swapped) : swapped,
                       "it is a good point with the halves of its G2 coordinates swapped"});
  }
}

}  // namespace

std::vector<std::string_view> explain_points(Runner& runner, const core::Group& group, bool halves,
                                             const std::vector<RefusedPoint>& values) {
  std::vector<Guess> guesses;
  for (std::size_t i = 0; i < values.size(); ++i) add_guesses(i, values[i], halves, guesses);
  std::vector<EncodedPoint> encodings;
  encodings.reserve(guesses.size());
  for (const Guess& guess : guesses) encodings.push_back({guess.bytes, values[guess.value].codec});
  const ParsedPoints parsed = parse_points(runner, group, encodings);
  RowIndices finite;
  for (RowIndex row = 0; row < guesses.size(); ++row) {
    if (parsed.statuses[row] == core::PointStatus::kFinite) finite.push_back(row);
  }
  std::vector<std::string_view> hints(values.size());
  if (finite.empty()) return hints;
  const Table points = decode_points(runner, group, parsed.rows, finite);
  for (std::size_t i = 0; i < finite.size(); ++i) {
    if (group.status(points[i]) == core::PointStatus::kFinite)
      hints[guesses[finite[i]].value] = guesses[finite[i]].hint;
  }
  return hints;
}

}  // namespace pairslice::host
