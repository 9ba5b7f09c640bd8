// The reference arithmetic of rho, and the reading of challenges.
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "host/rho/plan.hpp"
#include "host/util/hex.hpp"
#include "pairslice/errors.hpp"
#include "tests/support/rho.hpp"

namespace pairslice::test {
namespace {

using namespace host::rho;

const std::vector<std::string> kChallenges{"planted-41", "a1-41",  "planted-83",
                                           "a1-83",      "a1-131", "ecc2k-130"};

Element element_of(const std::string& hex) {
  return Element::from_big_endian(host::parse_hex_number(hex).value(), Element::kBits).value();
}

Element shift_and_add(const Field& field, Element a, const Element& b) {
  Element product;
  for (int i = 0; i < field.degree(); ++i) {
    if (b.bit(i)) product = product ^ a;
    a = a << 1;
    if (a.bit(field.degree())) a = a ^ field.polynomial();
  }
  return product;
}

TEST(RhoField, AgreesWithShiftAndAdd) {
  std::mt19937_64 random(7);
  for (const std::string& name : kChallenges) {
    const Field field = load_challenge(name).curve.field();
    const auto draw = [&] { return Element{{random(), random(), random()}}.low(field.degree()); };
    EXPECT_EQ(field.invert({}), Element{});
    EXPECT_EQ(field.weight({{1}}), field.degree());
    for (int i = 0; i < 50; ++i) {
      const Element a = draw();
      const Element b = draw();
      ASSERT_EQ(field.multiply(a, b), shift_and_add(field, a, b)) << name;
      ASSERT_EQ(shift_and_add(field, a, field.invert(a)), Element{{1}}) << name;
      ASSERT_EQ(field.square(a), shift_and_add(field, a, a)) << name;
      ASSERT_EQ(field.frobenius(a, 1), field.square(a)) << name;
      ASSERT_EQ(field.least_turn(field.to_normal(a)),
                field.least_turn(field.to_normal(field.frobenius(a, i % 41))));
    }
  }
}

TEST(RhoCurve, WalksAsTheVectorsSay) {
  const Curve curve = load_challenge("ecc2k-130").curve;
  for (const Flat& v : load_vectors("koblitz/walk.jsonl")) {
    Point point{element_of(v.at("start.x")), element_of(v.at("start.y"))};
    EXPECT_EQ(curve.field().weight(point.x), std::stoi(v.at("start_weight")));
    for (int step = std::stoi(v.at("steps")); step > 0; --step) curve.step(point, 0);
    EXPECT_EQ(point, (Point{element_of(v.at("end.x")), element_of(v.at("end.y"))}));
  }
}

TEST(RhoCurve, AddsInEveryCase) {
  for (const std::string& name : kChallenges) {
    const Challenge challenge = load_challenge(name);
    const Curve& curve = challenge.curve;
    const Point& p = challenge.p;
    const std::vector<Point> others{challenge.q, p, Curve::negate(p), kInfinity};
    const std::vector<Point> sums = curve.add_each(p, others);
    for (std::size_t i = 0; i < others.size(); ++i) EXPECT_EQ(sums[i], curve.add(others[i], p)) << name;
    EXPECT_EQ(curve.add(sums[0], Curve::negate(p)), challenge.q);
    EXPECT_EQ(sums[1], curve.multiply(challenge.order + 2, p));
    EXPECT_TRUE(sums[2].infinite);
    EXPECT_EQ(sums[3], p);
    EXPECT_EQ(curve.multiply(challenge.eigenvalue, challenge.q), curve.frobenius(challenge.q, 1));
  }
}

// (0, 1) has order 2, and if a = 0 then (1, 0) has order 4.
TEST(RhoCurve, KnowsItsSubgroup) {
  for (const std::string& name : kChallenges) {
    const Challenge challenge = load_challenge(name);
    const Curve& curve = challenge.curve;
    std::vector<Point> torsion{{{}, {{1}}}};
    if (!curve.a()) torsion.push_back({{{1}}, {}});
    for (const Point& point : some_points(challenge, 8)) {
      EXPECT_TRUE(challenge.in_subgroup(point)) << name;
      for (const Point& small : torsion) {
        EXPECT_FALSE(challenge.in_subgroup(small)) << name;
        EXPECT_FALSE(challenge.in_subgroup(curve.add(point, small))) << name;
      }
    }
  }
  EXPECT_FALSE(load_challenge("a1-41").in_subgroup(load_challenge("a1-41-tiny").p));
}

TEST(RhoPlan, HasThePublishedLengths) {
  const Plan plan(load_challenge("ecc2k-130"));
  EXPECT_EQ(plan.limit, 34);
  EXPECT_NEAR(std::log2(plan.expected_steps), 60.9, 0.05);
  EXPECT_NEAR(std::log2(plan.mean_walk), 25.27, 0.01);
  EXPECT_DOUBLE_EQ(plan.steps_left(0), plan.expected_steps);
  EXPECT_LT(plan.steps_left(std::uint64_t{1} << 35), plan.expected_steps);
  EXPECT_GT(plan.steps_left(UINT64_MAX), 0);
  EXPECT_NEAR(Plan(load_challenge("planted-83")).expected_steps, 1.5e11, 0.2e11);
}

std::string refusal(const std::string& name, const std::string& from, const std::string& to) {
  std::string text = challenge_text(name);
  try {
    read_challenge(text.replace(text.find(from), from.size(), to));
  } catch (const UsageError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(RhoChallenge, SaysWhatIsWrong) {
  const std::vector<std::array<std::string, 3>> cases{
      {"[41, 3, 0]", "[43, 6, 4, 3, 0]", "degree"},
      {"[41, 3, 0]", "[18446744073709551615, 0]", "degree"},
      {"[41, 3, 0]", "[41, 2, 0]", "reducible"},
      {"[41, 3, 0]", "[41, 3]", "reducible"},
      {"[41, 3, 0]", "[41, -3, 0]", "list of exponents"},
      {"[41, 3, 0]", "[41, 20, 0]", "not on the curve"},
      {R"("a": 1)", R"("a": 2)", "neither 0 nor 1"},
      {"1352ac41f43", "1352ac41f42", "not on the curve"},
      {"a8fe7069c8", "a8fe7069c9", "not on the curve"},
      {"1352ac41f43", "3352ac41f43", "more than 41 bits"},
      {R"("2e3")", R"("2e5")", "does not divide"},
      {R"("2e3")", R"("0")", "does not divide"},
      {R"("2e3")", R"("5c6")", "not an odd prime"},
      {R"("2e3")", R"("2")", "not an odd prime"},
      {R"("2e3")", "739", "hex in quotes"},
      {R"("164f1bc5563", "y": "a8fe7069c8")", R"("0", "y": "1")", "does not have order n"},
      {R"("1352ac41f43", "y": "133562e648f")", R"("0", "y": "1")", "does not have order n"},
      {R"("q")", R"("r")", "q"}};
  for (const auto& [from, to, why] : cases)
    EXPECT_THAT(refusal("a1-41-tiny", from, to), testing::HasSubstr(why)) << to;
  EXPECT_THAT(refusal("a1-131", "3ca37459d15be6c9c127dd958875f", "107"), testing::HasSubstr("its square"));
  EXPECT_EQ(refusal("a1-41-tiny", "[41, 3, 0]", "[0, 3, 41]"), "accepted");
}

}  // namespace
}  // namespace pairslice::test
