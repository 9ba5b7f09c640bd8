#include "core/field/prime/packer.hpp"

#include <algorithm>

namespace pairslice::core::prime {
namespace {

bool runs_in_lanes(Op op) {
  return op != Op::kSum && op != Op::kCombine && op != Op::kSelect && op != Op::kLogic &&
         op != Op::kLoadBit && op != Op::kStoreBit;
}

// Roughly, in thirds of a product.
int duration(const Instruction& in) {
  if (in.op == Op::kSquare) return 1 + 2 * in.value;
  return in.op == Op::kProduct ? 3 : runs_in_lanes(in.op) ? 1 : 0;
}

}  // namespace

Packer::Packer(const Dataflow& flow, std::size_t lanes, std::uint32_t first_free, HorizontalListing& listing)
    : flow_(flow),
      nodes_(flow.nodes()),
      lanes_(lanes),
      listing_(listing),
      heights_(nodes_.size(), -1),
      waits_(nodes_.size()),
      uses_(nodes_.size()),
      users_(nodes_.size()),
      slots_(nodes_.size()),
      next_slot_(first_free) {}

// A node comes after its sources, so one pass from the end is enough.
void Packer::measure(const std::vector<Exit>& exits) {
  for (const Exit& exit : exits) {
    heights_[exit.node] = 0;
    ++uses_[exit.node];
  }
  for (int node = static_cast<int>(nodes_.size()); node-- > 0;) {
    const Instruction& in = nodes_[node].instruction;
    if (in.op == Op::kStore || in.op == Op::kStoreBit) heights_[node] = 0;
    if (heights_[node] < 0) continue;
    heights_[node] += duration(in);
    for (const Dataflow::Term& source : nodes_[node].sources) {
      heights_[source.node] = std::max(heights_[source.node], heights_[node]);
      users_[source.node].push_back(node);
      ++uses_[source.node];
      ++waits_[node];
    }
  }
}

void Packer::make_ready(int node) {
  const Instruction& in = nodes_[node].instruction;
  if (!runs_in_lanes(in.op)) return ready_alone_.push(node);
  ready_in_lanes_[{in.op, in.op == Op::kSquare ? in.value : 0}].emplace(heights_[node], -node);
}

// No target is one of its own step's sources, which are only freed afterwards.
std::uint32_t Packer::take_slot(int node) {
  if (uses_[node] == 0) return slots_[node] = kIdleSlot;
  if (free_.empty()) return slots_[node] = next_slot_++;
  slots_[node] = free_.back();
  free_.pop_back();
  return slots_[node];
}

void Packer::finish(int node) {
  for (const Dataflow::Term& source : nodes_[node].sources) {
    if (--uses_[source.node] == 0 && nodes_[source.node].instruction.op != Op::kSum)
      free_.push_back(slots_[source.node]);
  }
  for (auto user = users_[node].rbegin(); user != users_[node].rend(); ++user) {
    if (--waits_[*user] == 0) make_ready(*user);
  }
}

void Packer::append(const Addition& addition) {
  if (listing_.steps.empty() || listing_.steps.back().instruction.op != Op::kCombine)
    listing_.steps.push_back({{.op = Op::kCombine}, static_cast<std::uint32_t>(listing_.additions.size())});
  listing_.additions.push_back(addition);
  ++listing_.steps.back().count;
}

void Packer::emit_sum(int node) {
  const std::vector<Dataflow::Term>& terms = nodes_[node].sources;
  const std::uint32_t target = take_slot(node);
  // A term that is plainly added saves the first addition.
  const auto plain = terms.size() == 1 ? terms.end() : std::ranges::find(terms, 1, &Dataflow::Term::factor);
  std::uint32_t so_far = plain == terms.end() ? kZeroSlot : slots_[plain->node];
  for (auto term = terms.begin(); term != terms.end(); ++term) {
    if (term == plain) continue;
    append({target, so_far, slots_[term->node], term->factor});
    so_far = target;
  }
}

void Packer::emit_alone(int node) {
  Instruction in = nodes_[node].instruction;
  if (in.op == Op::kSum) {
    slots_[node] = nodes_[node].slot;
  } else if (in.op == Op::kCombine) {
    emit_sum(node);
  } else {
    for (int i = 0; const Dataflow::Term& source : nodes_[node].sources)
      in.source[i++] = static_cast<std::int32_t>(slots_[source.node]);
    in.target = static_cast<std::int32_t>(take_slot(node));
    listing_.steps.push_back({in});
  }
  finish(node);
}

void Packer::emit_lanes(const std::vector<int>& members) {
  HorizontalStep step{nodes_[members[0]].instruction, static_cast<std::uint32_t>(listing_.lanes.size()),
                      static_cast<std::uint32_t>(members.size())};
  bool squares = step.instruction.op == Op::kProduct;
  for (const int member : members) {
    const Dataflow::Node& node = nodes_[member];
    for (const int side : {0, 1})
      step.preparation[side] = std::max(step.preparation[side], node.preparation[side]);
    squares = squares && node.sources[0] == node.sources[1];
  }
  if (squares) {
    step.instruction = {.op = Op::kSquare, .value = 1};
    // One operand then stands for both, which is as small as the smaller of them.
    step.preparation[0] = std::max(step.preparation[0], step.preparation[1]);
  }
  for (const int member : members) {
    const Dataflow::Node& node = nodes_[member];
    const auto word = static_cast<std::uint32_t>(node.instruction.value);
    LaneWork work{.target = node.instruction.op == Op::kStore ? word : take_slot(member),
                  .source = {word},
                  .port = node.instruction.port};
    for (int side = 0; const Dataflow::Term& source : node.sources) {
      work.source[side] = slots_[source.node];
      work.offset[side] = static_cast<std::uint8_t>(flow_.offset(source.node, step.preparation[side]));
      ++side;
    }
    listing_.lanes.push_back(work);
  }
  // Idle lanes repeat the first one's operands.
  LaneWork idle = listing_.lanes[step.first];
  idle.target = kIdleSlot;
  listing_.lanes.resize(step.first + lanes_, idle);
  listing_.steps.push_back(step);
  for (const int member : members) finish(member);
}

void Packer::pack(const std::vector<Exit>& exits) {
  measure(exits);
  for (int node = 0; node < std::ssize(nodes_); ++node) {
    if (heights_[node] >= 0 && waits_[node] == 0) make_ready(node);
  }
  while (true) {
    for (; !ready_alone_.empty(); ready_alone_.pop()) emit_alone(ready_alone_.front());
    if (ready_in_lanes_.empty()) break;
    const auto urgent =
        std::ranges::max_element(ready_in_lanes_, {}, [](const auto& kind) { return kind.second.top(); });
    std::vector<int> members;
    for (Queue& queue = urgent->second; !queue.empty() && members.size() < lanes_; queue.pop())
      members.push_back(-queue.top().second);
    if (urgent->second.empty()) ready_in_lanes_.erase(urgent);
    emit_lanes(members);
  }
  for (const Exit& exit : exits) append({exit.slot, kZeroSlot, slots_[exit.node], 1});
  listing_.slots = std::max<std::size_t>(listing_.slots, next_slot_);
}

}  // namespace pairslice::core::prime
