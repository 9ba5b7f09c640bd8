// Answers computed outside this project's code, with PARI/GP and py_ecc. They are rows of tests/vectors.
#pragma once

#include <string_view>
#include <vector>

#include "pairslice/records.hpp"

namespace pairslice::cli {

struct KnownAnswer {
  std::string_view curve;
  Operation operation;
  std::vector<std::string_view> fields;  // hex
  Status status;
  std::vector<std::string_view> values;  // hex
};

std::vector<KnownAnswer> known_answers();

}  // namespace pairslice::cli
