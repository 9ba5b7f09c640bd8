// Points with a part outside the subgroup, hidden in batches whose points are tested together.
#include <openssl/bn.h>

#include <random>

#include "core/curve/bls12_381/curve.hpp"
#include "host/algebra/msm.hpp"
#include "host/algebra/points.hpp"
#include "host/util/crypto.hpp"
#include "host/util/number.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

using host::Table;

struct Order {
  int group;
  unsigned long prime;
};

class Outsiders : public testing::Test {
 protected:
  [[nodiscard]] const core::Group& group(int number) const { return number == 1 ? curve_.g1 : curve_.g2; }

  Table times(const core::Group& in, const Table& point, const BIGNUM* factor) {
    host::ScalarTable scalar(BN_num_bits(factor), 1);
    BN_bn2lebinpad(factor, reinterpret_cast<unsigned char*>(scalar.rows[0].data()),
                   static_cast<int>(scalar.rows[0].size_bytes()));
    return host::msm(runner_, curve_, in, point, scalar, {{{0, 0}}});
  }

  // An affine point of exactly this order.
  Table point_of(const Order& order) {
    // These are the numbers of points on the two curves.
    const char* const total = order.group == 1
                                  ? "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffe"
                                    "b15400008c0000000000aaab"
                                  : "2a437a4b8c35fc74bd278eaa22f25e9e2dc90e50e7046b466e59e49349e8bd050a62cfd1"
                                    "6ddca6ef53149330978ef0137697386bf984315744a2d5eb3dd4d213f2484c55b94474ab"
                                    "096de2c62640b2643116b1e2788e6a8b2a9fffe1c7238e5";
    const auto number = [](const char* hex) {
      BIGNUM* parsed = nullptr;
      BN_hex2bn(&parsed, hex);
      return std::shared_ptr<BIGNUM>(parsed, BN_free);
    };
    const auto rest = number(total);
    const auto prime = number("0");
    BN_set_word(prime.get(), order.prime);
    EXPECT_EQ(BN_mod_word(rest.get(), order.prime), 0);
    while (BN_mod_word(rest.get(), order.prime) == 0) BN_div_word(rest.get(), order.prime);
    const core::Group& in = group(order.group);
    for (Bytes seed{0}; seed[0] < 20; ++seed[0]) {
      Table point = times(in, host::map_to_curve(runner_, in, {seed}, "TORSION"), rest.get());
      if (in.is_infinity(point[0])) continue;
      while (!in.is_infinity(times(in, point, prime.get())[0])) point = times(in, point, prime.get());
      return runner_.run(in.normalize, {point.all()});
    }
    throw std::runtime_error("no point has that order");
  }

  // Adds ± the point to an encoded one.
  void shift(const core::Group& in, Bytes& encoded, Table by, bool negative = false) {
    Table parsed(in.decode.input_words[0], 1);
    in.codec().parse(encoded, parsed[0]);
    if (negative) in.negate(by[0]);
    const Table sum = runner_.run(in.add, {runner_.run(in.decode, {parsed.all()}).all(), by.all()});
    encoded = in.codec().encode(runner_.run(in.normalize, {sum.all()})[0]);
  }

  // All records are valid, but those listed.
  static void expect_outcomes(const Job& job, const std::vector<Record>& records,
                              const std::map<std::size_t, std::string>& bad) {
    const std::vector<Result> results = run_bls(job, records);
    ASSERT_EQ(results.size(), records.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      ASSERT_EQ(outcome_of(results[i]), bad.contains(i) ? bad.at(i) : "valid") << job.scheme << " " << i;
      ASSERT_TRUE(!results[i].fault || (results[i].values.empty() && results[i].detail.empty()));
    }
  }

  const core::Curve& curve_ = core::bls12_381::curve();
  host::Planner planner_{{make_backend("portable")}, curve_, ""};
  host::ThreadPool pool_{1};
  host::Runner runner_{planner_, pool_};
};

class SmallOrders : public Outsiders, public testing::WithParamInterface<Order> {};

TEST_P(SmallOrders, AreFoundAloneAndInPairsThatCancel) {
  const core::Group& in = group(GetParam().group);
  const Table torsion = point_of(GetParam());
  std::mt19937 random(GetParam().prime);
  for (const std::string scheme : {"min-pk-pop", "min-sig-nul"}) {
    const bool is_key = (scheme == "min-pk-pop") == (GetParam().group == 1);
    const std::string outcome =
        is_key ? "malformed pubkey not-in-subgroup" : "malformed signature not-in-subgroup";
    for (const SampleOptions& shape : {SampleOptions{}, {.same_key = true}, {.same_message = true}}) {
      std::vector<Record> records = signed_records(2000, scheme, shape);
      std::map<std::size_t, std::string> bad;
      const std::size_t first = random() % 1999;
      for (const std::size_t at : {first, first + 1}) {
        shift(in, records[at].fields[is_key ? 0 : 2], torsion, at != first);
        bad[at] = outcome;
        expect_outcomes(bls_job(Operation::kVerify, scheme), records, bad);
      }
    }
  }
}

const auto kNameOfOrder = [](const auto& instance) { return std::to_string(instance.param.prime); };
INSTANTIATE_TEST_SUITE_P(Least, SmallOrders, testing::Values(Order{1, 3}, Order{2, 13}), kNameOfOrder);
INSTANTIATE_TEST_SUITE_P(EveryOrder, SmallOrders,
                         testing::Values(Order{1, 11}, Order{1, 10177}, Order{1, 859267}, Order{1, 52437899},
                                         Order{2, 23}, Order{2, 2713}, Order{2, 11953}, Order{2, 262069}),
                         kNameOfOrder);

