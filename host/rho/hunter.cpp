#include "host/rho/hunter.hpp"

#include <algorithm>

namespace pairslice::host::rho {

// The top bit of the seed is dropped, so that none wraps around.
Hunter::Hunter(const Challenge& challenge, const Plan& plan, std::unique_ptr<Walker> walker,
               std::uint64_t first_seed)
    : curve_(challenge.curve),
      plan_(plan),
      walker_(std::move(walker)),
      rounds_(*walker_),
      walks_(walker_->lanes()),
      multiples_{challenge.p},
      seed_(first_seed << 1 >> 1) {
  constexpr std::size_t kStartsAtOnce = 256;
  while (multiples_.size() < kStartsAtOnce)
    std::ranges::copy(curve_.add_each(multiples_.back(), multiples_), std::back_inserter(multiples_));
  starts_ = {curve_.add(challenge.q, curve_.multiply(seed_, challenge.p))};
  for (std::size_t lane = 0; lane < walks_.size(); ++lane) restart(lane);
}

void Hunter::restart(std::size_t lane) {
  Point start;
  do {
    if (used_ == starts_.size()) {
      starts_ = curve_.add_each(starts_.back(), multiples_);
      used_ = 0;
    }
    start = starts_[used_++];
    walks_[lane] = {seed_++, now_};
  } while (start.infinite);
  walker_->put(lane, start);
}

void Hunter::abandon_overlong(Catch& caught) {
  if (now_ - oldest_ <= plan_.longest_walk) return;
  oldest_ = now_;
  for (std::size_t lane = 0; lane < walks_.size(); ++lane) {
    if (now_ - walks_[lane].started > plan_.longest_walk) {
      restart(lane);
      ++caught.abandoned;
    }
    oldest_ = std::min(oldest_, walks_[lane].started);
  }
}

// A stopped lane waits for half a round, so rounds are short beside a walk.
Hunter::Catch Hunter::round(std::uint64_t most_steps) {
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
    restart(lane);
  }
  abandon_overlong(caught);
  return caught;
}

}  // namespace pairslice::host::rho
