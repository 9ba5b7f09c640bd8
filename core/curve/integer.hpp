// Big-endian integers.
#pragma once

#include <bit>
#include <cstring>

#include "core/curve/curve.hpp"
#include "core/field/prime/integer.hpp"

namespace pairslice::core {

// Encodings are big-endian, and so, byte-swapped, are whole words.
static_assert(std::endian::native == std::endian::little);

// `words` must be zero and wide enough.
inline void read_integer(ByteView bytes, Row words) {
  std::size_t word = 0;
  for (; bytes.size() >= 8; bytes = bytes.first(bytes.size() - 8)) {
    std::uint64_t swapped = 0;
    std::memcpy(&swapped, bytes.last(8).data(), 8);
    words[word++] |= __builtin_bswap64(swapped);
  }
  for (std::size_t i = 0; i < bytes.size(); ++i)
    words[word] |= std::uint64_t{bytes[bytes.size() - 1 - i]} << 8 * i;
}

inline prime::Integer to_integer(ByteView bytes) {
  prime::Integer n{};
  read_integer(bytes, n);
  return n;
}

}  // namespace pairslice::core
