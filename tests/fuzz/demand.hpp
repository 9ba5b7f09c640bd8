#pragma once

#include <stdexcept>

namespace pairslice::test {

inline void demand(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

}  // namespace pairslice::test
