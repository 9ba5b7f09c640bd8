// Decoding, hashing and multiplying the points of one group.
#pragma once

#include <string_view>
#include <vector>

#include "host/runtime/runner.hpp"

namespace pairslice::host {

struct EncodedPoint {
  core::ByteView bytes;
  const core::Codec* codec;
};

// Encodings as rows for Group::decode, with what could be told about each without arithmetic.
struct ParsedPoints {
  Table rows;
  std::vector<core::PointStatus> statuses;
};

ParsedPoints parse_points(Runner& runner, const core::Group& group,
                          const std::vector<EncodedPoint>& encodings);
// Runs Group::decode, or a cheaper program if no row needs a square root.
Table decode_points(Runner& runner, const core::Group& group, const Table& parsed, const RowIndices& rows);

// The same without the subgroup's test, as Group::decompress.
Table decompress_points(Runner& runner, const core::Group& group, const Table& parsed,
                        const RowIndices& rows);

// A row for each message. The first leaves what Group::map_to_curve does, and the second affine points of the
// subgroup.
Table map_to_curve(Runner& runner, const core::Group& group, const std::vector<core::ByteView>& messages,
                   std::string_view tag);
Table hash_to_curve(Runner& runner, const core::Group& group, const std::vector<core::ByteView>& messages,
                    std::string_view tag);

// An empty table for the digits of multipliers.
inline Table digit_table(const core::Curve& curve) { return Table(curve.g1.scalar_mul.input_words.at(1)); }
// Affine multiples of affine points, by multipliers of `count` digits.
Table scalar_mul(Runner& runner, const core::Group& group, const View& points, const Table& digits,
                 std::size_t count);

}  // namespace pairslice::host
