// Keccak-256, as Ethereum uses it. It differs from SHA3-256 in its padding, and OpenSSL has it only from 3.2
// on.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace pairslice::host {

inline constexpr std::size_t kKeccakBlockBytes = 136;

// The hash of the parts, joined.
std::array<std::uint8_t, 32> keccak256(std::initializer_list<std::span<const std::uint8_t>> parts);

}  // namespace pairslice::host
