// The recorded programs of ss3-509 against the vectors and against textbook arithmetic.
#include <set>

#include "core/curve/ss3/codec.hpp"
#include "core/curve/ss3/curve.hpp"
#include "core/curve/ss3/hash.hpp"
#include "core/curve/ss3/pairing.hpp"
#include "core/field/recording.hpp"
#include "host/util/crypto.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/data.hpp"
#include "tests/support/ternary.hpp"

namespace pairslice::test {
namespace {

using core::PointStatus;
using core::ss3::ElementCodec;
using core::ss3::Layout;
using host::Table;

Flat parameters() { return load_vectors("ss3-509/parameters.json")[0]; }
Bytes order() { return from_hex("0" + parameters().at("r")); }
Point3 order_seven() { return Finite3{F3::zero(), F3::one()}; }

// 3^power + small, in 101 bytes; `small` alone for a power of -1.
Bytes secret_of(int power, std::uint8_t small) {
  Bytes secret(101);
  for (int i = 0; i <= power + 1; ++i) {
    int carry = i == power + 1 ? small : i == 0 ? 1 : 0;
    for (std::size_t k = secret.size(); k-- > 0; carry >>= 8) {
      carry += secret[k] * (i == power + 1 ? 1 : 3);
      secret[k] = static_cast<std::uint8_t>(carry);
    }
  }
  return secret;
}

class Curve3 : public BackendTest {
 protected:
  static Table affine(const std::vector<Point3>& points) {
    Table table(Layout::kAffine);
    for (const Point3& p : points) append_point(table, p);
    return table;
  }

  Table projective(const std::vector<Point3>& points) {
    Table table(Layout::kProjective);
    for (const Point3& p : points) {
      const F3 z = F3::random(random_);
      append_elements(table, p ? std::vector{p->x * z, p->y * z, z} : std::vector{F3::zero(), z, F3::zero()});
    }
    return table;
  }

  static std::vector<Point3> points_in(const Table& table) {
    std::vector<Point3> points;
    for (std::size_t i = 0; i < table.size(); ++i) points.push_back(point3_in_row(table[i]));
    return points;
  }

  std::vector<Point3> normalized(const Table& rows) {
    return points_in(runner_.run(group_.normalize, {rows.all()}));
  }

  std::vector<Point3> multiples_of_g(const Table& digits, std::size_t count) {
    return normalized(runner_.run(group_.scalar_mul,
                                  {host::broadcast(group_.generator, digits.size()), digits.all()}, count));
  }

