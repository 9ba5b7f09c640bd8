// The ways in which people write points as bytes.
#pragma once

#include <array>
#include <cstdint>

namespace pairslice::core::weierstrass {

// What the flags of an encoding say. y is larger if it exceeds -y, with imaginary parts compared first.
enum class Flags : std::uint8_t { kRefused, kPlain, kSmaller, kLarger, kInfinity };

// A point is x alone, or x and then y.
struct Format {
  bool little_endian = false;
  bool real_first = false;
  std::size_t padding = 0;  // zero bytes before each element
  // The flags are this many top bits of the first element, or if that is little-endian, of the last.
  int flag_bits = 0;
  // What each value of them means, with and without y. With y, kSmaller and kLarger are not checked.
  std::array<Flags, 8> compressed{}, uncompressed{};
  bool zeros_are_infinity = false;  // with y

  [[nodiscard]] constexpr bool compresses() const { return compressed != std::array<Flags, 8>{}; }
};

namespace formats {

using enum Flags;

inline constexpr Format kZcash{
    .flag_bits = 3,
    .compressed = {kRefused, kRefused, kRefused, kRefused, kSmaller, kLarger, kInfinity},
    .uncompressed = {kPlain, kRefused, kInfinity}};
inline constexpr Format kEip197{.uncompressed = {kPlain}, .zeros_are_infinity = true};
inline constexpr Format kEip2537{
    .real_first = true, .padding = 16, .uncompressed = {kPlain}, .zeros_are_infinity = true};
// These two are for moduli that leave only two bits free. With three, gnark and arkworks write as Zcash does.
inline constexpr Format kGnark{.flag_bits = 2,
                               .compressed = {kRefused, kInfinity, kSmaller, kLarger},
                               .uncompressed = {kPlain},
                               .zeros_are_infinity = true};
inline constexpr Format kArkworks{.little_endian = true,
                                  .real_first = true,
                                  .flag_bits = 2,
                                  .compressed = {kSmaller, kInfinity, kLarger},
                                  .uncompressed = {kSmaller, kInfinity, kLarger}};

}  // namespace formats
}  // namespace pairslice::core::weierstrass
