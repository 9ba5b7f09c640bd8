#include "bitslice/generator/simulate.hpp"

#include <random>
#include <stdexcept>

namespace pairslice::generator {
namespace {

std::span<std::uint64_t> from(std::span<std::uint64_t> array, int index) {
  if (index < 0 || index >= std::ssize(array)) throw std::logic_error("generated code leaves its array");
  return array.subspan(index);
}

}  // namespace

void run(const Listing& listing, const Arrays& arrays) {
  Words registers;
  const auto cell = [&](const Operand& operand) -> std::uint64_t& {
    if (operand.reg < 0) return from(arrays.at(operand.address.array), operand.address.index).front();
    if (operand.reg >= std::ssize(registers)) registers.resize(operand.reg + 1);
    return registers[operand.reg];
  };
  for (const Step& step : listing.steps) {
    std::array<std::uint64_t, 3> in{};
    const int arity = step.kind == StepKind::kGate        ? arity_of(step.gate)
                      : step.kind == StepKind::kStoreZero ? 0
                                                          : 1;
    for (int i = 0; i < arity; ++i) in.at(i) = cell(step.sources.at(i));
    cell(step.target) = step.kind == StepKind::kGate ? evaluate(step.gate, in[0], in[1], in[2]) : in[0];
  }
}

void run(const Library& library, RoutineId id, const Arrays& arrays) {
  const Routine& routine = library[id];
  for (const Column& column : routine.columns) {
    const auto at = [&](Address place) {
      const int start = place.array == kWork ? 0 : column.at(place.array);
      return from(arrays.at(place.array), (start + place.index) * library.planes());
    };
    run(routine.listing, {at({kOut, 0}), at({kA, 0}), at({kB, 0}), arrays[kWork]});
    for (const Call& call : routine.calls)
      run(library, call.callee, {at(call.out), at(call.a), at(call.b), at({kWork, routine.own_work})});
  }
}

Words random_words(int size, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Words words(size);
  for (std::uint64_t& word : words) word = random();
  return words;
}

// Over GF(3), this works on a mask of the lanes that hold 1 and a mask of those that hold 2, and so shares no
// formula with the circuits.
void add_plain_product(Words& product, const Words& a, const Words& b, std::size_t planes) {
  for (std::size_t i = 0; i < a.size(); i += planes) {
    for (std::size_t j = 0; j < b.size(); j += planes) {
      const std::uint64_t nonzero = a[i] & b[j];
      if (planes == 1) {
        product[i + j] ^= nonzero;
        continue;
      }
      const std::uint64_t two = nonzero & (a[i + 1] ^ b[j + 1]);
      const std::uint64_t one = nonzero & ~two;
      const std::uint64_t was_zero = ~product[i + j];
      const std::uint64_t was_two = product[i + j + 1];
      const std::uint64_t was_one = ~was_zero & ~was_two;
      product[i + j + 1] = (was_zero & two) | (was_one & one) | (was_two & ~nonzero);
      product[i + j] = ~((was_zero & ~nonzero) | (was_one & two) | (was_two & one));
    }
  }
}

void require_equal(Words found, const Words& expected, int planes) {
  for (std::size_t i = 0; i < found.size() && planes == 2; i += 2)
    found[i + 1] &= found[i];  // zero has any sign
  if (found != expected) throw std::logic_error("a generated circuit differs from the plain product");
}

}  // namespace pairslice::generator
