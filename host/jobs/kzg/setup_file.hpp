// A setup as consensus-specs' JSON or c-kzg's text gives it. It does no arithmetic.
#pragma once

#include "pairslice/records.hpp"

namespace pairslice::host::kzg {

// The encodings of the points that KzgSetup has, with `lagrange` in the file's order.
struct SetupFile {
  std::vector<Bytes> monomials, g2, lagrange;
};

// Throws UsageError.
SetupFile read_setup_file(std::string_view text, bool with_lagrange);

}  // namespace pairslice::host::kzg
