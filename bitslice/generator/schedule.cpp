#include "bitslice/generator/schedule.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "bitslice/generator/planes.hpp"

namespace pairslice::generator {
namespace {

// Gates run in the order they were built, with two exceptions. A sum that feeds a product waits until it is
// needed. Any other XOR runs as soon as it can, while the operand just computed is still in a register.
// Where inputs cannot be read again, a waiting sum also runs once it is all that keeps an operand alive.
class Orderer {
 public:
  Orderer(const Circuit& circuit, bool holds_inputs)
      : gates_(circuit.gates),
        holds_inputs_(holds_inputs),
        users_(gates_.size()),
        lazy_(gates_.size()),
        done_(gates_.size()) {
    for (Wire wire = static_cast<Wire>(gates_.size()) - 1; wire >= 0; --wire) {
      const Gate& gate = gates_[wire];
      done_[wire] = gate.kind == GateKind::kInput;
      for (std::size_t i = 0; i < gate.operands.size(); ++i) {
        users_[gate.operands[i]].push_back(wire);
        if (lazy_[wire] || (is_product(wire) && i < 2)) lazy_[gate.operands[i]] = true;
      }
    }
    for (Wire wire = 0; wire < static_cast<Wire>(gates_.size()); ++wire) {
      if (!lazy_[wire]) run(wire);
    }
  }

  [[nodiscard]] const std::vector<Wire>& order() const { return order_; }

 private:
  [[nodiscard]] bool is_product(Wire wire) const {
    return gates_[wire].kind == GateKind::kAnd || gates_[wire].kind == GateKind::kAndXor;
  }

  void run(Wire wire) {
    if (done_[wire]) return;
    for (const Wire operand : gates_[wire].operands) run(operand);
    if (done_[wire]) return;
    done_[wire] = true;
    order_.push_back(wire);
    for (const Wire user : users_[wire]) {
      if (ready(user) && !lazy_[user] && !is_product(user)) run(user);
    }
    if (!holds_inputs_) return;
    for (const Wire operand : gates_[wire].operands) {
      const auto waits = [&](Wire user) { return !done_[user]; };
      if (std::ranges::count_if(users_[operand], waits) != 1) continue;
      const Wire last = *std::ranges::find_if(users_[operand], waits);
      if (lazy_[last] && ready(last)) run(last);
    }
  }

  [[nodiscard]] bool ready(Wire wire) const {
    return std::ranges::all_of(gates_[wire].operands, [&](Wire w) { return done_[w]; });
  }

  const std::vector<Gate>& gates_;
  bool holds_inputs_;
  std::vector<std::vector<Wire>> users_;
  std::vector<bool> lazy_, done_;
  std::vector<Wire> order_;
};

// Belady's rule: when registers run out, evict the value whose next use is furthest away.
class Allocator {
 public:
  Allocator(const Circuit& circuit, const Machine& machine, const std::vector<Wire>& order)
      : circuit_(circuit), machine_(machine), values_(circuit.gates.size()), held_(machine.registers, kZero) {
    for (int time = static_cast<int>(order.size()) - 1; time >= 0; --time) {
      for (const Wire operand : circuit.gates[order[time]].operands) values_[operand].uses.push_back(time);
    }
    for (std::size_t wire = 0; wire < values_.size(); ++wire) {
      if (circuit.gates[wire].kind == GateKind::kInput) values_[wire].home = circuit.gates[wire].source;
    }
    for (const Output& output : circuit.outputs) {
      if (output.wire != kZero && values_[output.wire].home != output.target)
        values_[output.wire].outputs.push_back(output.target);
    }
    // Copies come first and zeros last, for a circuit that works in place.
    for (Wire wire = 0; wire < static_cast<Wire>(values_.size()); ++wire) {
      if (circuit.gates[wire].kind != GateKind::kInput || values_[wire].outputs.empty()) continue;
      if (values_[wire].reg < 0) load(wire, {});
      finish(wire);
    }
    for (const Wire wire : order) compute(wire);
    for (const Output& output : circuit.outputs) {
      if (output.wire != kZero) continue;
      listing_.steps.push_back({StepKind::kStoreZero, {}, {-1, output.target}, {}});
      ++listing_.stores;
    }
  }

  [[nodiscard]] const Listing& listing() const { return listing_; }

 private:
  struct Value {
    std::vector<int> uses;  // latest first
    std::vector<Address> outputs;
    std::optional<Address> home;
    int reg = -1;
  };

  [[nodiscard]] int next_use(Wire wire, std::size_t skip = 0) const {
    if (wire == kZero || values_[wire].uses.size() <= skip) return std::numeric_limits<int>::max();
    return values_[wire].uses[values_[wire].uses.size() - 1 - skip];
  }

