#include "host/jobs/common/scheme.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/curve/bls12_381/curve.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

constexpr std::array<std::string_view, 3> kKinds{"nul", "aug", "pop"};
constexpr std::array<std::string_view, 3> kTags{"NUL", "AUG", "POP"};

std::string_view without_alias(std::string_view name) {
  const auto* const found =
      name.empty() ? kBlsSchemes.begin() : std::ranges::find(kBlsSchemes, name, &SchemeName::alias);
  return found == kBlsSchemes.end() ? name : found->name;
}

std::string suite(const Scheme& scheme, std::string_view purpose) {
  return fmt::format("BLS_{}_{}{}_", purpose, scheme.signatures().suite,
                     kTags.at(static_cast<std::size_t>(scheme.kind)));
}

}  // namespace

Scheme::Scheme(const core::Curve& on, std::string_view name) : curve(on) {
  if (!has_schemes(curve)) {
    if (!name.empty())
      throw UsageError(fmt::format("schemes are for bls12-381 and bn254, not {}", curve.name));
    return;
  }
  if (!curve.g2.prepare_hash) {
    if (!name.empty() && name != "min-sig-nul")
      throw UsageError(fmt::format("the only scheme on {} is min-sig-nul", curve.name));
    return;
  }
  const std::string_view full = without_alias(name);
  keys_in_g1 = full.starts_with("min-pk-");
  const auto* const found = std::ranges::find_if(kKinds, [&](std::string_view tag) {
    return full == fmt::format("min-{}-{}", keys_in_g1 ? "pk" : "sig", tag);
  });
  if (found == kKinds.end()) {
    throw UsageError(
        fmt::format("unknown scheme '{}'; choose min-pk-TAG or min-sig-TAG with TAG pop, nul or aug, or "
                    "ethereum, filecoin or chia",
                    name));
  }
  kind = static_cast<Kind>(found - kKinds.begin());
}

std::string_view always_bls12_381(const Job& /*job*/) { return core::bls12_381::kName; }

std::string Scheme::tag() const {
  return has_schemes(curve) ? suite(*this, "SIG") : std::string(curve.default_tag);
}
std::string Scheme::proof_tag() const { return suite(*this, "POP"); }

}  // namespace pairslice::host
