#include "kernels/rtl/microcode.hpp"

#include <initializer_list>
#include <stdexcept>
#include <string>

#include "core/field/gf2m1223.hpp"

namespace pairslice::kernels::rtl {
namespace {

struct BitField {
  const char* name;
  int bits;
  std::int64_t value;
};

// The first field takes the lowest bits.
std::uint64_t pack(std::initializer_list<BitField> fields) {
  std::uint64_t word = 0;
  for (int place = 0; const auto& [name, bits, value] : fields) {
    if (value >> bits != 0)
      throw std::length_error(std::to_string(value) + " does not fit the processor's field `" + name + "`");
    word |= static_cast<std::uint64_t>(value) << place;
    place += bits;
  }
  return word;
}

}  // namespace

std::uint64_t encode(const MicroInstruction& in) {
  return pack({{"op", 4, static_cast<int>(in.op)},
               {"variant", 2, in.variant},
               {"flag", 1, in.flag ? 1 : 0},
               {"target", 5, in.target},
               {"a", 5, in.a},
               {"b", 5, in.b},
               {"c", 5, in.c},
               {"mask", 3, in.mask},
               {"value", 14, in.value},
               {"repeats", 10, in.repeats},
               {"jump", 10, in.jump}});
}

std::uint64_t encode(Command command, std::size_t address, std::size_t count) {
  return pack({{"command", 2, static_cast<int>(command)},
               {"address", 10, static_cast<std::int64_t>(address)},
               {"count", 14, static_cast<std::int64_t>(count)}});
}

MultiplierTiming timing_of(int width) {
  int steps = 1;
  for (int covered = width; covered < core::Gf2m1223::kDegree; covered *= 2) steps *= 3;
  return {.interval = steps, .latency = steps + 4};
}

}  // namespace pairslice::kernels::rtl
