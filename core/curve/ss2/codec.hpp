// Converts between bytes and elements of GF(2^1223).
#pragma once

#include "core/curve/ss2/layout.hpp"
#include "core/curve/supersingular/codec.hpp"

namespace pairslice::core::ss2 {

struct ElementCodec {
  using Rows = Layout;
  static constexpr std::size_t kBytes = Gf2m1223::kBytes;

  static bool read(ByteView bytes, Row element);
  static void append(std::vector<std::uint8_t>& bytes, ConstRow element);
  static bool sign(ConstRow y) { return flag(y, 0); }
  static void negate_y(Row y) { y[0] ^= 1; }
};

void prepare_hash(ByteView uniform, Row mapped);

}  // namespace pairslice::core::ss2
