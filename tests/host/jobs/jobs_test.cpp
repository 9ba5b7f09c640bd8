// Whole jobs on every back end.
#include <algorithm>

#include "core/curve/ss2/layout.hpp"
#include "core/curve/ss3/layout.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/data.hpp"
#include "tests/support/ternary.hpp"

namespace pairslice::test {
namespace {

Record record_of(const std::vector<std::string>& hex) {
  Record record;
  for (const std::string& field : hex) record.fields.push_back(from_hex(field));
  return record;
}

Record signature_in(const Flat& v) { return record_of({v.at("pubkey"), v.at("message"), v.at("signature")}); }

std::vector<Status> statuses(const std::vector<Result>& results) {
  std::vector<Status> found(results.size());
  std::ranges::transform(results, found.begin(), &Result::status);
  return found;
}

class Jobs : public BackendTest {
 protected:
  Record signature(const std::string& id) { return signature_in(vector("verify.jsonl", id)); }

  void expect_vectors(Operation operation, const std::string& file, bool exact = false) {
    const std::vector<Flat> known = vectors(file);
    const std::vector<Result> results =
        run(operation, read_records(operation, read_file(vector_path(path(file)))), exact);
    ASSERT_EQ(results.size(), known.size());
    for (std::size_t i = 0; i < known.size(); ++i)
      expect_as_promised(known[i], printed(operation, results[i]));
  }

