// A BLS signature scheme on a curve: which group holds what, and how messages are hashed.
#pragma once

#include <array>
#include <string>

#include "core/curve/curve.hpp"
#include "pairslice/engine.hpp"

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

struct SchemeName {
  std::string_view name;
  std::string_view alias = {};

  // For example "min-pk-aug (chia)".
  [[nodiscard]] std::string title() const {
    return std::string(name) + (alias.empty() ? "" : " (" + std::string(alias) + ")");
  }
};

// The first is the default.
inline constexpr std::array<SchemeName, 6> kBlsSchemes{{{"min-pk-pop", "ethereum"},
                                                        {"min-pk-nul", "filecoin"},
                                                        {"min-pk-aug", "chia"},
                                                        {"min-sig-pop"},
                                                        {"min-sig-nul"},
                                                        {"min-sig-aug"}}};

// For JobType::own_curve.
std::string_view always_bls12_381(const Job& job);

// Only curves over prime fields have named schemes, and aggregates.
inline bool has_schemes(const core::Curve& curve) { return curve.default_tag.empty(); }

}  // namespace pairslice::host
