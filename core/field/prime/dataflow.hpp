// A stretch of a program without loops, as a graph of sums and of whole Montgomery products. It bounds every
// value, as the ledger does for the vertical form.
#pragma once

#include <map>
#include <vector>

#include "core/ir/horizontal.hpp"

namespace pairslice::core::prime {

class Dataflow {
 public:
  // What a slot holds from one stretch to the next is carried, and at most this many times p.
  static constexpr double kSettled = 2.01;

  struct Term {
    int node;
    int factor;
    auto operator<=>(const Term& other) const = default;  // NOLINT(modernize-use-nullptr)
  };

  // The ops mean what they do in a HorizontalStep, but kSum is a value that `slot` holds from the start.
  struct Node {
    Instruction instruction;
    std::vector<Term> sources;
    double low = 0, high = kSettled;  // in multiples of p
    bool carried = true;
    Preparation preparation[2] = {};
    std::uint32_t slot = 0;
  };

  // The kernel's Montgomery radix is at least `radix` times p.
  explicit Dataflow(double radix) : radix_(radix) {}

  // Each of these returns a node's number.
  int held_in(std::uint32_t slot);
  int sum(std::vector<Term> terms);
  // A copy is a sum that no later node stands for.
  int copy(int node);
  int product(int a, int b);
  int square_times(int a, int count);
  int select(int mask, int a, int b);
  // The same value, carried and at most kSettled times p.
  int settled(int node);
  // For loads, stores, tests and logic.
  int other(const Instruction& instruction, const std::vector<int>& sources);

  // The multiple of p to add to an operand, in a step that prepares its side in this way.
  [[nodiscard]] int offset(int node, Preparation preparation) const;
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

 private:
  int add(Node node);
  [[nodiscard]] Preparation least_preparation(int node) const;
  // The bound of the node as an operand.
  [[nodiscard]] double size(int node, Preparation preparation) const;

  double radix_;
  std::vector<Node> nodes_;
  std::map<std::vector<Term>, int> sums_;
  std::map<int, int> settled_;
};

}  // namespace pairslice::core::prime
