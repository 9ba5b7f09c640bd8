// Converts between bytes and a supersingular curve's points and GT values. core/curve/curve.hpp has the
// contracts.
#pragma once

#include "core/curve/curve.hpp"

namespace pairslice::core {

// `Elements` supplies the layout as Rows, the size kBytes, read(), which returns false for a value out of
// range, append(), and the sign and negation of y.
template <class Elements>
struct PointCodec {
  using Layout = typename Elements::Rows;
  static constexpr std::size_t kBytes = Elements::kBytes;

  static PointStatus parse(ByteView bytes, Row parsed) {
    if (bytes.size() == 1) {
      if (bytes[0] != 0) return PointStatus::kBadEncoding;
      flip(parsed, Layout::kInfinity, true);
      return PointStatus::kInfinity;
    }
    const bool compressed = bytes.size() == 1 + kBytes;
    if (!compressed && bytes.size() != 1 + 2 * kBytes) return PointStatus::kBadLength;
    if (compressed ? (bytes[0] != 2 && bytes[0] != 3) : bytes[0] != 4) return PointStatus::kBadEncoding;
    if (!Elements::read(bytes.subspan(1, kBytes), parsed)) return PointStatus::kBadEncoding;
    if (!compressed && !Elements::read(bytes.last(kBytes), parsed.subspan(Layout::kElement)))
      return PointStatus::kBadEncoding;
    flip(parsed, Layout::kCompressed, compressed);
    flip(parsed, Layout::kSign, bytes[0] == 3);
    return PointStatus::kFinite;
  }

  static PointStatus status(ConstRow affine) {
    if (flag(affine, Layout::kInfinity)) return PointStatus::kInfinity;
    if (!flag(affine, Layout::kOnCurve)) return PointStatus::kNotOnCurve;
    return flag(affine, Layout::kInSubgroup) ? PointStatus::kFinite : PointStatus::kNotInSubgroup;
  }

  static std::vector<std::uint8_t> compress(ConstRow affine) {
    if (flag(affine, Layout::kInfinity)) return {0};
    std::vector<std::uint8_t> bytes;
    bytes.reserve(1 + kBytes);
    bytes.push_back(Elements::sign(affine.subspan(Layout::kElement)) ? 3 : 2);
    Elements::append(bytes, affine);
    return bytes;
  }

  static void negate(Row affine) { Elements::negate_y(affine.subspan(Layout::kElement)); }

  static bool is_one(ConstRow gt) { return flag(gt, Layout::kIsOne); }

  static std::vector<std::uint8_t> serialize(ConstRow gt) {
    std::vector<std::uint8_t> bytes;
    bytes.reserve(Layout::kMiller / Layout::kElement * kBytes);
    for (int word = 0; word < Layout::kMiller; word += Layout::kElement)
      Elements::append(bytes, gt.subspan(word));
    return bytes;
  }
};

}  // namespace pairslice::core
