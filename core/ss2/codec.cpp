#include "core/ss2/codec.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "core/ss2/layout.hpp"

namespace pairslice::core::ss2 {
namespace {

constexpr std::size_t kBytes = Gf2m1223::kBytes;
constexpr std::size_t kWords = layout::kElement;

bool flag(ConstRow row, std::size_t bit) { return (row[bit / 64] >> bit % 64 & 1) != 0; }
void flip(Row row, std::size_t bit, bool value) {
  row[bit / 64] ^= static_cast<std::uint64_t>(value) << bit % 64;
}

// Reads element `index` of `bytes` into element `index` of `row`. Returns the one bit that does not fit.
bool read_element(ByteView bytes, Row row, std::size_t index) {
  static_assert(8 * kBytes == Gf2m1223::kDegree + 1);
  const Row element = row.subspan(index * kWords, kWords);
  read_integer(bytes.subspan(index * kBytes, kBytes), element);
  const bool excess = flag(element, Gf2m1223::kDegree);
  flip(element, Gf2m1223::kDegree, excess);
  return excess;
}

// Encodings are big-endian, and so, byte-swapped, are whole words.
static_assert(std::endian::native == std::endian::little);

void append_element(std::vector<std::uint8_t>& bytes, ConstRow element) {
  std::array<std::uint64_t, kWords> swapped{};
  for (std::size_t i = 0; i < kWords; ++i) swapped[kWords - 1 - i] = __builtin_bswap64(element[i]);
  const auto* const end = reinterpret_cast<const std::uint8_t*>(swapped.data() + kWords);
  bytes.insert(bytes.end(), end - kBytes, end);
}

}  // namespace

void read_integer(ByteView bytes, Row words) {
  std::size_t word = 0;
  for (; bytes.size() >= 8; bytes = bytes.first(bytes.size() - 8)) {
    std::uint64_t swapped = 0;
    std::memcpy(&swapped, bytes.last(8).data(), 8);
    words[word++] |= __builtin_bswap64(swapped);
  }
  for (std::size_t i = 0; i < bytes.size(); ++i)
    words[word] |= std::uint64_t{bytes[bytes.size() - 1 - i]} << 8 * i;
}

PointStatus parse_point(ByteView bytes, Row parsed) {
  if (bytes.size() == 1) {
    if (bytes[0] != 0) return PointStatus::kBadEncoding;
    flip(parsed, layout::kInfinity, true);
    return PointStatus::kInfinity;
  }
  const bool compressed = bytes.size() == 1 + kBytes;
  if (!compressed && bytes.size() != 1 + 2 * kBytes) return PointStatus::kBadLength;
  if (compressed ? (bytes[0] != 2 && bytes[0] != 3) : bytes[0] != 4) return PointStatus::kBadEncoding;
  if (read_element(bytes.subspan(1), parsed, 0)) return PointStatus::kBadEncoding;
  if (!compressed && read_element(bytes.subspan(1), parsed, 1)) return PointStatus::kBadEncoding;
  flip(parsed, layout::kCompressed, compressed);
  flip(parsed, layout::kSign, bytes[0] == 3);
  return PointStatus::kFinite;
}

PointStatus point_status(ConstRow affine) {
  if (flag(affine, layout::kInfinity)) return PointStatus::kInfinity;
  if (!flag(affine, layout::kOnCurve)) return PointStatus::kNotOnCurve;
  return flag(affine, layout::kInSubgroup) ? PointStatus::kFinite : PointStatus::kNotInSubgroup;
}

std::vector<std::uint8_t> compress_point(ConstRow affine) {
  if (flag(affine, layout::kInfinity)) return {0};
  std::vector<std::uint8_t> bytes;
  bytes.reserve(1 + kBytes);
  bytes.push_back(static_cast<std::uint8_t>(2 + (affine[kWords] & 1)));
  append_element(bytes, affine);
  return bytes;
}

void negate_point(Row affine) { affine[kWords] ^= 1; }

void prepare_hash(ByteView uniform, Row mapped) {
  for (std::size_t half = 0; half < 2; ++half) {
    flip(mapped, layout::kMappedSigns + half, read_element(uniform, mapped, half));
  }
}

bool gt_is_one(ConstRow gt) { return flag(gt, layout::kIsOne); }

std::vector<std::uint8_t> serialize_gt(ConstRow gt) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(4 * kBytes);
  for (std::size_t i = 0; i < 4; ++i) append_element(bytes, gt.subspan(i * kWords));
  return bytes;
}

}  // namespace pairslice::core::ss2
