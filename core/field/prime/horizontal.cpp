// Loops stay as they were recorded. Each stretch between their edges becomes a Dataflow, in which products in
// GF(p^2) are split and every product is reduced at once, and a Packer puts that into steps.
#include "core/field/prime/horizontal.hpp"

#include <algorithm>
#include <utility>

#include "core/field/prime/packer.hpp"
#include "core/ir/trace.hpp"

namespace pairslice::core::prime {
namespace {

bool is_edge(const Instruction& in) { return in.op == Op::kLoop || in.op == Op::kEnd; }

class Transform {
 public:
  Transform(const Listing& listing, const HorizontalShape& shape)
      : code_(listing.by_value), shape_(shape), flow_(shape.radix) {
    find_homes();
  }

  HorizontalListing run() {
    // Constants are loaded once, outside all loops.
    for (const auto& [word, slot] : constant_homes_)
      exits_.push_back({flow_.other({.op = Op::kConstant, .value = word}, {}), slot});
    end_stretch();
    std::vector<std::size_t> open;
    for (const Instruction& in : code_) {
      if (!is_edge(in)) {
        translate(in);
        continue;
      }
      end_stretch();
      if (in.op == Op::kLoop) {
        open.push_back(made_.steps.size());
      } else {
        made_.steps[open.back()].instruction.step =
            static_cast<std::int32_t>(made_.steps.size() - open.back());
        open.pop_back();
      }
      made_.steps.push_back({in});
    }
    end_stretch();
    made_.fixed_cost = cost(0);
    made_.iteration_cost = cost(1) - made_.fixed_cost;
    return std::move(made_);
  }

 private:
  // The weights fit the times of the curves' programs on Zen. Wider vectors have shorter products, beside
  // which the transpositions and carries weigh more.
  [[nodiscard]] double cost(std::size_t bound) const {
    const double moving = shape_.lanes > 4 ? 1.2 : 0.5;
    std::vector<Instruction> instructions;
    std::ranges::transform(made_.steps, std::back_inserter(instructions), &HorizontalStep::instruction);
    const std::vector<std::size_t> runs = count_runs(instructions, bound);
    double total = 0;
    for (std::size_t at = 0; const HorizontalStep& step : made_.steps) {
      const Instruction& in = step.instruction;
      const double once = in.op == Op::kProduct   ? 2 + moving
                          : in.op == Op::kSquare  ? 2 * in.value + moving
                          : in.op == Op::kCombine ? moving * step.count / 40
                          : step.count != 0       ? 1.5 * moving
                                                  : moving / 10;
      total += once * static_cast<double>(runs[at++]);
    }
    return total;
  }

  // A value needs a slot of its own if some stretch reads it without having written it.
  void find_homes() {
    int values = 0;
    for (const Instruction& in : code_) values = std::max({values, in.target + 1, in.second + 1});
    homes_.resize(values);
    nodes_.resize(values, -1);
    std::vector<int> written_in(values, -1);
    for (int stretch = 0; const Instruction& in : code_) {
      stretch += is_edge(in) ? 1 : 0;
      for (const int source : sources(in)) {
        if (written_in[source] != stretch && homes_[source] == 0) homes_[source] = first_free_++;
      }
      for (const int target : {in.target, in.second}) {
        if (target >= 0) written_in[target] = stretch;
      }
      if (in.op == Op::kConstant && !constant_homes_.contains(in.value))
        constant_homes_[in.value] = first_free_++;
    }
  }

  int node_of(int value) {
    if (nodes_[value] < 0) {
      nodes_[value] = flow_.held_in(homes_[value]);
      touched_.push_back(value);
    }
    return nodes_[value];
  }

  void define(int value, int node) {
    if (value < 0) return;
    if (nodes_[value] < 0) touched_.push_back(value);
    nodes_[value] = node;
  }

  void translate(const Instruction& in) {
    std::vector<int> s;
    std::vector<Dataflow::Term> terms;
    for (const int source : sources(in)) {
      s.push_back(node_of(source));
      terms.push_back({s.back(), has_factors(in.op) ? in.factor[terms.size()] : 1});
    }
    switch (in.op) {
      case Op::kSum:
      case Op::kCombine:
      case Op::kWideSum:
      case Op::kReduce: return define(in.target, flow_.sum(std::move(terms)));
      case Op::kConstant: return define(in.target, flow_.held_in(constant_homes_.at(in.value)));
      case Op::kProduct: return define(in.target, flow_.product(s[0], s[1]));
      case Op::kSquare: return define(in.target, flow_.square_times(s[0], in.value));
      case Op::kSelect: return define(in.target, flow_.select(s[0], s[1], s[2]));
      case Op::kComplexProduct: return split(in, s);
      default: return define(in.target, flow_.other(in, s));
    }
  }

  // A square takes two products in GF(p), and any other product three, by Karatsuba's method.
  void split(const Instruction& in, const std::vector<int>& s) {
    const int left = flow_.sum({{s[0], 1}, {s[1], 1}});
    if (s.size() == 2) {
      define(in.target, flow_.product(left, flow_.sum({{s[0], 1}, {s[1], -1}})));
      define(in.second, flow_.product(flow_.sum({{s[0], 1}, {s[0], 1}}), s[1]));
      return;
    }
    const int reals = flow_.product(s[0], s[2]);
    const int imaginaries = flow_.product(s[1], s[3]);
    const int sums = flow_.product(left, flow_.sum({{s[2], 1}, {s[3], 1}}));
    define(in.target, flow_.sum({{reals, 1}, {imaginaries, -1}}));
    define(in.second, flow_.sum({{sums, 1}, {reals, -1}, {imaginaries, -1}}));
  }

  void end_stretch() {
    for (const int value : std::exchange(touched_, {})) {
      const int node = std::exchange(nodes_[value], -1);
      const bool is_held = flow_.nodes()[node].instruction.op == Op::kSum;
      if (homes_[value] == 0 || (is_held && flow_.nodes()[node].slot == homes_[value])) continue;
      // All homes change at once, so what moves from one to another is saved first.
      exits_.push_back({is_held ? flow_.copy(node) : flow_.settled(node), homes_[value]});
    }
    Packer(flow_, shape_.lanes, first_free_, made_).pack(std::exchange(exits_, {}));
    flow_ = Dataflow(shape_.radix);
  }

  const std::vector<Instruction>& code_;
  HorizontalShape shape_;
  HorizontalListing made_;
  std::uint32_t first_free_ = kIdleSlot + 1;
  std::vector<std::uint32_t> homes_;  // by value, or 0
  std::map<int, std::uint32_t> constant_homes_;

  // These belong to the stretch in hand.
  Dataflow flow_;
  std::vector<int> nodes_;  // by value, or -1
  std::vector<int> touched_;
  std::vector<Packer::Exit> exits_;
};

}  // namespace

const HorizontalListing& horizontal_form(const Program& program, const Kernel& kernel) {
  return program.horizontal(
      {kernel.lanes, kernel.horizontal.radix},
      [](const Listing& listing, const HorizontalShape& shape) { return Transform(listing, shape).run(); });
}

}  // namespace pairslice::core::prime
