// A pairing curve as the host sees it: programs, and the codecs between bytes and the rows they work on.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/program.hpp"

namespace pairslice::core {

using ByteView = std::span<const std::uint8_t>;
using Row = std::span<std::uint64_t>;
using ConstRow = std::span<const std::uint64_t>;

inline bool flag(ConstRow row, std::size_t bit) { return (row[bit / 64] >> bit % 64 & 1) != 0; }
inline void flip(Row row, std::size_t bit, bool value) {
  row[bit / 64] ^= static_cast<std::uint64_t>(value) << bit % 64;
}

enum class PointStatus : std::uint8_t {
  kFinite,
  kInfinity,
  kBadLength,
  kBadEncoding,
  kNotOnCurve,
  kNotInSubgroup
};
enum class SecretStatus : std::uint8_t { kValid, kBadLength, kOutOfRange };

enum class HashFunction : std::uint8_t { kSha256, kKeccak256 };

// One way of writing a group's points as bytes.
struct Codec {
  std::string_view name;  // empty where a curve has no choice
  // Fills a row for Group::decode. The checks that need arithmetic are left to that program.
  std::function<PointStatus(ByteView bytes, Row parsed)> parse;
  // If not null, it says which rule an encoding breaks that `parse` found bad.
  std::function<std::string_view(ByteView bytes)> flaw;
  // Writes the shortest form, which for a finite point has `bytes` bytes.
  std::function<std::vector<std::uint8_t>(ConstRow affine)> encode;
  std::size_t bytes = 0;
  std::string lengths;  // of valid encodings, for messages
  // Gives a point that `decode` finds outside the subgroup. It is null if there is none.
  std::function<std::vector<std::uint8_t>()> outside_subgroup;
};

// A group of prime order r. Each program has one output. Rows passed to a codec to fill start as zeros. No
// program of a curve makes a row of zeros from sound rows, which is how the host tells an unwritten one.
//
// Over a prime field, affine rows are projective ones too, and only Codec::encode needs them affine. There,
// `map_to_curve` leaves a projective point of the whole curve, so that a sum of hashes can be cleared at
// once.
struct Group {
  Program decode;  // parsed → affine: decompresses, and checks the curve equation and the subgroup
  Program decode_uncompressed;  // over a prime field: the same, where no row `is_compressed`
  Program map_to_curve;         // with `prepare_hash`: mapped bytes → affine
  Program clear_cofactor;       // if it exists: a point of the curve → the subgroup, by a homomorphism
  Program scalar_mul;           // affine, digits → projective; the launch's bound is the number of digits
  Program add;                  // projective, projective → projective, for all inputs
  Program normalize;            // projective → affine

  // The next ones exist only over a prime field.
  Program decompress;  // with a cofactor: as `decode`, but it finds every finite point outside the subgroup
  Program decompress_nothing;  // the same, where no row `is_compressed`; only the CPU runs it
  Program in_subgroup;  // with a cofactor: a projective point of the curve → a word, which `is_member` reads
  // Each adds as many points as it has ports, and the longest comes first. The second kind takes the
  // `coordinate_words` of finite affine points.
  std::vector<Program> sums, affine_sums;
  // The endomorphism φ multiplies both subgroups by the same cube root λ of 1.
  Program add_image;   // projective p and q → p + φ(q)
  Program weight_mul;  // projective p, `spread_weight`'s digits → a p + b φ(p)

  std::vector<Codec> codecs;  // The first is the default. Both groups of a curve have the same names.
  Codec precompile;           // over a prime field: the form in Ethereum's pairing check, named after its EIP
  std::function<bool(ConstRow parsed)> is_compressed;
  // What `decode` found. A row that it never wrote is not on the curve.
  std::function<PointStatus(ConstRow affine)> status;
  std::function<void(Row affine)> negate;
  std::function<bool(ConstRow projective)> is_infinity;  // over a prime field

  // Fills a row for `map_to_curve` from `uniform_bytes` bytes of expand_message_xmd on `hash`. It is null in
  // a group that nothing hashes to.
  std::function<void(ByteView uniform, Row mapped)> prepare_hash;
  std::size_t uniform_bytes = 0;
  HashFunction hash = HashFunction::kSha256;
  std::string_view suite;  // RFC 9380's name for this hashing, if it has one

  std::vector<std::uint64_t> generator;  // affine
  std::vector<std::uint64_t> infinity;   // projective, over a prime field
  // The words at the start of a finite affine row that hold x and y. The rest may be the generator's.
  std::size_t coordinate_words = 0;

