// Cuts runs of terms into the items of programs that each combine a fixed number of terms.
#pragma once

#include <vector>

#include "host/util/table.hpp"

namespace pairslice::host {

struct Bundles {
  struct Launch {
    const core::Program* program;  // null for the terms that are left over, one in each item
    RowIndices firsts;             // each item's first term, which the others follow
  };

  // The longest program comes first. A term takes `ports` of its ports.
  Bundles(const std::vector<const core::Program*>& programs, std::size_t ports,
          const std::vector<std::size_t>& runs);

  std::vector<Launch> launches;  // None is empty.
  // With the items of all launches numbered in turn, these are those of each run, and how many each run has.
  RowIndices order;
  std::vector<std::size_t> sizes;
};

// Those programs whose items would fill the lanes, given this many terms in all.
std::vector<const core::Program*> programs_that_fill(const std::vector<core::Program>& programs,
                                                     std::size_t ports, std::size_t terms, std::size_t lanes);

}  // namespace pairslice::host
