// All that makes a pairing curve over a prime field, and the Curve that follows from it.
#pragma once

#include "core/curve/curve.hpp"
#include "core/curve/weierstrass/family.hpp"
#include "core/curve/weierstrass/formats.hpp"

namespace pairslice::core::weierstrass {

// A suite of RFC 9380. A group that nobody hashes to has none.
template <class K>
struct Suite {
  std::string_view id;
  HashFunction hash = HashFunction::kSha256;
  // The sum of the images of two elements, on the whole curve.
  Point<K> (*map)(const K& u0, const K& u1) = nullptr;
};

struct Encoding {
  std::string_view name;
  Format format;
};

struct Definition {
  const Card& card;
  const Family& family;
  std::vector<Encoding> encodings;  // The first is the default.
  Encoding precompile;              // named after Ethereum's proposal for the pairing check
  bool precompile_takes_no_pairs = false;
  Suite<Fp> hash_to_g1;
  Suite<Fp2> hash_to_g2;
};

// Each program is recorded when it is first used.
class DefinedCurve {
 public:
  // Throws std::logic_error if the card does not fit its family.
  explicit DefinedCurve(const Definition& definition);
  DefinedCurve(const DefinedCurve&) = delete;
  DefinedCurve& operator=(const DefinedCurve&) = delete;

  [[nodiscard]] const Curve& curve() const { return curve_; }

 private:
  Model model_;
  Group g1_, g2_;
  Curve curve_;
};

}  // namespace pairslice::core::weierstrass
