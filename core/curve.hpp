// A pairing curve as the host sees it: programs, and the codecs between bytes and the rows they work on.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/program.hpp"

namespace pairslice::core {

using ByteView = std::span<const std::uint8_t>;
using Row = std::span<std::uint64_t>;
using ConstRow = std::span<const std::uint64_t>;

enum class PointStatus : std::uint8_t {
  kFinite,
  kInfinity,
  kBadLength,
  kBadEncoding,
  kNotOnCurve,
  kNotInSubgroup
};
enum class SecretStatus : std::uint8_t { kValid, kBadLength, kOutOfRange };

// A group of prime order r. Each program has one output. Rows passed to a codec to fill start as zeros.
struct Group {
  Program decode;     // parsed → affine: decompresses, and checks the curve equation and the subgroup
  Program hash;       // mapped bytes → affine
  Program scale;      // affine, digits → projective; the launch's bound is the number of digits
  Program add;        // projective, projective → projective, for all inputs
  Program normalize;  // projective → affine

  // Fills a row for `decode`. The checks that need arithmetic are left to that program.
  PointStatus (*parse)(ByteView bytes, Row parsed) = nullptr;
  // What `decode` found. A row that it never wrote is not on the curve.
  PointStatus (*status)(ConstRow affine) = nullptr;
  std::vector<std::uint8_t> (*compress)(ConstRow affine) = nullptr;
  void (*negate)(Row affine) = nullptr;

  // Fills a row for `hash` from `uniform_bytes` bytes of expand_message_xmd.
  void (*prepare_hash)(ByteView uniform, Row mapped) = nullptr;
  std::size_t uniform_bytes = 0;

  std::vector<std::uint64_t> generator;        // affine
  std::vector<std::uint8_t> outside_subgroup;  // the encoding of a point that `decode` refuses
  std::string_view lengths;                    // of valid encodings, for messages
};

// Multipliers for Group::scale.
struct Scalars {
  std::size_t secret_bytes = 0;
  std::size_t secret_bits = 0;
  std::size_t secret_digits = 0;
  SecretStatus (*recode_secret)(ByteView secret, Row digits) = nullptr;
  // Returns the number of digits. For up to 32 bytes, different inputs of one length give different
  // multipliers modulo r, none of them zero.
  std::size_t (*recode_short)(ByteView entropy, Row digits) = nullptr;
};

// The Miller loop in parts that can run side by side. Each launch's bound is a number of steps, and the
// product of parts that cover all steps is the value of Pairing::miller.
struct MillerParts {
  std::size_t steps = 0;
  Program head;  // as Pairing::miller, but only up to that step
  Program skip;  // affine in g1, affine in g2 → the loop's points at that step
  Program tail;  // those points → the product of the lines of the next steps
};

struct Pairing {
  Program miller;    // affine in g1, affine in g2 → Miller value, 1 if either is infinity
  Program multiply;  // two Miller values → their product
  Program finish;    // Miller value → GT row
  MillerParts parts;

  bool (*is_one)(ConstRow gt) = nullptr;  // false for a row that `finish` never wrote
  std::vector<std::uint8_t> (*serialize)(ConstRow gt) = nullptr;
};

// Signatures and hashed messages lie in g1, and public keys in g2.
struct Curve {
  std::string_view name;
  std::string_view default_tag;
  std::string_view warning;  // why the curve must not protect anything, or empty
  FieldId field;
  const Group& g1;
  const Group& g2;
  Scalars scalars;
  Pairing pairing;
};

std::span<const Curve* const> curves();

}  // namespace pairslice::core
