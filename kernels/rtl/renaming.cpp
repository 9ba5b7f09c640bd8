// The recorder reuses a slot as soon as it can, which suits a cache but leaves a scheduler no freedom. Here a
// value that outlives its block stays in the register of its slot, and any other takes the register that has
// been free for longest.
#include <algorithm>
#include <array>
#include <bitset>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "kernels/rtl/compiler.hpp"

namespace pairslice::kernels::rtl {
namespace {

using Slots = std::bitset<kRegisters>;
using Times = std::array<int, kRegisters>;  // Steps are numbered from 0 within their block.

constexpr int kBefore = -1;
constexpr int kAfter = std::numeric_limits<int>::max();

Slots live_before(const std::vector<Step>& steps, Slots live) {
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    if (step->target != kNoRegister) live.reset(step->target);
    for (const int source : step->sources) live.set(source);
  }
  return live;
}

void rename_block(std::vector<Step>& steps, const Slots& live_after) {
  // Going backwards, find the last reader of each step's result, and the steps whose results outlive the
  // block.
  std::vector<int> last_read(steps.size());
  Times busy_until{};
  Times claimed_from{};
  for (int slot = 0; slot < kRegisters; ++slot) busy_until[slot] = live_after[slot] ? kAfter : kBefore;
  claimed_from.fill(kAfter);
  for (int at = static_cast<int>(steps.size()) - 1; at >= 0; --at) {
    if (const int slot = steps[at].target; slot != kNoRegister) {
      last_read[at] = std::max(busy_until[slot], at);
      if (busy_until[slot] == kAfter) claimed_from[slot] = at;
      busy_until[slot] = kBefore;
    }
    for (const int source : steps[at].sources) busy_until[source] = std::max(busy_until[source], at);
  }

  // What is left in busy_until is the last reader of each value that enters the block.
  std::array<int, kRegisters> register_of{};
  std::iota(register_of.begin(), register_of.end(), 0);
  for (int at = 0; Step & step : steps) {
    for (int& source : step.sources) source = register_of[source];
    if (step.target != kNoRegister) {
      int chosen = last_read[at] == kAfter ? step.target : kNoRegister;
      for (int r = 0; r < kRegisters && last_read[at] != kAfter; ++r) {
        const bool is_free = busy_until[r] <= at && last_read[at] <= claimed_from[r];
        if (is_free && (chosen == kNoRegister || busy_until[r] < busy_until[chosen])) chosen = r;
      }
      if (chosen == kNoRegister)
        throw std::length_error("the program needs more registers than the processor has");
      busy_until[chosen] = last_read[at];
      step.target = register_of[step.target] = chosen;
    }
    ++at;
  }
}

}  // namespace

void rename_registers(std::vector<Block>& blocks) {
  Slots live;
  for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
    // A loop's body is followed by itself or by the next block, and so is the block before it.
    const bool loops = block->iterations != Block::kNoLoop;
    const Slots before = live_before(block->steps, live) | (loops ? live : Slots());
    rename_block(block->steps, loops ? before : live);
    live = before;
  }
}

}  // namespace pairslice::kernels::rtl
