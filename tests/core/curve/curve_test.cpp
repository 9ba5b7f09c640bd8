// The recorded curve programs against the vectors and against textbook arithmetic.
#include "core/curve/ss2/hash.hpp"
#include "core/curve/ss2/layout.hpp"
#include "core/curve/ss2/pairing.hpp"
#include "core/field/recording.hpp"
#include "host/util/crypto.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/data.hpp"
#include "tests/support/reference.hpp"

namespace pairslice::test {
namespace {

using core::PointStatus;
using core::ss2::Layout;
using host::Table;

RefPoint generator() { return point_from_hex(load_vectors("parameters.json")[0].at("generator")); }
Bytes order() { return from_hex(load_vectors("parameters.json")[0].at("r")); }
RefPoint order_five() { return Finite{Fq::zero(), Fq::zero()}; }

Bytes secret_of(std::uint8_t last) {
  Bytes secret(153);
  secret.back() = last;
  return secret;
}

class Curve : public BackendTest {
 protected:
  static Table affine(const std::vector<RefPoint>& points) {
    Table table(Layout::kAffine);
    for (const RefPoint& p : points) append_point(table, p);
    return table;
  }

  Table projective(const std::vector<RefPoint>& points) {
    Table table(Layout::kProjective);
    for (const RefPoint& p : points) {
      const Fq z = Fq::random(random_);
      append_elements(table, p ? std::vector{p->x * z, p->y * z, z} : std::vector{Fq::zero(), z, Fq::zero()});
    }
    return table;
  }

  std::vector<RefPoint> normalized(const Table& rows) {
    const Table table = runner_.run(group_.normalize, {rows.all()});
    std::vector<RefPoint> points;
    for (std::size_t i = 0; i < table.size(); ++i) points.push_back(point_in_row(table[i]));
    return points;
  }

