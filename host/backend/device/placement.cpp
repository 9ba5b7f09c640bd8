#include "host/backend/device/placement.hpp"

#include <algorithm>
#include <span>

#include "host/util/indices.hpp"

namespace pairslice::host::device {
namespace {

// Step i reads at time 2i and writes at time 2i + 1, so a result may take the slot of an operand.
struct Life {
  std::size_t birth = SIZE_MAX;
  std::size_t end = 0;  // the first time at which its slot is free
  double accesses = 0;
};

// A value that enters a loop lives to that loop's end.
std::vector<Life> find_lives(const FusedProgram& program) {
  std::vector<Life> lives(program.values);
  std::vector<std::size_t> open;
  for (std::size_t time = 0; const Step& step : program.steps) {
    const auto touch = [&](int value, std::size_t when) {
      Life& life = lives[value];
      life = {std::min(life.birth, when), when + 1, life.accesses + static_cast<double>(step.runs)};
    };
    for (const Operand& operand : step.operands) {
      for (const Term& term : operand) touch(term.value, time);
    }
    for (const int result : step.results) touch(result, time + 1);
    if (step.in.op == core::Op::kLoop) open.push_back(time);
    if (step.in.op == core::Op::kEnd) {
      for (Life& life : lives) {
        if (life.birth < open.back() && life.end > open.back()) life.end = time + 1;
      }
      open.pop_back();
    }
    time += 2;
  }
  return lives;
}

std::vector<bool> choose_local(const FusedProgram& program, const std::vector<Life>& lives,
                               std::vector<std::size_t> order, std::size_t most) {
  std::vector<double> elapsed{0};
  for (const Step& step : program.steps) {
    for (int half = 0; half < 2; ++half)
      elapsed.push_back(elapsed.back() + static_cast<double>(step.runs) + 1);
  }
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t value) {
    const Life& life = lives[value];
    return life.accesses / (elapsed[life.end] - elapsed[life.birth]);
  });
  std::vector<bool> local(lives.size());
  std::vector<std::size_t> taken(elapsed.size());  // by time
  for (const std::size_t value : order) {
    const std::span during(&taken[lives[value].birth], &taken[lives[value].end]);
    if (std::ranges::max(during) == most) continue;
    local[value] = true;
    for (std::size_t& count : during) ++count;
  }
  return local;
}

}  // namespace

// Taken in the order of their births, values need no more slots than are ever alive at once. Each gets the
// lowest that is free, which keeps the busy ones together in the cache.
Placement place_values(const FusedProgram& program, std::size_t most_local_slots) {
  const std::vector<Life> lives = find_lives(program);
  auto order = indices_below<std::size_t>(lives.size());
  std::erase_if(order, [&](std::size_t value) { return lives[value].end == 0; });
  std::ranges::stable_sort(order, {}, [&](std::size_t value) { return lives[value].birth; });
  const std::vector<bool> local = choose_local(program, lives, order, most_local_slots);

  Placement placement{std::vector<std::size_t>(lives.size())};
  for (const bool kind : {true, false}) {
    std::vector<std::size_t> free_from;  // by slot
    for (const std::size_t value : order) {
      if (local[value] != kind) continue;
      const auto is_free = [&](std::size_t time) { return time <= lives[value].birth; };
      const std::size_t slot = std::ranges::find_if(free_from, is_free) - free_from.begin();
      free_from.resize(std::max(free_from.size(), slot + 1));
      free_from[slot] = lives[value].end;
      placement.slots[value] = placement.all_slots + slot;
    }
    if (kind) placement.local_slots = free_from.size();
    placement.all_slots += free_from.size();
  }
  return placement;
}

}  // namespace pairslice::host::device
