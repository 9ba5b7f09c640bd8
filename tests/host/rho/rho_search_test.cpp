// From walks to k: the collector, the index and the collider.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "host/rho/collider.hpp"
#include "host/rho/methods.hpp"
#include "host/rho/point_collector.hpp"
#include "pairslice/errors.hpp"
#include "tests/support/rho.hpp"

namespace pairslice::test {
namespace {

using namespace host::rho;

class RhoSearch : public testing::Test {
 protected:
  [[nodiscard]] Point start(std::uint64_t seed) const {
    return challenge_.curve.add(challenge_.q, challenge_.curve.multiply(seed, challenge_.p));
  }

  [[nodiscard]] Trail walk(std::uint64_t seed) const {
    Point point = start(seed);
    while (challenge_.curve.step(point, plan_.limit) != 0) {
    }
    const Field& field = challenge_.curve.field();
    return {seed, field.least_turn(field.to_normal(point.x))};
  }

  // The seed whose start is ±σ^turns of this one's.
  [[nodiscard]] std::uint64_t twin(std::uint64_t seed, int turns, bool negated) const {
    const Integer& n = challenge_.order;
    const Integer logarithm = (k_ + seed) * challenge_.eigenvalue.power(turns, n) * (negated ? n - 1 : 1);
    return std::stoull(((logarithm - k_) % n).hex(), nullptr, 16);
  }

  [[nodiscard]] PointCollector collector(std::uint64_t seed) const {
    const Method method =
        methods_of(challenge_, host::select_backends("portable", {}).backends.front()).front();
    return {challenge_, plan_, method.open(plan_.limit, 128), seed};
  }

  const Challenge challenge_ = load_challenge("planted-41");
  const Integer k_ = 0x19f97aba69;
  Plan plan_{challenge_};
  Collider collider_{challenge_, plan_, [] { return false; }};
};

TEST_F(RhoSearch, TrailsLeadFromTheirSeeds) {
  PointCollector collector = this->collector(1000);
  std::set<std::uint64_t> seeds;
  while (seeds.size() < 150) {
    for (const Trail& trail : collector.round().trails) {
      ASSERT_EQ(trail, walk(trail.seed));
      ASSERT_TRUE(seeds.insert(trail.seed).second);
    }
  }
  EXPECT_GT(*seeds.rbegin(), 1000 + collector.lanes());
}

TEST_F(RhoSearch, AStartAtInfinityIsPassedOver) {
  const std::uint64_t seed = std::stoull((challenge_.order - k_).hex(), nullptr, 16);
  ASSERT_TRUE(start(seed).infinite);
  PointCollector collector = this->collector(seed - 1);
  for (std::size_t found = 0; found < 100;) {
    const PointCollector::Catch caught = collector.round();
    ASSERT_EQ(caught.abandoned, 0);
    for (const Trail& trail : caught.trails) ASSERT_EQ(trail, walk(trail.seed));
    found += caught.trails.size();
  }
}

TEST_F(RhoSearch, OverlongWalksAreRestarted) {
  plan_.limit = 0;  // no walk ends
  plan_.longest_walk = 10;
  PointCollector collector = this->collector(0);
  for (int step = 1; step <= 33; ++step)
    EXPECT_EQ(collector.round(1).abandoned, step % 11 == 0 ? collector.lanes() : 0) << step;
}

// Its first lane always ends at the given point.
class StuckWalker final : public Walker {
 public:
  explicit StuckWalker(const Point& point) : point_(point) {}

  [[nodiscard]] std::size_t lanes() const override { return 1; }
  void put(std::size_t /*lane*/, const Point& /*point*/) override {}
  [[nodiscard]] Point get(std::size_t /*lane*/) const override { return point_; }
  void run(std::uint64_t /*steps*/, std::size_t /*count*/) override {}
  [[nodiscard]] std::vector<std::size_t> stopped() const override { return {0}; }

