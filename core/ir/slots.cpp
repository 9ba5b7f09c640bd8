#include <algorithm>
#include <array>

#include "core/ir/trace.hpp"

namespace pairslice::core {
namespace {

// The last instruction at which each value is live. One that enters a loop lives to that loop's end.
std::vector<int> last_live(const Trace& trace) {
  const auto& code = trace.instructions;
  std::vector<int> first(trace.kinds.size(), -1);
  std::vector<int> last(trace.kinds.size(), -1);
  std::vector<int> open;
  for (int at = 0; at < static_cast<int>(code.size()); ++at) {
    const Instruction& in = code[at];
    for (const int source : sources(in)) last[source] = at;
    for (const int target : {in.target, in.second}) {
      if (target < 0) continue;
      if (first[target] < 0) first[target] = at;
      last[target] = at;
    }
    if (in.op == Op::kLoop) open.push_back(at);
    if (in.op != Op::kEnd) continue;
    for (std::size_t value = 0; value < last.size(); ++value) {
      if (first[value] < open.back() && last[value] > open.back()) last[value] = at;
    }
    open.pop_back();
  }
  return last;
}

// Hands out the slot freed last, which is the likeliest to be in cache.
struct SlotPool {
  std::vector<int> free;
  int size = 0;

  int take() {
    if (free.empty()) return size++;
    const int slot = free.back();
    free.pop_back();
    return slot;
  }
};

}  // namespace

void assign_slots(const Trace& trace, Listing& listing) {
  std::vector<std::vector<int>> dying(trace.instructions.size());
  for (int value = 0; const int at : last_live(trace)) {
    if (at >= 0) dying[at].push_back(value);
    ++value;
  }

  std::array<SlotPool, 3> pools;
  const auto pool_of = [&](ValueKind kind) -> SlotPool& { return pools.at(static_cast<std::size_t>(kind)); };
  const auto pool = [&](int value) -> SlotPool& { return pool_of(trace.kinds[value]); };
  std::vector<int> slots(trace.kinds.size(), -1);
  std::vector<int> open;
  listing.instructions = listing.by_value = trace.instructions;
  for (int at = 0; Instruction & in : listing.instructions) {
    for (std::int32_t& source : sources(in)) source = slots[source];
    for (const int value : dying[at]) {
      if (value != in.target && value != in.second) pool(value).free.push_back(slots[value]);
    }
    for (std::int32_t* target : {&in.target, &in.second}) {
      if (*target < 0) continue;
      if (slots[*target] < 0) slots[*target] = pool(*target).take();
      *target = slots[*target];
    }
    if (in.op == Op::kLoop) open.push_back(at);
    if (in.op == Op::kEnd) {
      listing.instructions[open.back()].step = at - open.back();
      open.pop_back();
    }
    ++at;
  }
  listing.element_slots = pool_of(ValueKind::kElement).size;
  listing.mask_slots = pool_of(ValueKind::kMask).size;
  listing.wide_slots = pool_of(ValueKind::kWide).size;
}

}  // namespace pairslice::core
