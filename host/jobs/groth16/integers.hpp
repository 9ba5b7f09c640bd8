// Integers as JSON gives them, and the points that snarkjs and Solidity make of them.
#pragma once

#include <optional>
#include <variant>

#include "host/algebra/scalar_field.hpp"
#include "host/io/json_tree.hpp"

namespace pairslice::host::groth16 {

inline constexpr const char* kNoInteger = "expected an integer, in decimal digits or as 0x and hex digits";

// It is never reduced. One from 2^384 up comes as 2^384 - 1, which is above every modulus too.
std::optional<Integer> read_integer(const JsonNode& node);

// Its bytes for Group::precompile, or a fault that names no field.
using PointOrFault = std::variant<Bytes, Fault>;

// `degree` is 1 in G1, and 2 in G2.
PointOrFault read_snarkjs_point(const core::Group& group, std::size_t degree, const JsonNode& point);
// From x and y, with imaginary parts first. Zeros are infinity.
PointOrFault read_solidity_point(const core::Group& group, std::span<const JsonNode* const> words);

}  // namespace pairslice::host::groth16