  // e(aP, Q) = e(P, aQ) = e(aQ, P), and e(P + Q, Q) e(-P, Q) e(-Q, Q) = 1, with points from textbook
  // arithmetic.
  template <class Point>
  void expect_bilinear(const Point& generator) {
    std::mt19937_64 random(7);
    const auto small = [&] {
      return Bytes{static_cast<std::uint8_t>(random()), static_cast<std::uint8_t>(random() | 1)};
    };
    const auto encode = [&](const std::vector<Point>& points) {
      host::Table rows(group_.generator.size());
      Record record;
      for (const Point& point : points) {
        append_point(rows, point);
        record.fields.push_back(group_.codec().encode(rows[rows.size() - 1]));
      }
      return record;
    };
    std::vector<Record> pairs;
    std::vector<Record> checks;
    for (int round = 0; round < 3; ++round) {
      const Point p = multiple(generator, small());
      const Point q = multiple(generator, small());
      const Bytes a = small();
      pairs.insert(pairs.end(), {encode({multiple(p, a), q}), encode({p, multiple(q, a)}),
                                 encode({multiple(q, a), p}), encode({p, q})});
      checks.push_back(encode({sum(p, q), q, negated(p), q, negated(q), q}));
    }
    const std::vector<Result> values = run(Operation::kPair, pairs);
    for (std::size_t i = 0; i < values.size(); i += 4) {
      EXPECT_EQ(values[i].values.at(0), values[i + 1].values.at(0));
      EXPECT_EQ(values[i].values.at(0), values[i + 2].values.at(0));
      EXPECT_NE(values[i].values.at(0), values[i + 3].values.at(0));
    }
    EXPECT_EQ(statuses(run(Operation::kCheck, checks)), std::vector(3, Status::kValid));
  }
};

TEST_P(Jobs, PairVectors) { expect_vectors(Operation::kPair, "pair.jsonl"); }
TEST_P(Jobs, CheckVectors) { expect_vectors(Operation::kCheck, "check.jsonl"); }
TEST_P(Jobs, VerifyVectors) { expect_vectors(Operation::kVerify, "verify.jsonl"); }
TEST_P(Jobs, ExactVerifyVectors) { expect_vectors(Operation::kVerify, "verify.jsonl", true); }
TEST_P(Jobs, HashVectors) { expect_vectors(Operation::kHash, "hash.jsonl"); }
TEST_P(Jobs, NoRecordsGiveNoResults) { EXPECT_TRUE(run(Operation::kVerify, {}).empty()); }

TEST_P(Jobs, SignVectors) {
  std::vector<Flat> known = vectors("verify.jsonl");
  std::erase_if(known, [](const Flat& v) { return !v.contains("secret"); });
  std::vector<Record> records;
  records.reserve(known.size());
  for (const Flat& v : known) records.push_back(record_of({v.at("secret"), v.at("message")}));
  records.insert(records.begin() + 1, record_of({std::string(2 * curve_.scalars.secret_bytes, '0'), "00"}));
  std::vector<Result> results = run(Operation::kSign, records);
  EXPECT_EQ(printed(Operation::kSign, results[1]).at("reason"), "bad-encoding");
  results.erase(results.begin() + 1);
  ASSERT_EQ(results.size(), 6);
  for (std::size_t i = 0; i < known.size(); ++i) {
    const Flat result = printed(Operation::kSign, results[i]);
    for (const char* key : {"pubkey", "message", "signature"}) EXPECT_EQ(result.at(key), known[i].at(key));
  }
}

TEST_P(Jobs, InfinityStaysInItsLane) {
  for (const char* id : {"p-infinity", "q-infinity"}) {
    std::vector<Flat> lanes(width(), vector("pair.jsonl", "random-0"));
    for (const std::size_t lane : edge_lanes()) lanes[lane] = vector("pair.jsonl", id);
    std::vector<Record> records;
    records.reserve(lanes.size());
    for (const Flat& v : lanes) records.push_back(record_of({v.at("p"), v.at("q")}));
    const std::vector<Result> results = run(Operation::kPair, records);
    for (std::size_t i = 0; i < lanes.size(); ++i)
      ASSERT_EQ(to_hex(results[i].values.at(0)), lanes[i].at("expect.gt")) << i;
  }
}

// Infinity decodes to zero coordinates, which would pair to 1 even without the mask.
TEST(MillerLoops, GoByInfinitysFlagAndNotItsCoordinates) {
  for (const auto& [name, bit] :
       {std::pair{"ss2-1223", core::ss2::Layout::kInfinity}, {"ss3-509", core::ss3::Layout::kInfinity}}) {
    const core::Curve& curve = host::find_curve(name);
    const core::Pairing& pairing = curve.pairing;
    host::Planner planner({make_backend("scalar")}, curve, "");
    host::ThreadPool pool(1);
    host::Runner runner(planner, pool);

    host::Table points(curve.g1.generator.size());
    points.append(curve.g1.generator);
    core::flip(points[points.append(curve.g1.generator)], bit, true);
    const host::RowIndices p{0, 0, 1};
    const host::RowIndices q{0, 1, 0};
    const std::vector pairs{points.gather(p), points.gather(q)};
    for (const host::Table& values :
         {runner.run(pairing.miller_loop, pairs), runner.run(pairing.parts.head, pairs, 2),
          runner.run(pairing.parts.tail, {runner.run(pairing.parts.skip, pairs, 2).all()}, 2)}) {
      const host::Table gt = runner.run(pairing.final_exponentiation, {values.all()});
      for (std::size_t i = 0; i < p.size(); ++i) EXPECT_EQ(pairing.is_one(gt[i]), i != 0) << name << " " << i;
    }
  }
}

TEST_P(Jobs, BadSignaturesAreNamedWhereverTheyStand) {
  std::vector<Record> records(width(), signature("good-3"));
  std::vector<Status> wanted(width(), Status::kValid);
  for (const std::size_t lane : edge_lanes()) {
    records[lane] = signature("other-key");
    wanted[lane] = Status::kInvalid;
  }
  EXPECT_EQ(statuses(run(Operation::kVerify, records)), wanted);
}

// Without weights, or with equal ones, the group's sum is right and both would pass.
TEST_P(Jobs, SignaturesThatCancelAreBothInvalid) {
  EXPECT_EQ(statuses(run(Operation::kVerify,
                         {signature("cancelling-a"), signature("good-0"), signature("cancelling-b")})),
            (std::vector{Status::kInvalid, Status::kValid, Status::kInvalid}));
}

TEST_P(Jobs, ALongRecordSpreadsOverTheLanes) {
  const Flat same = vector("pair.jsonl", "same-point");
  const std::string p = same.at("q");
  const std::string minus_p = vector("pair.jsonl", "opposite").at("q");
  Record balanced;
  for (std::size_t i = 0; i < width() / 2 + 1; ++i) {
    for (const std::string& point : {p, p, minus_p, p}) balanced.fields.push_back(from_hex(point));
  }
  Record spoiled = balanced;
  spoiled.fields.back() = from_hex(vector("pair.jsonl", "plus-2-torsion").at("p"));
  const std::vector<Result> results =
      run(Operation::kCheck, {record_of({p, p}), balanced, spoiled, record_of({p, p, p, p, minus_p, p})});
  EXPECT_EQ(statuses(results),
            (std::vector{Status::kInvalid, Status::kValid, Status::kMalformed, Status::kInvalid}));
  const Flat fault = printed(Operation::kCheck, results[2]);
  EXPECT_EQ(fault.at("field"), "q");
  EXPECT_EQ(fault.at("pair"), std::to_string(spoiled.fields.size() / 2));
}

TEST_P(Jobs, PairingIsBilinearAndSymmetric) {
  if (curve_.field == core::FieldId::kGf3m509) return expect_bilinear(point3_in_row(group_.generator));
  expect_bilinear(point_in_row(group_.generator));
}

PAIRSLICE_ON_EVERY_BACKEND(Jobs);
PAIRSLICE_ON_EVERY_SS3_BACKEND(Jobs);

std::vector<Result> run_auto(Job job, std::vector<Record> records) {
  job.curve = "ss2-1223";
  return Engine().run(job, std::move(records));
}

TEST(Validation, NamesTheFirstBadFieldWhateverFindsIt) {
  const std::string torsion = find_vector("pair.jsonl", "plus-2-torsion").at("p");
  const std::string text = R"({"p":")" + torsion +
                           R"(","q":"zz"})"
                           "\n"
                           R"({"p":")" +
                           torsion +
                           R"("})"
                           "\n"
                           R"({"p":"0","q":")" +
                           torsion +
                           R"("})"
                           "\n"
                           R"({"p":"00","q":"0000"})";
  std::vector<std::string> found;
  for (const Result& result : run_auto({}, read_records(Operation::kPair, text))) {
    const Flat flat = printed(Operation::kPair, result);
    found.push_back(flat.at("field") + " " + flat.at("reason"));
  }
  EXPECT_EQ(found, (std::vector<std::string>{"p not-in-subgroup", "p not-in-subgroup", "p bad-hex",
                                             "q bad-length"}));
}

