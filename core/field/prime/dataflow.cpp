#include "core/field/prime/dataflow.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/field/prime/limits.hpp"

namespace pairslice::core::prime {
namespace {

// A sum keeps within these multiples of p, so it can be made positive and trimmed. Each carried term widens
// its range by at least p. So a limb sums fewer than 1,750 carried ones, for which every kernel has room.
constexpr double kLowestSum = -(LazyLimits::kOffset - 5);
constexpr double kHighestSum = 1500;
static_assert(kHighestSum + LazyLimits::kOffset <= LazyLimits::kCombination);

}  // namespace

int Dataflow::add(Node node) {
  nodes_.push_back(std::move(node));
  return static_cast<int>(nodes_.size()) - 1;
}

int Dataflow::held_in(std::uint32_t slot) { return add({.instruction = {.op = Op::kSum}, .slot = slot}); }

int Dataflow::sum(std::vector<Term> terms) {
  if (terms.empty()) return held_in(kZeroSlot);
  if (terms.size() == 1 && terms[0].factor == 1) return terms[0].node;
  if (const auto known = sums_.find(terms); known != sums_.end()) return known->second;
  Node total{.instruction = {.op = Op::kCombine}, .sources = terms, .high = 0, .carried = false};
  for (const auto& [node, factor] : terms) {
    total.low += factor * (factor > 0 ? nodes_[node].low : nodes_[node].high);
    total.high += factor * (factor > 0 ? nodes_[node].high : nodes_[node].low);
  }
  if (total.low >= kLowestSum && total.high <= kHighestSum) return sums_[terms] = add(std::move(total));

  const auto width = [&](const Term& term) {
    const Node& node = nodes_[term.node];
    return node.carried ? 0 : std::abs(term.factor) * (node.high - node.low);
  };
  Term& widest = *std::ranges::max_element(terms, {}, width);
  if (width(widest) != 0) {
    widest.node = settled(widest.node);
    return sum(std::move(terms));
  }
  // The factors themselves are too large, so the largest is split.
  Term& largest =
      *std::ranges::max_element(terms, {}, [](const Term& term) { return std::abs(term.factor); });
  const Term rest{largest.node, largest.factor % 8};
  largest = {settled(sum({{largest.node, 8}})), largest.factor / 8};
  if (rest.factor != 0) terms.push_back(rest);
  return sum(std::move(terms));
}

int Dataflow::copy(int node) {
  Node twin = nodes_[node];
  twin.instruction = {.op = Op::kCombine};
  twin.sources = {{node, 1}};
  return add(std::move(twin));
}

Preparation Dataflow::least_preparation(int node) const {
  return nodes_[node].carried ? Preparation::kNone : Preparation::kCarry;
}

// As in the ledger, a trim needs a margin of p/50 above zero.
int Dataflow::offset(int node, Preparation preparation) const {
  const double low = nodes_[node].low;
  return low < 0 || preparation == Preparation::kTrim ? static_cast<int>(0.02 - low) + 1 : 0;
}

double Dataflow::size(int node, Preparation preparation) const {
  return preparation == Preparation::kTrim ? LazyLimits::kTrimmed
                                           : nodes_[node].high + offset(node, preparation);
}

// The larger operand comes first, so that the trims of a step tend to fall on one side.
int Dataflow::product(int a, int b) {
  if (size(a, least_preparation(a)) < size(b, least_preparation(b))) std::swap(a, b);
  Node node{.instruction = {.op = Op::kProduct},
            .sources = {{a, 1}, {b, 1}},
            .preparation = {least_preparation(a), least_preparation(b)}};
  const auto side = [&](int i) { return size(node.sources[i].node, node.preparation[i]); };
  for (const int i : {0, 1}) {
    if (side(0) * side(1) > radix_ || 2 * side(i) > radix_) node.preparation[i] = Preparation::kTrim;
  }
  node.high = std::max(LazyLimits::kReduction + side(0) * side(1) / radix_, LazyLimits::kTrimmed);
  return add(std::move(node));
}

int Dataflow::square_times(int a, int count) {
  if (count == 1) return product(a, a);
  const double most = size(a, least_preparation(a));
  return add({.instruction = {.op = Op::kSquare, .value = count},
              .sources = {{a, 1}},
              .preparation = {most * most > radix_ ? Preparation::kTrim : least_preparation(a)}});
}

int Dataflow::select(int mask, int a, int b) {
  return add({.instruction = {.op = Op::kSelect},
              .sources = {{mask, 1}, {a, 1}, {b, 1}},
              .low = std::min(nodes_[a].low, nodes_[b].low),
              .high = std::max(nodes_[a].high, nodes_[b].high),
              .carried = nodes_[a].carried && nodes_[b].carried});
}

int Dataflow::settled(int node) {
  if (nodes_[node].carried) return node;
  if (!settled_.contains(node)) settled_[node] = other({.op = Op::kReduce}, {node});
  return settled_.at(node);
}

int Dataflow::other(const Instruction& instruction, const std::vector<int>& sources) {
  Node node{.instruction = instruction, .high = LazyLimits::kTrimmed, .preparation = {Preparation::kTrim}};
  for (const int source : sources) node.sources.push_back({source, 1});
  return add(std::move(node));
}

}  // namespace pairslice::core::prime
