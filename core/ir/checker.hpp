// Checks that a program is safe for any back end to run. The interpreters themselves check nothing.
#pragma once

#include "core/ir/program.hpp"

namespace pairslice::core {

// Throws std::logic_error, and quotes the instruction, unless all of these hold. The field has each
// operation. Each slot exists, and is written before it is read. Each load and store lies within its row.
// Loops nest within the limits.
void check(const Program& program, const FieldShape& field);

}  // namespace pairslice::core