  [[nodiscard]] const Codec& codec() const { return codecs.front(); }
};

// A row that Group::in_subgroup never wrote is no member.
inline bool is_member(ConstRow verdict) { return flag(verdict, 0); }

// A weight is a + b λ. Each of a and b is 2k + 1 - 2^34 for a k of 34 bits.
inline constexpr std::size_t kWeightHalfBits = 34;

// Words 2i and 2i + 1 get the low and the high bit of each digit of k[i] in base 4, the highest digit first.
inline void spread_weight(ConstRow k, Row digits) {
  for (std::size_t word = 0; word < 4; ++word) {
    for (std::size_t j = 0; j < kWeightHalfBits / 2; ++j)
      digits[word] |= (k[word / 2] >> (kWeightHalfBits - 2 - 2 * j + word % 2) & 1) << j;
  }
}

// Multipliers for Group::scalar_mul.
struct Scalars {
  std::size_t secret_bytes = 0;
  std::size_t secret_bits = 0;
  std::size_t secret_digits = 0;
  std::function<SecretStatus(ByteView secret, Row digits)> recode_secret;
  // Returns the number of digits. For up to 31 bytes, different inputs of one length give different
  // multipliers modulo r, none of them zero. Over a prime field, the big-endian k of n bits gives 2k + 1 -
  // 2^n.
  std::size_t (*recode_short)(ByteView entropy, Row digits) = nullptr;
  // Only over a prime field. Recodes an integer of `bits` bits, low word first, as if its
  // lowest bit were set, and returns the number of digits. `bits` lies between 1 and `most_odd_bits`.
  std::size_t (*recode_odd)(ConstRow integer, std::size_t bits, Row digits) = nullptr;
  std::size_t most_odd_bits = 0;
  // Only over a prime field: the integers modulo r, and the words of the λ by which φ multiplies.
  FieldId field = {};
  std::function<ConstRow()> eigenvalue = nullptr;
};

// The Miller loop in parts that can run side by side. Each launch's bound is a number of steps, and the
// product of parts that cover all steps is the value of Pairing::miller_loop.
struct MillerParts {
  std::size_t steps = 0;  // 0 for a loop that cannot be split
  Program head;           // as Pairing::miller_loop, but only up to that step
  Program skip;           // affine in g1, affine in g2 → the loop's points at that step
  Program tail;           // those points → the product of the lines of the next steps
};

// Miller loops that walk in G1. They give a power of the Tate pairing t, which takes any point of G2's curve,
// so that hashes need no clearing. Their values must not be multiplied with those of the other loops.
struct TateLoops {
  std::vector<Program>
      loops;  // as Pairing::multi_miller_loops, down to one pair; empty if the curve has none
  // The point B of G1 with t(B, q) = t(G, h), where G is the generator and q is h with its cofactor cleared.
  std::function<ConstRow()> base;
};

struct Pairing {
  Program miller_loop;  // affine in g1, affine in g2 → Miller value, which counts as 1 if either is infinity
  Program affine_miller_loop;    // over a prime field, where `miller_loop` takes projective points too: the
                                 // same, for affine ones
  Program multiply;              // two Miller values → their product
  Program final_exponentiation;  // Miller value → GT row
  MillerParts parts;
  // Each takes the p and q of several pairs in turn, and multiplies their Miller values. The longest comes
  // first.
  std::vector<Program> multi_miller_loops;
  TateLoops tate;
  // As the longest of those, for finite affine q of G2's whole curve. Each walk ends on a multiple of its q,
  // which shows whether q lies in G2. A last word has bit i set if pair i's does, and its top bit always. The
  // value means nothing unless all do. Only the CPU runs it.
  Program testing_loop = {};

  [[nodiscard]] const Program& loop_for_affine() const {
    return affine_miller_loop ? affine_miller_loop : miller_loop;
  }

  std::function<bool(ConstRow gt)> is_one;  // false for a row that no program ever wrote
  std::function<std::vector<std::uint8_t>(ConstRow gt)> serialize;
};

struct Curve {
  std::string_view name;
  std::string_view default_tag;  // empty where a scheme sets it
  FieldId field;
  const Group& g1;
  const Group& g2;
  Scalars scalars;
  Pairing pairing;
  bool precompile_takes_no_pairs = false;  // and finds them valid
};

struct CurveEntry {
  std::string_view name;
  FieldId field;
  const Curve& (*curve)();   // the first call records its programs
  std::string_view warning;  // why it must not protect anything, or empty
};

std::span<const CurveEntry> curves();

}  // namespace pairslice::core