 private:
  Point point_;
};

TEST_F(RhoSearch, AZeroDenominatorLeavesNoTrail) {
  for (const Point& point : {Point{{}, {{1}}}, Point{{{1}}, {}}}) {
    const PointCollector::Catch caught =
        PointCollector(challenge_, plan_, std::make_unique<StuckWalker>(point), 0).round();
    EXPECT_EQ(caught.abandoned, 1);
    EXPECT_TRUE(caught.trails.empty());
  }
}

TEST_F(RhoSearch, APointOffTheCurveIsAFailure) {
  PointCollector collector(challenge_, plan_,
                           std::make_unique<StuckWalker>(Point{challenge_.p.x, challenge_.q.y}), 0);
  EXPECT_THROW(collector.round(), BackendError);
}

TEST_F(RhoSearch, CollisionsCountUpToFrobeniusAndNegation) {
  for (const auto& [turns, negated] : {std::pair{0, true}, {1, false}, {17, true}, {40, false}}) {
    Collider collider(challenge_, plan_, [] { return false; });
    EXPECT_TRUE(collider.add(walk(5)));
    EXPECT_FALSE(collider.k());
    EXPECT_TRUE(collider.add(walk(twin(5, turns, negated))));
    EXPECT_EQ(collider.k(), k_) << turns;
  }
}

// Seeds that differ by n start at the same point.
TEST_F(RhoSearch, TheSearchOutlivesAFruitlessCollision) {
  collider_.add(walk(5));
  EXPECT_FALSE(collider_.add(walk(5)));
  EXPECT_EQ(collider_.counts().fruitless, 0);
  collider_.add(walk(5 + 0x800008ce1f));
  EXPECT_EQ(collider_.counts().fruitless, 1);
  EXPECT_FALSE(collider_.k());
  collider_.add(walk(twin(5, 3, false)));
  EXPECT_EQ(collider_.k(), k_);
}

TEST_F(RhoSearch, FalseTrailsGiveNoAnswerAndHideNone) {
  const Trail real = walk(5);
  collider_.add({6, real.end});
  EXPECT_FALSE(collider_.add({7, real.end}));
  EXPECT_TRUE(collider_.add(real));
  EXPECT_EQ(collider_.counts().false_trails, 2);
  EXPECT_FALSE(collider_.k());
  collider_.add(walk(twin(5, 3, false)));
  EXPECT_EQ(collider_.k(), k_);
}

TEST_F(RhoSearch, AWrongLogarithmIsNeverGiven) {
  Challenge wrong = challenge_;
  wrong.eigenvalue = wrong.eigenvalue + 1;
  Collider collider(wrong, plan_, [] { return false; });
  collider.add(walk(5));
  collider.add(walk(twin(5, 3, false)));
  EXPECT_FALSE(collider.k());
}

TEST_F(RhoSearch, ACancelledReplayKeepsItsTrail) {
  Collider collider(challenge_, plan_, [] { return true; });
  collider.add(walk(5));
  EXPECT_TRUE(collider.add(walk(twin(5, 3, false))));
  EXPECT_FALSE(collider.k());
  EXPECT_EQ(collider.counts().false_trails, 0);
}

TEST(RhoIndex, FindsEverySeedInLittleMemory) {
  std::mt19937_64 random(1);
  std::vector<Element> ends;
  Index index;
  for (std::uint64_t seed = 0; seed < 20000; ++seed) {
    index.insert({seed, ends.emplace_back(Element{{random(), random() >> 1, seed % 8}})});
    ASSERT_LE(index.bytes(), std::max<std::size_t>(32 * index.size(), 512));
  }
  index.insert({99999, ends[3]});
  EXPECT_EQ(index.seeds_for(ends[3]).size(), 2);
  for (std::uint64_t seed = 4; seed < ends.size(); ++seed)
    ASSERT_EQ(index.seeds_for(ends[seed]), std::vector{seed});
  EXPECT_TRUE(index.seeds_for({{1, 2, 3}}).empty());
}

}  // namespace
}  // namespace pairslice::test
