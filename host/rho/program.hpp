// The lists of actions that the kernels run.
#pragma once

#include <vector>

#include "kernels/rho/kernel.hpp"

namespace pairslice::host::rho {

using kernels::rho::Action;
using kernels::rho::Basis;
using Program = std::vector<Action>;

struct Setting {
  int degree;
  Basis basis;
  bool a;
  int limit;
  std::size_t slices;  // the most that there is room for
};

// Slice i has x in slot 2i, with its masks, and y in the next. Other slots follow those of the last slice.
inline std::size_t count_point_slots(std::size_t slices) { return 2 * slices; }
std::size_t count_slots(std::size_t slices);

// One step of the first `slices` slices. It needs the masks of x, and leaves those of the new x.
Program step_program(const Setting& setting, std::size_t slices);

// The parts of a step that are timed. They are the rows of Table 1 in "ECC2K-130 on Cell CPUs".
enum class Part : std::uint8_t {
  kSquaring,
  kManySquarings,
  kJump,
  kMultiplication,
  kAddition,
  kInversion,
  kConversion,
  kWeight
};
inline constexpr int kManySquarings = 10;

// A program that does the part once on slice 0, and leaves its points alone. It is empty if the basis has no
// need of that part.
Program part_program(const Setting& setting, Part part);

}  // namespace pairslice::host::rho