  [[nodiscard]] int victim(const std::vector<Wire>& keep) const {
    int best = -1;
    for (int reg = 0; reg < machine_.registers; ++reg) {
      if (std::ranges::find(keep, held_[reg]) != keep.end()) continue;
      if (best < 0 || next_use(held_[reg]) > next_use(held_[best])) best = reg;
    }
    return best;
  }

  void store(Wire wire, Address target) {
    listing_.steps.push_back({StepKind::kStore, {}, {-1, target}, {Operand{values_[wire].reg, {}}}});
    ++listing_.stores;
    values_[wire].home = target;
  }

  int take_register(const std::vector<Wire>& keep) {
    const int reg = victim(keep);
    const Wire wire = held_[reg];
    if (wire == kZero) return reg;
    if (!values_[wire].home) {
      if (free_spills_.empty()) free_spills_.push_back(listing_.spill_words++);
      store(wire, {kSpillArray, free_spills_.back()});
      free_spills_.pop_back();
    }
    values_[wire].reg = -1;
    held_[reg] = kZero;
    return reg;
  }

  void place(Wire wire, int reg) {
    values_[wire].reg = reg;
    held_[reg] = wire;
  }

  [[nodiscard]] Operand operand(Wire wire) const {
    return {values_[wire].reg, values_[wire].home.value_or(Address{})};
  }

  void load(Wire wire, const std::vector<Wire>& keep) {
    const int reg = take_register(keep);
    listing_.steps.push_back({StepKind::kLoad, {}, {reg, {}}, {operand(wire)}});
    ++listing_.loads;
    place(wire, reg);
  }

  void release_register_if_dead(Wire wire) {
    Value& value = values_[wire];
    if (!value.uses.empty() || value.reg < 0) return;
    held_[value.reg] = kZero;
    value.reg = -1;
  }

  // In a circuit that works in place, an output may overwrite an input that is still needed.
  void rescue_input_at(Address target, Wire keep) {
    for (Wire wire = 0; wire < static_cast<Wire>(values_.size()); ++wire) {
      if (values_[wire].home != target || (values_[wire].uses.empty() && values_[wire].outputs.empty()))
        continue;
      if (values_[wire].reg < 0) load(wire, {keep});
      values_[wire].home.reset();
    }
  }

  void finish(Wire wire) {
    for (const Address target : std::exchange(values_[wire].outputs, {})) {
      rescue_input_at(target, wire);
      store(wire, target);
    }
    release_register_if_dead(wire);
  }

  // Loads the operands, but for one that is not needed again before it would be evicted.
  void fetch(const std::vector<Wire>& operands) {
    std::vector<Wire> absent;
    std::ranges::copy_if(operands, std::back_inserter(absent), [&](Wire w) { return values_[w].reg < 0; });
    std::ranges::stable_sort(absent, {}, [&](Wire w) { return next_use(w, 1); });
    for (const Wire wire : absent) {
      const bool last = wire == absent.back();
      if (last && machine_.memory_operands && next_use(wire, 1) >= next_use(held_[victim(operands)])) {
        ++listing_.loads;
      } else {
        load(wire, operands);
      }
    }
  }

  void compute(Wire wire) {
    const Gate& gate = circuit_.gates[wire];
    fetch(gate.operands);
    Step step{StepKind::kGate, gate.kind, {}, {}};
    for (std::size_t i = 0; i < gate.operands.size(); ++i) step.sources.at(i) = operand(gate.operands[i]);
    for (const Wire source : gate.operands) {
      values_[source].uses.pop_back();
      release_register_if_dead(source);
    }
    step.target.reg = take_register(gate.operands);
    listing_.steps.push_back(step);
    ++listing_.gates;
    for (const Wire source : gate.operands) {
      const Value& value = values_[source];
      if (value.uses.empty() && value.home && value.home->array == kSpillArray) {
        free_spills_.push_back(value.home->index);
      }
    }
    place(wire, step.target.reg);
    finish(wire);
  }

  const Circuit& circuit_;
  const Machine& machine_;
  std::vector<Value> values_;
  std::vector<Wire> held_;
  std::vector<int> free_spills_;
  Listing listing_;
};

}  // namespace

Listing schedule(const Circuit& circuit, const Machine& machine) {
  if (machine.planes == 2) {
    // The gates of one operation on coefficients stay together.
    const Circuit gates =
        lower_to_planes(circuit, Orderer(circuit, machine.holds_inputs).order(), machine.ternary);
    std::vector<Wire> order;
    for (Wire wire = 0; wire < static_cast<Wire>(gates.gates.size()); ++wire) {
      if (gates.gates[wire].kind != GateKind::kInput) order.push_back(wire);
    }
    return Allocator(gates, machine, order).listing();
  }
  const Circuit gates = machine.ternary ? fuse_ternary(circuit) : circuit;
  return Allocator(gates, machine, Orderer(gates, machine.holds_inputs).order()).listing();
}

}  // namespace pairslice::generator
