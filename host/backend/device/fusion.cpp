#include "host/backend/device/fusion.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/field/fields.hpp"
#include "core/ir/op_facts.hpp"

namespace pairslice::host::device {
namespace {

using core::Op;

// A sum that moves further than this would keep its terms' slots for longer than its own is worth.
constexpr std::size_t kFarthestMove = 8;

bool is_sum(Op op) { return op == Op::kSum || core::has_factors(op); }

class Fuser {
 public:
  explicit Fuser(const core::Program& program) : listing_(program.listing()), field_(program.field) {
    for (const core::Instruction& in : listing_.by_value)
      zero_ = std::max({zero_, in.target + 1, in.second + 1});
    fused_.values = one() + 1;
    fused_.constants = listing_.constants;
    define_constant(zero_, 0);
    if (!core::is_prime(field_)) define_constant(one(), 1);
    const std::vector<std::size_t> runs = core::count_runs(listing_.instructions, 1);
    for (std::size_t at = 0; at < runs.size(); ++at) steps().push_back(translate(at, runs[at]));
  }

  FusedProgram run() && {
    count_uses();
    absorbed_.resize(steps().size());
    for (std::size_t at = 0; at < steps().size(); ++at) {
      if (steps()[at].in.op == Op::kSum && writes_[steps()[at].results[0]] == 1) absorb(at);
    }
    drop_absorbed();
    return std::move(fused_);
  }

 private:
  std::vector<Step>& steps() { return fused_.steps; }
  [[nodiscard]] int one() const { return zero_ + 1; }

  void define_constant(int value, std::uint64_t low_word) {
    std::vector<std::uint64_t>& pool = fused_.constants;
    steps().push_back({{.op = Op::kConstant, .value = static_cast<int>(pool.size())}, {}, {value}, 1});
    pool.push_back(low_word);
    pool.resize(pool.size() + core::shape_of(field_).words - 1);
  }

  // A sum's multiple of p, and its trimming, mean nothing where every value is reduced.
  [[nodiscard]] Step translate(std::size_t at, std::size_t runs) const {
    const core::Instruction& in = listing_.by_value[at];
    Step step{.in = listing_.instructions[at], .runs = runs, .cost = core::census_of(in)};
    if (in.target >= 0 && core::facts_of(in.op).target != core::ValueKind::kMask)
      step.results.push_back(in.target);
    if (in.second >= 0) step.results.push_back(in.second);
    if (is_sum(in.op)) {
      Operand& sum = step.operands.emplace_back();
      for (int i = 0; i < in.arity; ++i) sum.push_back({in.source[i], in.op == Op::kSum ? 1 : in.factor[i]});
      if (in.op == Op::kSum && in.value != 0) sum.push_back({one(), 1});
      step.in = {.op = Op::kSum};
      return step;
    }
    for (int i = 0; i < in.arity; ++i) {
      if (core::source_kind(in, i) != core::ValueKind::kMask) step.operands.push_back({{in.source[i], 1}});
    }
    if (in.op == Op::kProduct && in.source[0] == in.source[1]) {
      step.in = {.op = Op::kSquare, .value = 1};
      step.operands.pop_back();
    }
    return step;
  }

  void count_uses() {
    writes_.resize(fused_.values);
    readers_.resize(fused_.values);
    for (std::size_t at = 0; at < steps().size(); ++at) {
      for (const int result : steps()[at].results) ++writes_[result];
      for (const Operand& operand : steps()[at].operands) {
        for (const Term& term : operand) readers_[term.value].push_back(at);
      }
    }
  }

  // Whether a loop's edge, or a write to one of the sum's terms, lies between two steps.
  bool is_barred(const Operand& sum, std::size_t from, std::size_t to) {
    return std::any_of(&steps()[from + 1], &steps()[to], [&](const Step& step) {
      return step.in.op == Op::kLoop || step.in.op == Op::kEnd ||
             std::ranges::any_of(
                 sum, [&](const Term& term) { return std::ranges::count(step.results, term.value) != 0; });
    });
  }

  // A sum is absorbed by its readers if it is a copy of a value that never changes, or if it has one reader
  // close by.
  void absorb(std::size_t at) {
    const int value = steps()[at].results[0];
    const Operand sum = steps()[at].operands[0];
    const std::vector<std::size_t> readers = readers_[value];
    const bool is_copy = sum.size() == 1 && sum[0].factor == 1 && writes_[sum[0].value] == 1;
    if (!is_copy && (readers.size() != 1 || (sum.size() > 1 && readers[0] > at + kFarthestMove) ||
                     is_barred(sum, at, readers[0])))
      return;
    absorbed_[at] = true;
    for (const Term& term : sum) std::erase(readers_[term.value], at);
    for (const std::size_t reader : readers) {
      for (Operand& operand : steps()[reader].operands) {
        const auto found = std::ranges::find(operand, value, &Term::value);
        if (found == operand.end()) continue;
        const int factor = found->factor;
        operand.erase(found);
        for (const Term& term : sum) {
          operand.push_back({term.value, factor * term.factor});
          readers_[term.value].push_back(reader);
        }
      }
    }
  }

  // Joins terms of one value, and gives a sum something to start from.
  void tidy(Operand& operand) const {
    Operand joined;
    for (const Term& term : operand) {
      const auto found = std::ranges::find(joined, term.value, &Term::value);
      if (found == joined.end()) {
        joined.push_back(term);
      } else {
        found->factor = core::is_prime(field_) ? found->factor + term.factor : found->factor ^ term.factor;
      }
    }
    std::erase_if(joined, [](const Term& term) { return term.factor == 0; });
    int largest = 1;
    for (const Term& term : joined) largest = std::max(largest, -term.factor);
    const int plane = static_cast<int>(std::bit_floor(static_cast<unsigned>(largest)));
    if (std::ranges::none_of(joined, [&](const Term& term) { return term.factor >= plane; }))
      joined.push_back({zero_, plane});
    operand = std::move(joined);
  }

  // The cost of an absorbed step goes to the next one.
  void drop_absorbed() {
    std::vector<Step> kept;
    core::Census owed;
    for (std::size_t at = 0; Step & step : steps()) {
      owed = {owed.half_multiplications + step.cost.half_multiplications, owed.linear + step.cost.linear,
              owed.transfers + step.cost.transfers};
      if (absorbed_[at++]) continue;
      for (Operand& operand : step.operands) tidy(operand);
      step.cost = std::exchange(owed, {});
      kept.push_back(std::move(step));
    }
    steps() = std::move(kept);
  }

  const core::Listing& listing_;
  core::FieldId field_;
  FusedProgram fused_;
  int zero_ = 0;                                   // the first value after the program's own
  std::vector<int> writes_;                        // by value
  std::vector<std::vector<std::size_t>> readers_;  // by value: a step for each term that has it
  std::vector<bool> absorbed_;                     // by step
};

}  // namespace

FusedProgram fuse_sums(const core::Program& program) { return Fuser(program).run(); }

}  // namespace pairslice::host::device
