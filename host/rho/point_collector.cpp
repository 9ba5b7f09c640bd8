#include "host/rho/point_collector.hpp"

#include <algorithm>
#include <tuple>

namespace pairslice::host::rho {

PointCollector::Starts::Starts(const Challenge& challenge, const std::vector<Point>& multiples,
                               std::uint64_t seed)
    : curve_(challenge.curve),
      multiples_(multiples),
      points_{curve_.add(challenge.q, curve_.multiply(seed, challenge.p))},
      seed_(seed) {}

std::pair<std::uint64_t, Point> PointCollector::Starts::take() {
  if (used_ == points_.size()) {
    points_ = curve_.add_each(points_.back(), multiples_);
    used_ = 0;
  }
  return {seed_++, points_[used_++]};
}

// The top bit of the seed is dropped, so that none wraps around. Lane i starts with the seed i places on, and
// later walks take those after the last lane's.
PointCollector::PointCollector(const Challenge& challenge, const Plan& plan, std::unique_ptr<Walker> walker,
                               std::uint64_t first_seed)
    : curve_(challenge.curve),
      plan_(plan),
      walker_(std::move(walker)),
      rounds_(*walker_),
      walks_(walker_->lanes()),
      multiples_{challenge.p},
      starts_(challenge, multiples_, (first_seed << 1 >> 1) + lanes()) {
  constexpr std::size_t kStartsAtOnce = 256;
  while (multiples_.size() < kStartsAtOnce)
    std::ranges::copy(curve_.add_each(multiples_.back(), multiples_), std::back_inserter(multiples_));
  share_lanes(*walker_, [&](std::size_t lane, std::size_t end) {
    for (Starts starts(challenge, multiples_, (first_seed << 1 >> 1) + lane); lane < end; ++lane)
      restart(lane, starts);
  });
}

void PointCollector::restart(std::size_t lane, Starts& starts) {
  auto [seed, start] = starts.take();
  if (start.infinite) std::tie(seed, start) = starts.take();
  walks_[lane] = {seed, now_};
  walker_->put(lane, start);
}

void PointCollector::abandon_overlong(Catch& caught) {
  if (now_ - oldest_ <= plan_.longest_walk) return;
  oldest_ = now_;
  for (std::size_t lane = 0; lane < walks_.size(); ++lane) {
    if (now_ - walks_[lane].started > plan_.longest_walk) {
      restart(lane, starts_);
      ++caught.abandoned;
    }
    oldest_ = std::min(oldest_, walks_[lane].started);
  }
}

// A stopped lane waits for half a round, so rounds are short beside a walk.
PointCollector::Catch PointCollector::round(std::uint64_t most_steps) {
  constexpr double kRoundsPerWalk = 64;
  most_steps = std::min(most_steps, 1 + static_cast<std::uint64_t>(plan_.mean_walk / kRoundsPerWalk));
  const std::uint64_t steps = rounds_.run(most_steps, lanes());
  now_ += steps;
  Catch caught{.steps = steps * lanes()};
  const Field& field = curve_.field();
  for (const std::size_t lane : walker_->stopped()) {
    const Element x = field.to_normal(checked_point(*walker_, lane, curve_).x);
    if (plan_.distinguishes(x)) {
      caught.trails.push_back({walks_[lane].seed, field.least_turn(x)});
    } else {
      ++caught.abandoned;
    }
    restart(lane, starts_);
  }
  abandon_overlong(caught);
  return caught;
}

}  // namespace pairslice::host::rho
