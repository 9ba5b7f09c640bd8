// Finds k from two trails with the same end. It believes no trail that it has not replayed.
#pragma once

#include <functional>

#include "host/rho/index.hpp"
#include "host/rho/plan.hpp"

namespace pairslice::host::rho {

class Collider {
 public:
  struct Counts {
    std::uint64_t fruitless = 0;     // collisions that say nothing about k
    std::uint64_t false_trails = 0;  // whose seeds do not lead to their ends
  };

  // A replay gives up once cancelled() is true.
  Collider(const Challenge& challenge, const Plan& plan, std::function<bool()> cancelled)
      : challenge_(challenge), plan_(plan), cancelled_(std::move(cancelled)) {}

  // Returns whether the trail is worth keeping: it is new, and not known to be false.
  bool add(const Trail& trail);

  [[nodiscard]] std::uint64_t points() const { return index_.size(); }
  [[nodiscard]] const Counts& counts() const { return counts_; }
  // Set only after k·p = q has been checked.
  [[nodiscard]] const std::optional<Integer>& k() const { return k_; }

 private:
  // end = multiplier·(k + seed)·p
  struct Replay {
    std::uint64_t seed;
    Integer multiplier;
    Point end;
  };

  // Nothing unless the walk ends as the trail says.
  std::optional<Replay> replay(const Trail& trail);
  [[nodiscard]] std::optional<Integer> solve(const Replay& first, const Replay& second) const;

  const Challenge& challenge_;
  const Plan& plan_;
  std::function<bool()> cancelled_;
  Index index_;
  Counts counts_;
  std::optional<Integer> k_;
};

}  // namespace pairslice::host::rho
