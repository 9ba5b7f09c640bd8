#include "core/ir/program.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <stdexcept>

#include "core/ir/lasting.hpp"
#include "core/ir/op_facts.hpp"

namespace pairslice::core {

struct Program::Source {
  std::function<Listing()> record;
  Listing listing;
  std::atomic<bool> ready = false;

  struct Horizontal {
    HorizontalShape shape;
    HorizontalListing listing;
    std::unique_ptr<const Horizontal> earlier;
  };
  std::unique_ptr<const Horizontal> horizontals;
  std::atomic<const Horizontal*> latest = nullptr;  // the same, for readers without the lock
};

Program::Program(FieldId in, std::vector<std::size_t> inputs, std::vector<std::size_t> outputs,
                 std::function<Listing()> record)
    : field(in),
      input_words(std::move(inputs)),
      output_words(std::move(outputs)),
      source_(std::make_shared<Source>()) {
  source_->record = std::move(record);
}

Program::Program(FieldId in, std::vector<std::size_t> inputs, std::vector<std::size_t> outputs,
                 Listing listing)
    : Program(in, std::move(inputs), std::move(outputs), nullptr) {
  source_->listing = std::move(listing);
  source_->ready = true;
}

const Listing& Program::listing() const {
  if (!source_) throw std::logic_error("this curve has no such program");
  if (!source_->ready.load(std::memory_order_acquire)) {
    const FirstUse lock;
    if (!source_->ready) source_->listing = source_->record();
    source_->ready = true;
  }
  return source_->listing;
}

const HorizontalListing& Program::horizontal(const HorizontalShape& shape, MakeHorizontal make) const {
  const Listing& vertical = listing();
  const auto find = [&] {
    const Source::Horizontal* form = source_->latest;
    while (form != nullptr && form->shape != shape) form = form->earlier.get();
    return form;
  };
  if (find() == nullptr) {
    const FirstUse lock;
    if (find() == nullptr) {
      auto form = std::make_unique<Source::Horizontal>(Source::Horizontal{shape, make(vertical, shape)});
      form->earlier = std::move(source_->horizontals);
      source_->horizontals = std::move(form);
      source_->latest = source_->horizontals.get();
    }
  }
  return find()->listing;
}

Code Program::code() const {
  const Listing& all = listing();
  return {all.instructions.data(), all.instructions.size(), all.element_slots,
          all.mask_slots,          all.wide_slots,          all.constants.data()};
}

std::vector<std::size_t> count_runs(std::span<const Instruction> instructions, std::size_t bound) {
  std::vector<std::size_t> runs;
  std::vector<std::size_t> repeats{1};
  for (const Instruction& in : instructions) {
    runs.push_back(repeats.back());
    if (in.op == Op::kLoop && in.value == kByPattern) {
      std::size_t taken = 0;
      for (const std::int32_t bits : in.source) taken += std::popcount(static_cast<std::uint32_t>(bits));
      repeats.push_back(repeats.at(repeats.size() - 2) * taken);
    } else if (in.op == Op::kLoop) {
      repeats.push_back(runs.back() * (in.value == kRunTimeBound ? bound : in.value));
    }
    if (in.op == Op::kEnd) repeats.pop_back();
  }
  return runs;
}

Census census_of(const Instruction& in) {
  const OpFacts& facts = facts_of(in.op);
  const std::size_t runs = facts.repeats ? in.value : 1;
  const std::size_t third = in.op == Op::kComplexProduct && in.arity == 4 ? 1 : 0;
  return {runs * (facts.cost.half_multiplications + third), runs * facts.cost.linear,
          runs * facts.cost.transfers};
}

void take_census(Listing& listing) {
  const std::vector<std::size_t> fixed = count_runs(listing.instructions, 0);
  const std::vector<std::size_t> with_one = count_runs(listing.instructions, 1);
  listing.fixed_cost = listing.iteration_cost = {};
  for (std::size_t at = 0; at < fixed.size(); ++at) {
    const Census once = census_of(listing.instructions[at]);
    const auto add = [&](Census& census, std::size_t runs) {
      census.half_multiplications += runs * once.half_multiplications;
      census.linear += runs * once.linear;
      census.transfers += runs * once.transfers;
    };
    add(listing.fixed_cost, fixed[at]);
    add(listing.iteration_cost, with_one[at] - fixed[at]);
  }
}

OperationCounts count_operations(const Program& program, std::size_t bound) {
  const auto total = [&](std::size_t Census::*part) {
    return program.listing().fixed_cost.*part + bound * program.listing().iteration_cost.*part;
  };
  OperationCounts counts{total(&Census::half_multiplications) / 2, total(&Census::linear),
                         total(&Census::transfers)};
  if (program.listing().fused) {
    const std::size_t fused = count_operations(*program.listing().fused, bound).multiplications;
    counts.saved_by_fusing = counts.multiplications - std::min(fused, counts.multiplications);
  }
  return counts;
}

std::size_t count_gates(const Program& program, const Gates& gates) {
  const auto of = [&](const Instruction& in) -> std::size_t {
    switch (in.op) {
      case Op::kSum: return gates.add * (std::max<std::size_t>(in.arity, 1) - 1);
      case Op::kMultiply: return gates.multiply - (in.source[0] == in.source[1] ? gates.spread : 0);
      case Op::kFrobenius: return gates.frobenius * in.value;
      case Op::kRoot: return gates.root;
      case Op::kSelect: return 3 * gates.words;
      case Op::kIsZero: return gates.words;
      case Op::kSign: return 3 * gates.words / 2;
      case Op::kSpread: return gates.spread;
      case Op::kTowerProduct: return gates.tower_product;
      case Op::kGather: return gates.gather;
      default: return 0;
    }
  };
  const std::vector<std::size_t> runs = count_runs(program.fused_form().listing().instructions);
  std::size_t total = 0;
  for (std::size_t at = 0; const Instruction& in : program.fused_form().listing().instructions)
    total += runs[at++] * of(in);
  return total;
}

}  // namespace pairslice::core
