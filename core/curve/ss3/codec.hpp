// Converts between bytes and elements of GF(3^509), whose coefficients are the digits of an integer in base
// 3.
#pragma once

#include "core/curve/ss3/layout.hpp"
#include "core/curve/supersingular/codec.hpp"

namespace pairslice::core::ss3 {

// The hash reads this many bytes for each of its two elements.
inline constexpr std::size_t kHashBytes = 117;

struct ElementCodec {
  using Rows = Layout;
  static constexpr std::size_t kBytes = Gf3m509::kBytes;

  // An integer that is out of range is read modulo 3^509.
  static bool read(ByteView bytes, Row element);
  static void append(std::vector<std::uint8_t>& bytes, ConstRow element);
  static bool sign(ConstRow y) { return Gf3m509::sign(y); }
  static void negate_y(Row y);
};

void prepare_hash(ByteView uniform, Row mapped);

}  // namespace pairslice::core::ss3
