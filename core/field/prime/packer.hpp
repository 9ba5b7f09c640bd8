// Packs a Dataflow into steps that fill the lanes, by list scheduling along its critical path.
#pragma once

#include <map>
#include <queue>
#include <vector>

#include "core/field/prime/dataflow.hpp"
#include "core/ir/program.hpp"

namespace pairslice::core::prime {

class Packer {
 public:
  // A node whose value must be in `slot` at the end.
  struct Exit {
    int node;
    std::uint32_t slot;
  };

  // Appends to `listing`, and uses the slots from `first_free` on for what it needs in between.
  Packer(const Dataflow& flow, std::size_t lanes, std::uint32_t first_free, HorizontalListing& listing);

  void pack(const std::vector<Exit>& exits);

 private:
  // Nodes can share a step if they have the same op and the same number of squarings.
  using Kind = std::pair<Op, int>;
  // The highest node comes first, and of equal ones the earliest: the number is negated.
  using Queue = std::priority_queue<std::pair<int, int>>;

  void measure(const std::vector<Exit>& exits);
  void make_ready(int node);
  std::uint32_t take_slot(int node);
  void finish(int node);
  void append(const Addition& addition);
  void emit_sum(int node);
  void emit_alone(int node);
  void emit_lanes(const std::vector<int>& members);

  const Dataflow& flow_;
  const std::vector<Dataflow::Node>& nodes_;
  std::size_t lanes_;
  HorizontalListing& listing_;

  // These are by node.
  std::vector<int> heights_;  // the longest path from it to an end, or -1 if nothing needs it
  std::vector<int> waits_;    // for sources
  std::vector<int> uses_;     // that are yet to come
  std::vector<std::vector<int>> users_;
  std::vector<std::uint32_t> slots_;

  std::queue<int> ready_alone_;
  std::map<Kind, Queue> ready_in_lanes_;
  std::vector<std::uint32_t> free_;
  std::uint32_t next_slot_;
};

}  // namespace pairslice::core::prime
