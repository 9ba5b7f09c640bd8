// Converts between bytes and rows. core/curve/curve.hpp has the contracts.
#pragma once

#include "core/curve/weierstrass/formats.hpp"
#include "core/curve/weierstrass/layout.hpp"

namespace pairslice::core::weierstrass {

// This leaves Codec::outside_subgroup to the caller.
Codec make_codec(std::string_view name, const Format& format, const PointLayout& layout);

// RFC 9380's hash_to_field, from equally many bytes for each element.
void hash_to_field(const PointLayout& layout, ByteView uniform, Row mapped);

std::vector<std::uint8_t> serialize_gt(const prime::PrimeField& field, ConstRow gt);

}  // namespace pairslice::core::weierstrass
