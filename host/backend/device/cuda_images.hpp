// Which cards and drivers can load the kernels of a build.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

namespace pairslice::host::device {

// An architecture is 10 major + minor, and a CUDA version 1000 major + 10 minor.
struct CudaImages {
  int toolkit;
  int ptx;
  std::vector<int> cubins;

  // Why a card cannot load them, or empty. A cubin serves the later minor architectures of its major one. Any
  // other card compiles the PTX, which a driver refuses if it comes from a newer minor version.
  [[nodiscard]] std::string obstacle(int architecture, int driver) const {
    if (architecture < ptx) return fmt::format("is older than sm_{}", ptx);
    const auto fits = [&](int cubin) { return cubin / 10 == architecture / 10 && cubin <= architecture; };
    if (driver >= toolkit || std::ranges::any_of(cubins, fits)) return {};
    return fmt::format("has no cubin in this build, and so needs a driver for CUDA {}.{} instead of {}.{}",
                       toolkit / 1000, toolkit % 1000 / 10, driver / 1000, driver % 1000 / 10);
  }
};

}  // namespace pairslice::host::device
