// A BLS signature scheme on a curve: which group holds what, and how messages are hashed.
#pragma once

#include <string>

#include "core/curve/curve.hpp"

namespace pairslice::host {

struct Scheme {
  // The IRTF BLS signature draft's three defences against rogue keys.
  enum class Kind : std::uint8_t { kBasic, kAugmented, kPossession };

  // Throws UsageError. An empty name is the curve's default.
  Scheme(const core::Curve& on, std::string_view name);

  // Of messages, and of proofs of possession.
  [[nodiscard]] std::string tag() const;
  [[nodiscard]] std::string proof_tag() const;

  const core::Curve& curve;
  Kind kind = Kind::kBasic;
  bool keys_in_g1 = false;

  [[nodiscard]] const core::Group& keys() const { return keys_in_g1 ? curve.g1 : curve.g2; }
  // Hashed messages lie there too.
  [[nodiscard]] const core::Group& signatures() const { return keys_in_g1 ? curve.g2 : curve.g1; }
};

// Only BLS12-381 has a choice of schemes, and aggregates.
inline bool has_schemes(const core::Curve& curve) { return curve.default_tag.empty(); }

}  // namespace pairslice::host
