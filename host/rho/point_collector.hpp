// Keeps every lane of a walker on its way to a distinguished point.
#pragma once

#include "host/rho/plan.hpp"
#include "host/rho/trail.hpp"
#include "host/rho/walker.hpp"

namespace pairslice::host::rho {

class PointCollector {
 public:
  struct Catch {
    std::uint64_t steps = 0;  // of all lanes, those that waited for the round's end included
    std::vector<Trail> trails;
    std::uint64_t abandoned = 0;  // walks that were too long, or met a zero denominator
  };

  // Walks take consecutive seeds.
  PointCollector(const Challenge& challenge, const Plan& plan, std::unique_ptr<Walker> walker,
                 std::uint64_t first_seed);

  [[nodiscard]] std::size_t lanes() const { return walks_.size(); }
  Catch round(std::uint64_t most_steps = UINT64_MAX);

 private:
  struct Walk {
    std::uint64_t seed, started;
  };

  // The points q + seed p, for consecutive seeds.
  class Starts {
   public:
    Starts(const Challenge& challenge, const std::vector<Point>& multiples, std::uint64_t seed);
    std::pair<std::uint64_t, Point> take();

   private:
    const Curve& curve_;
    const std::vector<Point>& multiples_;
    std::vector<Point> points_;
    std::size_t used_ = 0;
    std::uint64_t seed_;
  };

  void restart(std::size_t lane, Starts& starts);
  void abandon_overlong(Catch& caught);

  const Curve& curve_;
  const Plan& plan_;
  std::unique_ptr<Walker> walker_;
  Rounds rounds_;
  std::vector<Walk> walks_;
  std::uint64_t now_ = 0;     // in steps
  std::uint64_t oldest_ = 0;  // no walk started before

  std::vector<Point> multiples_;  // p, 2p, ...
  Starts starts_;
};

}  // namespace pairslice::host::rho