// This is the argument for the error bound, tried on scalars that are few enough to list.
TEST_F(Outsiders, PassTheBucketsUnderOneScalarAtMost) {
  const core::Group& in = curve_.g1;
  Table points = point_of({1, 3});
  points.append(in.generator);
  host::OddScalars scalars(3, 5, 2);
  const host::Sum first{{0, 0}, {1, 1}};
  const host::Sum second{{0, 2}, {1, 3}};
  std::mt19937 random(3);
  for (int round = 0; round < 4; ++round) {
    for (std::size_t i = 1; i < 4; ++i) std::ranges::generate(scalars.rows[i], [&] { return random() % 8; });
    int passes = 0;
    for (std::uint64_t k = 0; k < 64; ++k) {
      scalars.rows[0][0] = k % 8;
      scalars.rows[0][1] = k / 8;
      passes +=
          host::Buckets(runner_, {in, points, true}, scalars, {&first, &second}, 2).lie_in_subgroup() ? 1 : 0;
    }
    EXPECT_EQ(passes, 1);
  }
}

// In a committee the parts would cancel in the sum, and in an aggregate they have one weight.
TEST_F(Outsiders, CannotHideAmongTheKeysOfOneRecord) {
  const Table torsion = point_of({1, 3});
  const auto sum = [&](const Bytes& a, Bytes b) {
    Table parsed(curve_.g2.decode.input_words[0], 1);
    curve_.g2.codec().parse(a, parsed[0]);
    shift(curve_.g2, b, runner_.run(curve_.g2.decode, {parsed.all()}));
    return b;
  };
  for (const bool committee : {true, false}) {
    std::vector<Record> records = signed_records(700, "ethereum", {.same_message = true});
    const std::vector<Bytes> a = records[1].fields;
    const std::vector<Bytes> b = records[2].fields;
    records[1] = {.fields = {a[0], b[0], a[1], sum(a[2], b[2])}, .aggregate = Aggregate{.keys = 2}};
    if (!committee)
      records[1] = {.fields = {a[0], b[0], a[1], a[1], sum(a[2], b[2])}, .aggregate = Aggregate{2, 2}};
    expect_outcomes(bls_job(Operation::kVerify, "ethereum"), records, {});
    for (const std::size_t key : {0, 1}) shift(curve_.g1, records[1].fields[key], torsion, key == 1);
    expect_outcomes(bls_job(Operation::kVerify, "ethereum"), records,
                    {{1, "malformed pubkeys not-in-subgroup"}});
  }
}

TEST_F(Outsiders, ComeBeforeLaterFaultsAndVerdicts) {
  std::vector<Record> records = signed_records(600, "ethereum", {.same_message = true});
  const Table torsion = point_of({1, 11});
  for (const std::size_t at : {10, 20, 30, 40}) shift(curve_.g1, records[at].fields[0], torsion);
  records[10].fields[2].pop_back();
  records[20].fields[2] = curve_.g2.codec().encode(curve_.g2.infinity);
  records[30].fields[2] = curve_.g2.codec().outside_subgroup();
  records[40].fields[1].push_back(0);
  records[50].fields[2] = curve_.g2.codec().outside_subgroup();
  records[60].fields[2] = records[61].fields[2];
  const std::string key = "malformed pubkey not-in-subgroup";
  for (const bool exact : {false, true}) {
    expect_outcomes(bls_job(Operation::kVerify, "ethereum", exact), records,
                    {{10, key},
                     {20, key},
                     {30, key},
                     {40, key},
                     {50, "malformed signature not-in-subgroup"},
                     {60, "invalid"}});
  }
}

TEST_F(Outsiders, AreFoundInTablesOfKeys) {
  std::vector<Bytes> keys;
  for (const Record& record : signed_records(1000, "ethereum", {.same_message = true}))
    keys.push_back(record.fields[0]);
  const Table torsion = point_of({1, 3});
  for (const std::size_t at : {500, 501}) shift(curve_.g1, keys[at], torsion, at == 501);
  const auto table = Engine({.devices = {"cpu"}}).load_keys(bls_job(Operation::kVerify, "ethereum"), keys);
  EXPECT_EQ(count_keys(*table).bad, 2);
}

TEST_F(Outsiders, AreFoundAmongBeacons) {
  const Bytes secret(32, 1);
  std::vector<Record> requests;
  for (std::uint64_t round = 1; round <= 600; ++round)
    requests.push_back({.fields = {secret, host::sha256({host::big_endian(round)})}});
  const std::vector<Result> made = run_bls(bls_job(Operation::kSign, "min-sig-nul"), requests);
  std::vector<Record> beacons;
  beacons.reserve(made.size());
  for (const Result& one : made)
    beacons.push_back({.fields = {host::big_endian(beacons.size() + 1), one.values[2]}});
  shift(curve_.g1, beacons[77].fields[1], point_of({1, 3}));
  expect_outcomes(
      {.operation = Operation::kBeacon, .chain = Chain{made[0].values[0], "bls-unchained-g1-rfc9380"}},
      beacons, {{77, "malformed signature not-in-subgroup"}});
}

}  // namespace
}  // namespace pairslice::test
