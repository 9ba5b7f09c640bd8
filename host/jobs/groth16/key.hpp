// A verifying key, and the two steps that make one: reading its parts, and checking them.
#pragma once

#include "host/util/table.hpp"
#include "pairslice/groth16.hpp"
#include "pairslice/records.hpp"

namespace pairslice {

class Groth16Key {
 public:
  static constexpr host::RowIndex kAlpha = 0, kFirstIc = 1;           // in g1
  static constexpr host::RowIndex kBeta = 0, kGamma = 1, kDelta = 2;  // in g2

  [[nodiscard]] std::size_t inputs() const { return g1.size() - kFirstIc - 1; }

  const core::Curve& curve;
  host::Table g1;  // α, then IC₀ to ICₙ
  host::Table g2;  // -β, -γ and -δ
  std::string encoding;
  std::string digest;  // of its points, in hex
  std::vector<std::string> warnings;
};

namespace host::groth16 {

inline constexpr std::size_t kMostInputs = 65536;
inline constexpr std::size_t kMostKeyBytes = std::size_t{32} << 20;

// The encodings of a key's points.
struct KeyParts {
  const core::Curve* curve = nullptr;
  const core::Codec* g1_codec = nullptr;
  const core::Codec* g2_codec = nullptr;
  std::vector<Bytes> g1 = {};        // α, then each IC
  std::vector<Bytes> g2 = {};        // β, γ and δ
  std::vector<Bytes> g1_extra = {};  // β and δ, which some forms have in G1 too
};

// The name of an element of KeyParts::g1.
std::string name_in_g1(std::size_t index);

// This does no arithmetic. It throws UsageError.
KeyParts read_key_parts(std::string_view content, const Groth16KeyOptions& options);

}  // namespace host::groth16
}  // namespace pairslice
