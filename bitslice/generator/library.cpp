#include "bitslice/generator/library.hpp"

#include <algorithm>

#include "bitslice/generator/schedule.hpp"
#include "bitslice/generator/sums.hpp"

namespace pairslice::generator {

std::vector<Address> strided(Address first, int count, int stride) {
  return grid(first, 1, 0, count, stride);
}

std::vector<Address> grid(Address first, int rows, int row_stride, int count, int stride) {
  std::vector<Address> places;
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < count; ++i)
      places.push_back({first.array, first.index + row * row_stride + i * stride});
  }
  return places;
}

std::vector<Column> columns(int count, Column stride) {
  std::vector<Column> all(count);
  for (int i = 0; i < count; ++i) all[i] = {i * stride[0], i * stride[1], i * stride[2]};
  return all;
}

std::vector<Column> nested(const std::vector<Column>& outer, const std::vector<Column>& inner) {
  std::vector<Column> all;
  for (const Column& a : outer) {
    for (const Column& b : inner) all.push_back({a[0] + b[0], a[1] + b[1], a[2] + b[2]});
  }
  return all;
}

RoutineId Library::circuit(const std::string& name, const Circuit& circuit) {
  return add({.name = name, .listing = schedule(circuit, machine_), .columns = {{}}});
}

// Tries several circuits for the map, and keeps the cheapest. A store counts most, since stores are the
// scarcest resource, and a load least, since most are part of a gate. Larger maps get more tries.
RoutineId Library::linear(const std::string& name, const Matrix& matrix, const std::vector<Address>& inputs,
                          const std::vector<Address>& outputs, const std::vector<Column>& columns) {
  const auto cost = [](const Listing& listing) {
    return 2 * listing.gates + listing.loads + 3 * listing.stores;
  };
  const auto attempt = [&](unsigned seed) {
    return schedule(linear_circuit(matrix, inputs, outputs, seed), machine_);
  };
  Listing best = attempt(1);
  const unsigned tries = 4 * best.gates / planes() / planes();
  for (unsigned seed = 2; seed <= tries; ++seed) {
    Listing other = attempt(seed);
    if (cost(other) < cost(best)) best = std::move(other);
  }
  return add({.name = name, .listing = std::move(best), .columns = columns});
}

Reversible Library::reversible(const std::string& name, const Matrix& matrix,
                               const std::vector<Address>& places, const std::vector<Column>& columns) {
  return {linear(name, matrix, places, places, columns),
          linear("undo_" + name, inverse(matrix), places, places, columns)};
}

RoutineId Library::convert(const std::string& name, bool forward, const Matrix& matrix,
                           std::vector<Address> from, std::vector<Address> to, std::vector<Column> columns) {
  if (forward) return linear(name, matrix, from, to, columns);
  for (Address& place : from) place.array = kOut;
  for (Address& place : to) {
    if (place.array == kOut) place.array = kA;
  }
  for (Column& column : columns) std::swap(column[kOut], column[kA]);
  return linear("undo_" + name, inverse(matrix), to, from, columns);
}

RoutineId Library::sequence(const std::string& name, const std::vector<Call>& calls, int work,
                            const std::vector<Column>& columns) {
  return add({.name = name, .calls = calls, .columns = columns, .own_work = work});
}

RoutineId Library::add(Routine routine) {
  const auto known = std::ranges::find_if(routines_, [&](const Routine& other) {
    return other.listing.steps == routine.listing.steps && other.calls == routine.calls &&
           other.columns == routine.columns && other.own_work == routine.own_work;
  });
  if (known != routines_.end()) return static_cast<RoutineId>(known - routines_.begin());

  const Listing& listing = routine.listing;
  const auto turns = static_cast<int>(routine.columns.size());
  const auto fused = std::ranges::count_if(listing.steps, [](const Step& step) {
    return step.kind == StepKind::kGate && has_three_inputs(step.gate);
  });
  routine.work_words = listing.spill_words;
  routine.instructions = turns * listing.gates;
  routine.gates = turns * (listing.gates + static_cast<int>(fused));
  routine.moves = turns * (listing.loads + listing.stores);
  for (const Call& call : routine.calls) {
    const Routine& callee = routines_.at(call.callee);
    routine.work_words = std::max(routine.work_words, routine.own_work * planes() + callee.work_words);
    routine.instructions += turns * callee.instructions;
    routine.gates += turns * callee.gates;
    routine.moves += turns * callee.moves;
  }
  routine.name += "_" + std::to_string(routines_.size());
  routines_.push_back(std::move(routine));
  return static_cast<RoutineId>(routines_.size()) - 1;
}

}  // namespace pairslice::generator
