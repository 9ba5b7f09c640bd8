#pragma once

#include <numeric>
#include <vector>

#include "host/util/table.hpp"

namespace pairslice::host {

// The numbers from `first` up to but without `last`.
template <class Index = RowIndex>
std::vector<Index> indices_from(std::size_t first, std::size_t last) {
  std::vector<Index> indices(last - first);
  std::iota(indices.begin(), indices.end(), static_cast<Index>(first));
  return indices;
}

template <class Index = RowIndex>
std::vector<Index> indices_below(std::size_t count) {
  return indices_from<Index>(0, count);
}

}  // namespace pairslice::host
