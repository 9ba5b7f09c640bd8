// msm against doubling and adding, a bit at a time.
#include "host/algebra/msm.hpp"

#include <random>

#include "tests/support/backends.hpp"

namespace pairslice::test {
namespace {

class Msm : public BackendTest {
 protected:
  host::Table add(const core::Group& group, const host::Table& p, const host::Table& q) {
    return reference_.run(group.add, {p.all(), q.all()});
  }

  // G, 2G, 4G and infinity.
  host::Table some_points(const core::Group& group) {
    host::Table point(group.generator.size());
    point.append(group.generator);
    host::Table points = point;
    for (int i = 0; i < 2; ++i) points.append(point = add(group, point, point));
    points.append(group.infinity);
    return points;
  }

  host::Table naive(const core::Group& group, const host::Table& points, const host::ScalarTable& scalars,
                    const host::Sum& sum) {
    host::Table total(points.width());
    total.append(group.infinity);
    for (std::size_t bit = scalars.bits; bit-- > 0;) {
      total = add(group, total, total);
      host::Table terms = total;
      for (const auto& [point, scalar] : sum) {
        if (core::flag(scalars.rows[scalar], bit)) terms.append(points[point]);
      }
      total = reference_.reduce(group.add, terms, {terms.size()});
    }
    return total;
  }

  Bytes compressed(const core::Group& group, const host::View& point) {
    return group.codec().encode(reference_.run(group.normalize, {point})[0]);
  }

  // Scalars 0 to 2 are zero, all ones, and the top bit alone.
  void expect_naive_sums(const core::Group& group, std::size_t bits, const std::vector<std::size_t>& sizes) {
    std::mt19937_64 random(bits);
    const host::Table points = some_points(group);
    host::ScalarTable scalars(bits, 20);
    for (std::size_t bit = 0; bit < bits; ++bit) {
      for (std::size_t row = 1; row < 20; ++row)
        core::flip(scalars.rows[row], bit, row == 1 || (row == 2 ? bit + 1 == bits : random() % 2 == 0));
    }
    std::vector<host::Sum> sums;
    for (const std::size_t size : sizes) {
      host::Sum& sum = sums.emplace_back();
      for (std::size_t i = 0; i < size; ++i)
        sum.push_back({static_cast<host::RowIndex>(i < 3 ? i : random() % 4),
                       static_cast<host::RowIndex>((i + (size == 1 ? sums.size() : 0)) % 20)});
    }
    const host::Table results = msm(runner_, curve_, group, points, scalars, sums);
    for (std::size_t i = 0; i < sums.size(); ++i)
      EXPECT_EQ(compressed(group, results.part(i, 1)),
                compressed(group, naive(group, points, scalars, sums[i]).all()))
          << bits << " bits, sum " << i;
  }

  host::Planner reference_planner_{{make_backend("scalar")}, curve_, ""};
  host::Runner reference_{reference_planner_, pool_};
};

TEST_P(Msm, AgreesWithANaiveSum) {
  for (const core::Group* group : {&curve_.g1, &curve_.g2})
    expect_naive_sums(*group, 68, {1, 1, 1, 0, 3, 9, 9, 50});
}

TEST_P(Msm, TakesScalarsOfAnyWidth) {
  if (!backend_->description().is_cpu()) return expect_naive_sums(curve_.g1, 257, {2});
  for (const std::size_t bits : {1, 4, 5, 63, 64, 65, 255, 256, 257, 384})
    expect_naive_sums(curve_.g1, bits, {1, 1, 1, 0, 4, 70});
}

PAIRSLICE_ON_EVERY_BLS_BACKEND(Msm);

}  // namespace
}  // namespace pairslice::test
