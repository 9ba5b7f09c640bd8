#include "core/curve/ss2/codec.hpp"

#include <array>

#include "core/curve/integer.hpp"

namespace pairslice::core::ss2 {

// The 153 bytes have one bit more than an element, and that must be zero.
bool ElementCodec::read(ByteView bytes, Row element) {
  static_assert(8 * kBytes == Gf2m1223::kDegree + 1);
  read_integer(bytes, element);
  const bool excess = flag(element, Gf2m1223::kDegree);
  flip(element, Gf2m1223::kDegree, excess);
  return !excess;
}

void ElementCodec::append(std::vector<std::uint8_t>& bytes, ConstRow element) {
  constexpr std::size_t kWords = Layout::kElement;
  std::array<std::uint64_t, kWords> swapped{};
  for (std::size_t i = 0; i < kWords; ++i) swapped[kWords - 1 - i] = __builtin_bswap64(element[i]);
  const auto* const end = reinterpret_cast<const std::uint8_t*>(swapped.data() + kWords);
  bytes.insert(bytes.end(), end - kBytes, end);
}

void prepare_hash(ByteView uniform, Row mapped) {
  constexpr std::size_t kBytes = ElementCodec::kBytes;
  for (std::size_t half = 0; half < 2; ++half) {
    const bool top_bit =
        !ElementCodec::read(uniform.subspan(half * kBytes, kBytes), mapped.subspan(half * Layout::kElement));
    flip(mapped, Layout::kMappedSigns + half, top_bit);
  }
}

}  // namespace pairslice::core::ss2