  std::mt19937_64 random_{7};
  Point3 g_ = point3_from_hex(parameters().at("generator"));
  Point3 h_ = sum(g_, g_);
};

TEST_P(Curve3, MapMatchesTheVectors) {
  using F = core::recording::TernaryElement;
  const auto body = [](core::recording::Output out, core::recording::Input in) {
    const auto p = core::ss3::map_to_curve(in.element<F>(0), in.element<F>(2 * Layout::kElement));
    for (int i = 0; const F& part : {p.x, p.y, p.z}) out.element(Layout::kElement * i++, part);
  };
  Table input(Layout::kMapped);
  std::vector<Point3> wanted;
  for (const Flat& v : vectors("map.jsonl")) {
    group_.prepare_hash(from_hex(v.at("n") + v.at("n")), input.append());
    wanted.push_back(point3_from_hex(v.at("point")));
  }
  const core::Program map =
      diagnostic(core::recording::record(curve_.field, body, Layout::kProjective, Layout::kMapped));
  EXPECT_EQ(normalized(runner_.run(map, {input.all()})), wanted);
}

TEST_P(Curve3, GeneratorIsTheHashThatDefinesIt) {
  Table mapped(Layout::kMapped);
  group_.prepare_hash(host::expand_message({}, "PAIRSLICE-GENERATOR", group_.uniform_bytes), mapped.append());
  EXPECT_EQ(point3_in_row(runner_.run(group_.map_to_curve, {mapped.all()})[0]), g_);
  EXPECT_EQ(point3_in_row(group_.generator), g_);
}

// SHA-256 never gives these. Rows 4 and 5 of the vectors take the map's exceptional case, with opposite
// signs.
TEST_P(Curve3, HashHandlesEqualAndOppositeHalves) {
  const std::vector<Flat> all = vectors("map.jsonl");
  using Halves = std::pair<Flat, Flat>;
  const auto expected = [](const Halves& h) {
    return multiple(sum(point3_from_hex(h.first.at("point")), point3_from_hex(h.second.at("point"))), {7});
  };
  const Halves filler{all[7], all[8]};
  ASSERT_EQ(expected({all[4], all[5]}), std::nullopt);
  for (const Halves& edge : {Halves{all[6], all[6]}, {all[4], all[5]}, {all[0], all[1]}}) {
    Table mapped(Layout::kMapped);
    for (const auto& [a, b] : around(edge, filler))
      group_.prepare_hash(from_hex(a.at("n") + b.at("n")), mapped.append());
    ASSERT_EQ(points_in(runner_.run(group_.map_to_curve, {mapped.all()})),
              around(expected(edge), expected(filler)));
  }
}

TEST_P(Curve3, AdditionIsComplete) {
  const Point3 none;
  const Point3 same_y = Finite3{g_->x + F3::one(), g_->y};
  for (const auto& [p, q] : {std::pair{g_, g_},
                             {g_, negated(g_)},
                             {g_, same_y},
                             {g_, none},
                             {none, g_},
                             {none, none},
                             {order_seven(), order_seven()}}) {
    const Table total =
        runner_.run(group_.add, {projective(around(p, h_)).all(), projective(around(q, g_)).all()});
    ASSERT_EQ(normalized(total), around(sum(p, q), sum(h_, g_)));
  }
}

TEST_P(Curve3, DecodingJudgesEveryBadPointInEveryPosition) { expect_bad_points_judged(21, affine({h_})[0]); }

TEST_P(Curve3, CompressionRoundTripsAndOnlyOneCosetPasses) {
  std::vector<Point3> points{h_};
  const Point3 step = sum(g_, order_seven());
  for (int i = 1; i < 22; ++i) points.push_back(sum(points.back(), step));
  const Table rows = affine(points);
  Table parsed(Layout::kAffine);
  for (std::size_t i = 0; i < rows.size(); ++i)
    group_.codec().parse(group_.codec().encode(rows[i]), parsed.append());
  const Table decoded = runner_.run(group_.decode, {parsed.all()});
  EXPECT_EQ(points_in(decoded), points);
  for (std::size_t i = 0; i < rows.size(); ++i)
    EXPECT_EQ(group_.status(decoded[i]), i % 7 == 0 ? PointStatus::kFinite : PointStatus::kNotInSubgroup)
        << i;
}

TEST_P(Curve3, SecretsAtTheEdgesOfTheRecodingMultiplyRight) {
  Table digits(Layout::kDigits);
  std::vector<Point3> wanted;
  const auto add = [&](const Bytes& secret, const Point3& point) {
    EXPECT_EQ(curve_.scalars.recode_secret(secret, digits.append()), core::SecretStatus::kValid);
    wanted.push_back(point);
  };
  Point3 small;
  for (std::uint8_t k = 1; k <= 10; ++k) {
    small = sum(small, g_);
    Bytes negative = order();
    negative.back() -= k;
    add(secret_of(-1, k), small);
    add(negative, negated(small));
  }
  for (const int power : {254, 255, 256, 507}) {
    const auto p = repeat(power, core::Point<F3>::finite(g_->x, g_->y),
                          [](const auto& q, int /*i*/) { return core::ss3::thrice(q); });
    add(secret_of(power, 0), Finite3{p.x, p.y});
    add(secret_of(power, 2), sum(Finite3{p.x, p.y}, h_));
  }
  EXPECT_EQ(multiples_of_g(digits, curve_.scalars.secret_digits), wanted);
}

// Soundness needs every bit of a weight to matter, and no weight to be zero.
TEST_P(Curve3, WeightsAreDistinctAndNotZero) {
  std::set<Bytes> weights{Bytes(8, 0xFF)};
  for (int bit = 0; bit < 64; ++bit) {
    Bytes weight(8);
    weight[bit / 8] = static_cast<std::uint8_t>(1 << bit % 8);
    weights.insert(
        {weight, {static_cast<std::uint8_t>(bit), 0, 0, 0, 0, 0, 0, 0}});  // every two lowest digits
  }
  Table digits(Layout::kDigits);
  std::size_t count = 0;
  for (const Bytes& weight : weights) count = curve_.scalars.recode_short(weight, digits.append());
  const std::vector<Point3> points = multiples_of_g(digits, count);
  for (const Point3& p : points) {
    EXPECT_TRUE(p.has_value());
    EXPECT_EQ(std::ranges::count(points, p), 1);
  }
}

TEST_P(Curve3, ScalingKeepsInfinityToItsLane) {
  const std::vector<std::uint64_t> ones(Layout::kDigits);
  const Table scaled =
      runner_.run(group_.scalar_mul, {affine(around({}, g_)).all(), host::broadcast(ones, width())}, 2);
  EXPECT_EQ(normalized(scaled), around({}, sum(h_, h_)));
}

PAIRSLICE_ON_EVERY_SS3_BACKEND(Curve3);

TEST(Curve3Codec, AgreesWithOpenSslOnEveryLength) {
  std::mt19937_64 random(3);
  for (std::size_t round = 0; round < 600; ++round) {
    Bytes bytes(round < 120 ? round + 1 : 101);
    std::ranges::generate(bytes, [&] { return round % 5 == 0 && random() % 8 != 0 ? 0xFF : random(); });
    std::vector<std::uint64_t> row(Layout::kElement);
    const bool in_range = ElementCodec::read(bytes, row);
    ASSERT_EQ(F3::in_row(row, 0), F3::from_hex(to_hex(bytes))) << round;
    Bytes back;
    ElementCodec::append(back, row);
    if (bytes.size() != 101) continue;
    ASSERT_EQ(in_range, bytes < secret_of(509, 0)) << round;
    ASSERT_EQ(back == bytes, in_range) << round;
  }
}

TEST(Curve3Codec, SecretsLieBetweenOneAndTheOrder) {
  const auto status = [](const Bytes& secret) {
    std::vector<std::uint64_t> digits(Layout::kDigits);
    return core::ss3::curve().scalars.recode_secret(secret, digits);
  };
  for (const Bytes& secret : {Bytes(101), order(), secret_of(508, 0), secret_of(509, 1), Bytes(101, 0xFF)})
    EXPECT_EQ(status(secret), core::SecretStatus::kOutOfRange);
  EXPECT_EQ(status(Bytes(100, 1)), core::SecretStatus::kBadLength);
  std::mt19937_64 random(4);
  for (int round = 0; round < 2000; ++round) {  // none runs out of digits
    Bytes secret(101);
    std::ranges::generate(secret, std::ref(random));
    secret[0] &= 0x0F;
    ASSERT_EQ(status(secret) == core::SecretStatus::kValid, secret < order());
  }
}

TEST(Curve3Templates, OnlyOneIsOne) {
  using Fq6 = core::ss3::Fq6<F3>;
  EXPECT_TRUE(Fq6::one().is_one().set);
  for (int part = 0; part < 6; ++part) {
    Fq6 f = Fq6::one();
    F3& changed = *std::array{&f.re.c0, &f.re.c1, &f.re.c2, &f.im.c0, &f.im.c1, &f.im.c2}.at(part);
    changed = changed + F3::one();
    EXPECT_FALSE(f.is_one().set) << part;
  }
}

TEST(Curve3Programs, HaveThePromisedCosts) {
  const core::Curve& curve = core::ss3::curve();
  const auto products = [](const core::Program& program, std::size_t bound = 0) {
    return count_operations(program, bound).multiplications;
  };
  EXPECT_EQ(products(curve.pairing.multiply), 15);
  EXPECT_EQ(products(curve.pairing.parts.tail, 1), 21);
  EXPECT_EQ(products(curve.g1.add), 12);
  EXPECT_EQ(products(curve.g1.scalar_mul, 1), 9);
}

}  // namespace
}  // namespace pairslice::test
