// A recorded algorithm: branch-free field operations with counted loops.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/ir/instruction.hpp"
#include "core/ir/kernel.hpp"

namespace pairslice::core {

// What the recorder and the optimiser need to know about a field.
struct FieldShape {
  FieldId id;
  int characteristic;
  std::size_t words;  // of an element in a row
};

// The sum of OpFacts::Cost over the instructions that one lane runs.
struct Census {
  std::size_t half_multiplications = 0;
  std::size_t linear = 0;
  std::size_t transfers = 0;
};

class Program;

// What a program does.
struct Listing {
  std::vector<Instruction> instructions;
  // The same before slots were assigned, as a Trace has them, for a back end that assigns its own.
  std::vector<Instruction> by_value;
  std::size_t element_slots = 0;
  std::size_t mask_slots = 0;
  std::size_t wide_slots = 0;
  std::vector<std::uint64_t> constants;
  // The same, with each product in the tower as one operation; null if there is none.
  std::shared_ptr<const Program> fused;
  // What runs outside the loops with a run-time bound, and what each of their iterations adds.
  Census fixed_cost;
  Census iteration_cost;
};

struct HorizontalShape {
  std::size_t lanes;
  double radix;  // as in HorizontalKernel

  bool operator==(const HorizontalShape& other) const = default;
};

// What HorizontalCode is a view of.
struct HorizontalListing {
  std::vector<HorizontalStep> steps;
  std::vector<Addition> additions;
  std::vector<LaneWork> lanes;
  std::size_t slots = 0;
  // The time of one item, in half multiplications of the vertical form, divided as a Listing's census is.
  double fixed_cost = 0;
  double iteration_cost = 0;
};

// Copies share their listing. A default program has none, and converts to false.
class Program {
 public:
  Program() = default;
  Program(FieldId in, std::vector<std::size_t> inputs, std::vector<std::size_t> outputs, Listing listing);
  // This one is recorded when its listing is first needed, on whichever thread that is.
  Program(FieldId in, std::vector<std::size_t> inputs, std::vector<std::size_t> outputs,
          std::function<Listing()> record);

  explicit operator bool() const { return source_ != nullptr; }
  [[nodiscard]] const Listing& listing() const;
  [[nodiscard]] Code code() const;
  [[nodiscard]] const Program& fused_form() const { return listing().fused ? *listing().fused : *this; }

  // What `make` gave when this shape was first asked for.
  using MakeHorizontal = HorizontalListing (*)(const Listing& listing, const HorizontalShape& shape);
  [[nodiscard]] const HorizontalListing& horizontal(const HorizontalShape& shape, MakeHorizontal make) const;

  FieldId field = FieldId::kGf2m1223;
  std::vector<std::size_t> input_words;  // the row width of each port
  std::vector<std::size_t> output_words;
  bool diagnostic = false;  // no record's result depends on it, so a device may run it without canaries

 private:
  struct Source;
  std::shared_ptr<Source> source_;
};

// How often each instruction runs, in a launch with this bound.
std::vector<std::size_t> count_runs(std::span<const Instruction> instructions, std::size_t bound = 0);

// The operations that one lane executes.
struct OperationCounts {
  std::size_t multiplications = 0;  // in a prime field, a product and a reduction count as half of one each
  std::size_t linear = 0;           // passes over one element: sums, squarings, roots, selections
  std::size_t transfers = 0;        // elements loaded and stored
  std::size_t saved_by_fusing = 0;  // multiplications
};

// What one run of the instruction costs.
Census census_of(const Instruction& in);
// Fills in the costs of a listing that is complete. The recorder does this, so that no launch has to.
void take_census(Listing& listing);
// This takes constant time, since it only reads the program's census.
OperationCounts count_operations(const Program& program, std::size_t bound = 0);

// Counts the gates of the program's fused form. Transposing rows, and operations on single words, are left
// out.
std::size_t count_gates(const Program& program, const Gates& gates);

}  // namespace pairslice::core
