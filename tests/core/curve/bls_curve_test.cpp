// BLS12-381's vectors and edge cases, on every back end.
#include <random>

#include "host/util/number.hpp"
#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

class BlsVectors : public BackendTest {
 protected:
  void expect_file(const Job& job, const std::string& file) {
    const std::vector<Flat> all = vectors(file);
    const std::vector<Result> results = engine_.run(job, bls_records(job.operation, bls_file(file)));
    ASSERT_EQ(results.size(), all.size());
    for (std::size_t i = 0; i < all.size(); ++i)
      expect_as_promised(all[i], printed(job.operation, results[i]));
  }

  // Signing each record that has a secret gives its key and signature.
  void expect_signed(const Job& job, const std::string& file) {
    const std::vector<Flat> all = vectors(file);
    const std::vector<Result> results = engine_.run(job, bls_records(job.operation, bls_file(file)));
    ASSERT_EQ(results.at(0).status, Status::kOk);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (!all[i].contains("secret")) continue;
      EXPECT_EQ(to_hex(results[i].values.at(0)), all[i].at("pubkey"));
      EXPECT_EQ(to_hex(results[i].values.back()), all[i].at("signature"));
    }
  }

  static std::string file_of(const std::string& scheme) {
    return (scheme == "min-sig-pop" || scheme == "min-sig-aug" ? "more/verify-" : "verify-") + scheme +
           ".jsonl";
  }

  Engine engine_ = make_engine({backend_});
};

TEST_P(BlsVectors, PairAndCheck) {
  expect_file(bls_job(Operation::kPair), "pair.jsonl");
  expect_file(bls_job(Operation::kCheck), "check.jsonl");
}

TEST_P(BlsVectors, Verify) {
  for (const std::string& scheme : kSchemes)
    expect_file(bls_job(Operation::kVerify, scheme), file_of(scheme));
}

TEST_P(BlsVectors, VerifyExactly) {
  for (const char* scheme : {"min-pk-pop", "min-sig-nul"})
    expect_file(bls_job(Operation::kVerify, scheme, true), file_of(scheme));
}

TEST_P(BlsVectors, HashSignAndProve) {
  for (const std::string& scheme : kSchemes)
    expect_signed(bls_job(Operation::kSign, scheme), file_of(scheme));
  for (const std::string scheme : {"min-pk-pop", "min-sig-pop"}) {
    expect_file(bls_job(Operation::kHash, scheme), "more/hash-" + scheme + ".jsonl");
    expect_file(bls_job(Operation::kVerifyPossession, scheme), "more/possession-" + scheme + ".jsonl");
    expect_signed(bls_job(Operation::kProvePossession, scheme), "more/possession-" + scheme + ".jsonl");
  }
}

PAIRSLICE_ON_EVERY_BLS_BACKEND(BlsVectors);

class BlsCurve : public BackendTest {
 protected:
  std::vector<Bytes> compressed(const core::Group& group, const host::Table& points) {
    const host::Table affine = runner_.run(group.normalize, {points.all()});
    std::vector<Bytes> all;
    for (std::size_t i = 0; i < affine.size(); ++i) all.push_back(group.codec().encode(affine[i]));
    return all;
  }

  // The generator times 2k + 1 - 2^64, for each k.
  host::Table multiples(const core::Group& group, const std::vector<std::uint64_t>& ks) {
    host::Table digits(group.scalar_mul.input_words[1]);
    for (const std::uint64_t k : ks) curve_.scalars.recode_short(host::big_endian(k), digits.append());
    return runner_.run(group.scalar_mul, {host::broadcast(group.generator, ks.size()), digits.all()}, 16);
  }
};

TEST_P(BlsCurve, NoLaneSpoilsAnother) {
  const auto record = [](const char* id) { return bls_vector("pair.jsonl", id, Operation::kPair); };
  for (const char* id : {"p-infinity", "q-infinity", "p-plus-order-3", "q-plus-torsion", "q-x-without-y"}) {
    const std::vector<Record> lanes = around(record(id), record("random-0"));
    const std::vector<Result> results = run(Operation::kPair, lanes);
    for (std::size_t i = 0; i < lanes.size(); ++i)
      expect_as_promised(vector("pair.jsonl", *lanes[i].origin.id), printed(Operation::kPair, results.at(i)));
  }
}

TEST_P(BlsCurve, AdditionHasNoExceptions) {
  constexpr std::uint64_t kOne = std::uint64_t{1} << 63;
  for (const core::Group* group : {&curve_.g1, &curve_.g2}) {
    host::Table points = multiples(*group, {kOne, kOne - 1, kOne + 1});  // G, -G, 3G
    points.append(runner_.run(group->add, {points.part(0, 1), points.part(1, 1)}));
    ASSERT_TRUE(group->is_infinity(points[3]));
    const std::vector<Bytes> each = compressed(*group, points);
    EXPECT_EQ(each[0], group->codec().encode(group->generator));
    const host::Table sums = runner_.reduce(group->add, points, {0, 0, 0, 3, 3, 3, 1, 2, 3}, {3, 2, 2, 2});
    EXPECT_EQ(compressed(*group, sums), (std::vector{each[2], each[3], each[1], each[2]}));
  }
}

