// Between bytes and the rows of core/ss2/layout.hpp. core/curve.hpp has the contracts.
#pragma once

#include "core/curve.hpp"

namespace pairslice::core::ss2 {

// Reads a big-endian integer into `words`, which must be zero and wide enough.
void read_integer(ByteView bytes, Row words);

PointStatus parse_point(ByteView bytes, Row parsed);
PointStatus point_status(ConstRow affine);
std::vector<std::uint8_t> compress_point(ConstRow affine);
void negate_point(Row affine);
void prepare_hash(ByteView uniform, Row mapped);
bool gt_is_one(ConstRow gt);
std::vector<std::uint8_t> serialize_gt(ConstRow gt);

}  // namespace pairslice::core::ss2