TEST(Validation, RefusesRecordsOfTheWrongShape) {
  Record too_long;
  too_long.fields.assign(2 * kMaxPairs + 2, Bytes{0});
  const auto reason = [](Operation operation, const Record& record) {
    return printed(operation, run_auto({.operation = operation}, {record}).at(0)).at("reason");
  };
  EXPECT_EQ(reason(Operation::kPair, {}), "missing-field");
  EXPECT_EQ(reason(Operation::kPair, record_of({"00", "00", "00", "00"})), "bad-record");
  EXPECT_EQ(reason(Operation::kCheck, record_of({"00", "00", "00"})), "missing-field");
  EXPECT_EQ(reason(Operation::kCheck, too_long), "too-large");
}

TEST(Verify, SignaturesThatCancelUnderOneKeyAndMessageAreBothInvalid) {
  const Record good = signature_in(find_vector("verify.jsonl", "uncompressed"));
  const RefPoint s = point_from_hex(to_hex(good.fields[2]));
  const core::Group& group = core::ss2::curve().g1;
  host::Table rows(group.generator.size());
  append_point(rows, sum(s, point_in_row(group.generator)));
  append_point(rows, sum(s, negated(point_in_row(group.generator))));
  std::vector<Record> records(2, good);
  for (std::size_t i = 0; i < 2; ++i) records[i].fields[2] = group.codec().encode(rows[i]);
  EXPECT_EQ(statuses(run_auto({.operation = Operation::kVerify}, records)), std::vector(2, Status::kInvalid));
}

TEST(Verify, ATagOfAnyLengthSeparatesDomains) {
  const auto point = [](const std::string& tag) {
    return run_auto({.operation = Operation::kHash, .dst = tag}, {record_of({"616263"})}).at(0).values.at(0);
  };
  EXPECT_EQ(to_hex(point(load_vectors("parameters.json")[0].at("dst"))),
            load_vectors("hash.jsonl")[1].at("expect.point"));
  EXPECT_NE(point(std::string(300, 'a')), point(std::string(299, 'a') + "b"));
  EXPECT_THROW(point(""), UsageError);
}

}  // namespace
}  // namespace pairslice::test