// (0, 2) has order 3, which breaks the fast formulas at their first addition.
TEST_P(BlsCurve, PointsOfSmallOrderAreRefusedAndClearedToInfinity) {
  for (const core::Group* group : {&curve_.g1, &curve_.g2}) {
    host::Table parsed(group->decode.input_words[0]);
    group->codec().parse(group->codec().outside_subgroup(), parsed.append());
    host::Table points = runner_.run(group->decode, {parsed.all()});
    EXPECT_EQ(group->status(points[0]), core::PointStatus::kNotInSubgroup);
    host::Table negated = points;
    group->negate(negated[0]);
    points.append(runner_.run(group->add, {points.all(), negated.all()}));

    const host::Table cleared = runner_.run(group->clear_cofactor, {points.all()});
    const host::Table sums = runner_.run(group->add, {cleared.all(), host::broadcast(group->generator, 2)});
    EXPECT_EQ(compressed(*group, sums)[1], group->codec().encode(group->generator));
    EXPECT_EQ(compressed(*group, sums)[0] == group->codec().encode(group->generator), group == &curve_.g1);
  }
}

// u = 0 is the map's exceptional case, and u and -u map to opposite points.
TEST_P(BlsCurve, TheMapHandlesItsSpecialInputs) {
  for (const core::Group* group : {&curve_.g1, &curve_.g2}) {
    host::Table mapped(group->map_to_curve.input_words[0], 2);
    const std::size_t half = mapped.width() / 2;
    std::copy_n(group->generator.begin(), half, mapped[1].begin());
    std::copy_n(group->generator.begin(), half, mapped[1].subspan(half).begin());
    group->negate(mapped[1]);
    const host::Table points =
        runner_.run(group->clear_cofactor, {runner_.run(group->map_to_curve, {mapped.all()}).all()});
    EXPECT_TRUE(group->is_infinity(points[1]));
    const host::Table affine = runner_.run(group->normalize, {points.all()});
    host::Table given(group->decode.input_words[0], 1);
    std::ranges::copy(affine[0].first(2 * half), given[0].begin());
    EXPECT_EQ(group->status(runner_.run(group->decode, {given.all()})[0]), core::PointStatus::kFinite);
  }
}

// Enough pairs for the shared loops, in records that leave every remainder.
TEST_P(BlsCurve, ProductsOfAnyLength) {
  const Record good = bls_vector("check.jsonl", "2-pairs-valid", Operation::kCheck);
  std::vector<Record> records;
  std::string wanted;
  for (std::size_t pairs = 1, total = 0; pairs <= 7 || total < 4 * width(); total += pairs++) {
    Record& record = records.emplace_back();
    for (std::size_t i = 0; i < 2 * pairs; ++i) record.fields.push_back(good.fields[i % 4]);
    wanted += pairs % 2 == 0 ? 'v' : 'i';
  }
  EXPECT_EQ(verdicts(run(Operation::kCheck, records)), wanted);
}

PAIRSLICE_ON_EVERY_BLS_BACKEND(BlsCurve);

TEST(BlsCodec, EachPointHasOneEncodingForEachLength) {
  const core::Curve& curve = host::find_curve("bls12-381");
  for (const core::Group* group : {&curve.g1, &curve.g2}) {
    for (const std::size_t size : {group->codec().bytes, 2 * group->codec().bytes}) {
      std::string accepted;
      for (int flags = 0; flags < 8; ++flags) {
        for (const int last : {0, 1}) {
          Bytes bytes(size);
          bytes.front() = flags << 5;
          bytes.back() = last;
          const core::PointStatus status =
              group->codec().parse(bytes, host::Table(group->decode.input_words[0], 1)[0]);
          accepted += status == core::PointStatus::kFinite     ? 'f'
                      : status == core::PointStatus::kInfinity ? 'i'
                                                               : '-';
        }
      }
      EXPECT_EQ(accepted, size == group->codec().bytes ? "--------ffffi---" : "ff--i-----------");
    }
  }
}

TEST(BlsCodec, SecretsLieBetweenZeroAndTheOrder) {
  const std::string order = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff0000000";
  const std::string small(63, '0');
  std::vector<Record> records;
  for (const std::string& secret : {small + "1", order + "0", small + "0", order + "1", std::string("01")})
    records.push_back({.fields = {from_hex(secret), {}}});
  const std::vector<Result> results = run_bls(bls_job(Operation::kSign), records);
  ASSERT_EQ(verdicts(results), "oommm");
  const core::Group& g1 = host::find_curve("bls12-381").g1;
  Bytes generator = g1.codec().encode(g1.generator);
  EXPECT_EQ(results[0].values[0], generator);
  generator[0] ^= 0x20;
  EXPECT_EQ(results[1].values[0], generator);
}

}  // namespace
}  // namespace pairslice::test