  std::mt19937_64 random_{5};
  RefPoint g_ = generator();
  RefPoint h_ = multiple(g_, {7});
};

TEST_P(Curve, MapMatchesTheVectors) {
  using core::recording::Input;
  using core::recording::Output;
  const auto body = [](Output out, Input in) {
    const auto p = core::ss2::map_to_curve(in.element(0), in.bit(Layout::kMappedSigns));
    out.element(0, p.x);
    out.element(Layout::kElement, p.y);
  };
  const std::vector<Flat> vectors = load_vectors("map.jsonl");
  Table input(Layout::kMapped);
  for (const Flat& v : vectors) group_.prepare_hash(from_hex(v.at("n") + v.at("n")), input.append());
  const Table output =
      runner_.run(diagnostic(core::recording::record(curve_.field, body, Layout::kAffine, Layout::kMapped)),
                  {input.all()});
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    EXPECT_EQ(point_in_row(output[i]), point_from_hex(vectors[i].at("point"))) << i;
  }
}

TEST_P(Curve, GeneratorIsTheHashThatDefinesIt) {
  Table mapped(Layout::kMapped);
  group_.prepare_hash(host::expand_message({}, "PAIRSLICE-GENERATOR", group_.uniform_bytes), mapped.append());
  EXPECT_EQ(point_in_row(runner_.run(group_.map_to_curve, {mapped.all()})[0]), g_);
  EXPECT_EQ(point_in_row(group_.generator), g_);
}

// SHA-256 never gives these, so they are fed to the program directly.
TEST_P(Curve, HashHandlesEqualOppositeAndSmallHalves) {
  const std::vector<Flat> vectors = load_vectors("map.jsonl");
  using Halves = std::pair<Flat, Flat>;
  Flat opposite = vectors[5];
  opposite["n"][0] = 'b';          // was '3': the sign bit
  opposite["point"].back() = 'd';  // was 'c': y + 1
  for (const Halves& edge : {Halves{vectors[5], vectors[5]},
                             {vectors[5], opposite},
                             {vectors[0], vectors[1]},
                             {vectors[0], vectors[6]}}) {
    const std::vector<Halves> lanes = around(edge, {vectors[7], vectors[8]});
    Table mapped(Layout::kMapped);
    for (const auto& [a, b] : lanes) group_.prepare_hash(from_hex(a.at("n") + b.at("n")), mapped.append());
    const Table points = runner_.run(group_.map_to_curve, {mapped.all()});
    const auto expected = [](const Halves& h) {
      return multiple(sum(point_from_hex(h.first.at("point")), point_from_hex(h.second.at("point"))), {5});
    };
    const std::vector<RefPoint> wanted = around(expected(edge), expected(lanes[1]));
    for (std::size_t i = 0; i < lanes.size(); ++i) ASSERT_EQ(point_in_row(points[i]), wanted[i]) << i;
  }
}

TEST_P(Curve, AdditionIsComplete) {
  const RefPoint none;
  const RefPoint other = multiple(g_, {3});
  for (const auto& [p, q] : {std::pair{g_, g_},
                             {g_, negated(g_)},
                             {g_, none},
                             {none, g_},
                             {none, none},
                             {order_five(), order_five()}}) {
    const Table total =
        runner_.run(group_.add, {projective(around(p, h_)).all(), projective(around(q, other)).all()});
    ASSERT_EQ(normalized(total), around(sum(p, q), sum(h_, other)));
  }
}

TEST_P(Curve, DecodingJudgesEveryBadPointInEveryPosition) { expect_bad_points_judged(15, affine({h_})[0]); }

TEST_P(Curve, CompressionRoundTripsAndOnlyOneCosetPasses) {
  std::vector<RefPoint> points{multiple(g_, {static_cast<std::uint8_t>(random_()), 0x55})};
  for (int i = 1; i < 40; ++i) points.push_back(sum(sum(points.back(), h_), order_five()));
  const Table rows = affine(points);
  Table parsed(Layout::kAffine);
  for (std::size_t i = 0; i < rows.size(); ++i)
    group_.codec().parse(group_.codec().encode(rows[i]), parsed.append());
  const Table decoded = runner_.run(group_.decode, {parsed.all()});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    EXPECT_EQ(point_in_row(decoded[i]), points[i]);
    EXPECT_EQ(group_.status(decoded[i]), i % 5 == 0 ? PointStatus::kFinite : PointStatus::kNotInSubgroup)
        << i;
  }
}

// Each is a small number modulo r, or a power of two, so the textbook side stays quick.
TEST_P(Curve, SecretsAtTheEdgesOfTheRecodingMultiplyRight) {
  std::vector<std::pair<Bytes, RefPoint>> cases;
  for (std::uint8_t k = 1; k <= 6; ++k) {
    cases.emplace_back(secret_of(k), multiple(g_, {k}));
    cases.emplace_back(order(), negated(multiple(g_, {k})));
    cases.back().first.back() -= k;
  }
  for (const int power : {611, 612, 613, 1220}) {
    Bytes secret = secret_of(0);
    secret[152 - power / 8] = static_cast<std::uint8_t>(1 << power % 8);
    const auto p = repeat(power, core::Point<Fq>::finite(g_->x, g_->y),
                          [](const auto& q, int /*i*/) { return core::ss2::twice(q); });
    cases.emplace_back(secret, Finite{p.x, p.y});
    secret.back() = 1;
    cases.emplace_back(secret, sum(Finite{p.x, p.y}, g_));
  }
  Table digits(Layout::kDigits);
  std::vector<RefPoint> wanted;
  for (const auto& [secret, point] : cases) {
    ASSERT_EQ(curve_.scalars.recode_secret(secret, digits.append()), core::SecretStatus::kValid);
    wanted.push_back(point);
  }
  const host::View base = host::broadcast(group_.generator, cases.size());
  EXPECT_EQ(normalized(runner_.run(group_.scalar_mul, {base, digits.all()}, curve_.scalars.secret_digits)),
            wanted);
}

