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

// Only the host divides long sums, so one back end is enough.
using LongMsm = Msm;

// A portion has 16,384 terms. The second sum ends where the first portion does, and the fourth crosses an
// end.
TEST_P(LongMsm, JoinsTheSumsThatItsPortionsDivide) {
  const std::vector<std::size_t> sizes{5, 16379, 16380, 9, 1};
  const host::Table points = some_points(curve_.g1);
  const std::size_t count = points.size();
  host::ScalarTable totals(32, sizes.size() * count);
  const auto term = [&](std::size_t sum, std::size_t i, core::Row scalar) {
    std::ranges::fill(scalar, 0);
    scalar[0] = 1 + sum + i;
    totals.rows[sum * count + i % count][0] += scalar[0];
    return static_cast<host::RowIndex>(i % count);
  };
  const host::Table results = long_msm(runner_, curve_, curve_.g1, points, sizes, term);
  ASSERT_EQ(results.size(), sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    host::Sum collected;
    for (host::RowIndex point = 0; point < count; ++point)
      collected.push_back({point, static_cast<host::RowIndex>(i * count + point)});
    EXPECT_EQ(compressed(curve_.g1, results.part(i, 1)),
              compressed(curve_.g1, naive(curve_.g1, points, totals, collected).all()))
        << "sum " << i;
  }
}

INSTANTIATE_TEST_SUITE_P(OnBls, LongMsm, testing::Values("bls_portable"),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace pairslice::test
