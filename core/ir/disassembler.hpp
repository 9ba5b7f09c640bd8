// Programs as text, for messages and for reading what an algorithm has recorded.
#pragma once

#include <string>

#include "core/ir/program.hpp"

namespace pairslice::core {

// For example "e3 = select m0 e1 e2". Slots are e for elements, m for masks and w for wide values. The
// instruction's port, value and step follow where they are not zero.
std::string disassemble(const Instruction& in);
// One instruction on each line, with the bodies of loops indented.
std::string disassemble(const Program& program);

}  // namespace pairslice::core