// Soundness needs every bit of a weight to matter, and no weight to be zero.
TEST_P(Curve, WeightsAreDistinctAndNotZero) {
  std::vector<Bytes> weights{Bytes(8, 0), Bytes(8, 0xFF)};
  for (int bit = 0; bit < 64; ++bit)
    weights.emplace_back(8, 0)[bit / 8] = static_cast<std::uint8_t>(1 << bit % 8);
  Table digits(Layout::kDigits);
  std::size_t count = 0;
  for (const Bytes& weight : weights) count = curve_.scalars.recode_short(weight, digits.append());
  const std::vector<RefPoint> points = normalized(runner_.run(
      group_.scalar_mul, {host::broadcast(group_.generator, weights.size()), digits.all()}, count));
  for (const RefPoint& p : points) {
    EXPECT_TRUE(p.has_value());
    EXPECT_EQ(std::ranges::count(points, p), 1);
  }
  EXPECT_EQ(points[1], multiple(g_, Bytes(4, 0xFF)));  // every digit is 1
}

TEST_P(Curve, ScalingKeepsInfinityToItsLane) {
  const std::vector<std::uint64_t> ones(Layout::kDigits, ~std::uint64_t{0});
  const Table scaled =
      runner_.run(group_.scalar_mul, {affine(around({}, g_)).all(), host::broadcast(ones, width())}, 3);
  EXPECT_EQ(normalized(scaled), around({}, h_));
}

PAIRSLICE_ON_EVERY_BACKEND(Curve);

TEST(CurveCodec, SecretsLieBetweenOneAndTheOrder) {
  const auto status = [](const Bytes& secret) {
    std::vector<std::uint64_t> digits(Layout::kDigits);
    return core::ss2::curve().scalars.recode_secret(secret, digits);
  };
  EXPECT_EQ(status(secret_of(0)), core::SecretStatus::kOutOfRange);
  EXPECT_EQ(status(order()), core::SecretStatus::kOutOfRange);
  EXPECT_EQ(status(Bytes(153, 0xFF)), core::SecretStatus::kOutOfRange);
  EXPECT_EQ(status(Bytes(152, 1)), core::SecretStatus::kBadLength);
  EXPECT_EQ(status({}), core::SecretStatus::kBadLength);
}

TEST(CurveCodec, RowsThatNoProgramWroteAreRefused) {
  const core::Curve& curve = core::ss2::curve();
  EXPECT_EQ(curve.g1.status(std::vector<std::uint64_t>(Layout::kAffine)), PointStatus::kNotOnCurve);
  EXPECT_FALSE(curve.pairing.is_one(std::vector<std::uint64_t>(Layout::kGt)));
}

TEST(CurveTemplates, GiveTheVectorWithoutTheRecorder) {
  const Flat vector = find_vector("pair.jsonl", "random-2");
  const auto point = [&](const char* name) {
    const RefPoint p = point_from_hex(vector.at(name));
    return core::Affine<Fq>{p->x, p->y, Bit{}};
  };
  const auto value =
      core::ss2::final_exponentiation(core::miller_loop<core::ss2::MillerLoop<Fq>>(point("p"), point("q")));
  for (std::size_t i = 0; const Fq& part : {value.c0.c0, value.c0.c1, value.c1.c0, value.c1.c1}) {
    EXPECT_EQ(part, Fq::from_hex(vector.at("expect.gt").substr(306 * i++, 306)));
  }
}

TEST(CurveTemplates, OnlyOneIsOne) {
  using Fq4 = core::ss2::Fq4<Fq>;
  EXPECT_TRUE(Fq4::one().is_one().set);
  for (int part = 0; part < 4; ++part) {
    Fq4 f = Fq4::one();
    Fq& changed = *std::array{&f.c0.c0, &f.c0.c1, &f.c1.c0, &f.c1.c1}.at(part);
    changed = changed + Fq::one();
    EXPECT_FALSE(f.is_one().set) << part;
  }
}

}  // namespace
}  // namespace pairslice::test
