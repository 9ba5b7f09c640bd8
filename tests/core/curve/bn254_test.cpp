// BN254's vectors and edge cases on every back end, and the rules of its encodings.
#include <gmock/gmock.h>

#include <filesystem>

#include "core/curve/bn254/curve.hpp"
#include "core/curve/families/families.hpp"
#include "core/curve/weierstrass/definition.hpp"
#include "core/curve/weierstrass/layout.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

class BnVectors : public BackendTest {
 protected:
  void expect_file(const Job& job, const std::string& file) {
    const std::string text = read_file(file);
    const std::vector<Flat> all = parse_json_lines(text);
    const std::vector<Result> results = engine_.run(job, bls_records(job.operation, text));
    ASSERT_EQ(results.size(), all.size());
    ASSERT_FALSE(all.empty());
    for (std::size_t i = 0; i < all.size(); ++i)
      expect_as_promised(all[i], printed(job.operation, results[i]));
  }

  static Job job_of(Operation operation, const std::string& encoding = "") {
    return {.operation = operation, .curve = "bn254", .encoding = encoding};
  }

  Engine engine_ = make_engine({backend_});
};

TEST_P(BnVectors, PairAndCheck) {
  expect_file(job_of(Operation::kPair), vector_path("bn254/pair.jsonl"));
  expect_file(job_of(Operation::kCheck), vector_path("bn254/check.jsonl"));
  for (const std::string encoding : {"gnark", "arkworks"})
    expect_file(job_of(Operation::kPair, encoding), vector_path("bn254/pair-" + encoding + ".jsonl"));
}

TEST_P(BnVectors, OfOtherProjects) {
  const std::string folder = PAIRSLICE_PUBLIC_DATA "/groth16";
  if (!std::filesystem::is_directory(folder)) GTEST_SKIP() << folder << " is absent";
  expect_file(job_of(Operation::kPair), folder + "/bn254-gt/pair.jsonl");
  expect_file(job_of(Operation::kPair, "arkworks"), folder + "/arkworks-keys/pair.jsonl");

  const Chain evmnet = parse_chain(read_file(folder + "/drand-evmnet/info.json"));
  EXPECT_EQ(evmnet.public_key, find_chain("evmnet").public_key);
  for (const bool exact : {false, true})
    expect_file({.operation = Operation::kBeacon, .exact = exact, .chain = evmnet},
                folder + "/drand-evmnet/beacons.jsonl");

  const std::string cases = read_file(folder + "/eip197/bn256Pairing.json");
  const Flat all = parse_json(cases);
  std::string wanted;
  for (std::string key = "0.Expected"; all.contains(key); key = std::to_string(wanted.size()) + ".Expected")
    wanted += all.at(key).ends_with('1') ? 'v' : 'i';
  EXPECT_THAT(wanted, testing::HasSubstr("vi"));
  EXPECT_EQ(verdicts(engine_.run(job_of(Operation::kCheck), bls_records(Operation::kCheck, cases))), wanted);
}

// No hash reaches these: u = 0, the two whose denominator is zero, and a doubling. The sums come from
// tests/python/bn254_reference.py.
TEST_P(BnVectors, MapHasNoExceptions) {
  const std::vector<std::array<std::string, 3>> cases{
      {"0", "183227397098d014dc2822db40c0ac2ecbc0b548b438e5469e10460b6c3e7ea4",
       "0ac87016d0c9aaa51f54ab5c25347941605e3a875b72662d624478424ed9117c2a06db2207f9ba7bb588b158bf213362"
       "d7d6f8e86517b2ddb039f0a5a49b0256"},
      {"1", "183227397098d014dc2822db40c0ac2ecbc0b548b438e5469e10460b6c3e7ea3",
       "2790d14f18b41f064931b277bac379110464c46d7d83c90d008a2ebe371e970d0991ef08b7d16894f16ed023a8dc8ed4"
       "53abcd1e0fb20d86f3655595e7bc87df"},
      {"30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd46",
       "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd46",
       "18d28c78b808fe430813e9278aadbd1760c958320212415280bf0f595765b38b20216369c558ed9a39f984b05389c475"
       "ccc8cbaaa118c42a9685859616f528da"},
  };
  const auto& field = core::prime::field_of(curve_.field);
  host::Table mapped(group_.map_to_curve.input_words[0]);
  for (const auto& given : cases) {
    const core::Row row = mapped.append();
    for (std::size_t i = 0; i < 2; ++i)
      core::weierstrass::set_element(field, row, i, field.residue(core::prime::from_hex(given.at(i))));
  }
  const host::Table sums =
      runner_.run(group_.normalize, {runner_.run(group_.map_to_curve, {mapped.all()}).all()});
  for (std::size_t i = 0; i < cases.size(); ++i)
    EXPECT_EQ(to_hex(group_.codec().encode(sums[i])), cases[i][2]);
}

PAIRSLICE_ON_EVERY_BN_BACKEND(BnVectors);

// Only batches of thousands choose these, but even a device with two blocks must have room for them.
class LongestLoops : public BackendTest {};

TEST_P(LongestLoops, AgreeWithScalar) {
  for (const auto* loops : {&curve_.pairing.multi_miller_loops, &curve_.pairing.tate.loops}) {
    if (loops->empty()) continue;
    const core::Program& loop = loops->front();
    std::vector<core::InputPort> ports;
    while (ports.size() < loop.input_words.size())
      ports.push_back(host::broadcast((ports.size() % 2 == 0 ? curve_.g1 : curve_.g2).generator, 1).port);
    const auto value_on = [&](host::Backend& backend) {
      std::vector<std::uint64_t> value(loop.output_words[0]);
      const core::OutputPort out{value.data(), value.size()};
      backend.run(loop, {ports.data(), &out, 0, 1, 0});
      return value;
    };
    EXPECT_EQ(value_on(*backend_), value_on(*make_backend("scalar")));
  }
}

PAIRSLICE_ON_EVERY_BLS_BACKEND(LongestLoops);
PAIRSLICE_ON_EVERY_BN_BACKEND(LongestLoops);

TEST(Bn254, SamplesGiveWhatTheyPromiseInEveryEncoding) {
  for (const char* encoding : {"ethereum", "gnark", "arkworks"}) {
    for (const auto& [sample, operation] : {std::pair{Operation::kSamplePair, Operation::kPair},
                                            {Operation::kSampleCheck, Operation::kCheck},
                                            {Operation::kSampleVerify, Operation::kVerify}}) {
      Job job{.operation = sample, .curve = "bn254", .sample = {.invalid = 0.1}, .encoding = encoding};
      const std::vector<Result> samples = run_bls(job, std::vector<Record>(40));
      std::vector<Record> records;
      records.reserve(samples.size());
      for (const Result& made : samples) records.push_back({.fields = made.values});
      for (Record& record : records)
        record.fields.resize(operation == Operation::kPair ? 2 : record.fields.size());
      job.operation = operation;
      const std::vector<Result> results = run_bls(job, records);
      for (std::size_t i = 0; i < samples.size(); ++i)
        EXPECT_EQ(outcome_of(results[i]), outcome_of(samples[i]));
      EXPECT_THAT(verdicts(results), testing::MatchesRegex("([ov]*[im]){4}[ov]*"));
    }
  }
}

// An empty cell is a value that is missing, and must not pass for the empty input, which is valid.
TEST(Bn254, OnlyAnInputThatIsWrittenOutIsEmpty) {
  const auto judge = [](const std::string& text) {
    return verdicts(
        run_bls({.operation = Operation::kCheck, .curve = "bn254"}, bls_records(Operation::kCheck, text)));
  };
  EXPECT_EQ(judge("id,input\na,0x\nb,\nc, \nd,\"\"\ne\n"), "vmmmm");
  EXPECT_EQ(judge(R"([{"input":""},{"input":"0x"},{"input":null},{"id":1},{"pairs":[]},{"input":[]}])"),
            "vvmmmm");
}

TEST(Bn254, AFaultNamesTheRuleOrTheEncoding) {
  const core::Curve& curve = core::bn254::curve();
  const auto detail = [&](const char* encoding, const std::string& p) {
    const Record record{.fields = {from_hex(p), curve.g2.codec().encode(curve.g2.generator)}};
    return run_bls({.curve = "bn254", .encoding = encoding}, {record}).at(0).fault.value().detail;
  };
  const std::string one = std::string(61, '0') + "1";
  EXPECT_THAT(detail("ethereum", "80" + one), testing::HasSubstr("fits the encoding gnark"));
  EXPECT_THAT(detail("ethereum", "80" + one + "00" + one), testing::HasSubstr("not below p"));
  EXPECT_THAT(detail("gnark", "00" + one), testing::HasSubstr("no compression flag"));
  EXPECT_THAT(detail("gnark", "40" + one), testing::HasSubstr("infinity flag"));
  EXPECT_THAT(detail("arkworks", one + "c0"), testing::HasSubstr("no meaning"));
}

TEST(Bn254, RefusesOptionsOfOtherCurves) {
  const auto refuses = [](const Job& job, const char* message) {
    EXPECT_THAT([&] { run_bls(job, {}); }, testing::ThrowsMessage<UsageError>(testing::HasSubstr(message)));
  };
  refuses({.curve = "bn254", .encoding = "bellman"}, "ethereum, gnark");
  refuses({.curve = "bls12-381", .encoding = "ethereum"}, "bellman, gnark");
  refuses({.curve = "ss2-1223", .encoding = "gnark"}, "no choice");
  refuses({.operation = Operation::kVerify, .curve = "bn254", .scheme = "ethereum"}, "min-sig-nul");
  refuses({.operation = Operation::kBeacon, .curve = "bls12-381", .chain = find_chain("evmnet")},
          "for bn254");
  refuses({.operation = Operation::kBeacon, .chain = find_chain("evmnet"), .encoding = "gnark"}, "their own");
}

TEST(Card, MustFitItsFamilyAndMakeATower) {
  using namespace core::weierstrass;
  const auto refuses = [](const Card& card, const char* message) {
    EXPECT_THAT([&] { DefinedCurve({.card = card, .family = core::families::kBn}); },
                testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(message)));
  };
  Card card{.seed = {4965661367192848881, true},
            .p = core::bn254::kField,
            .r = core::FieldId::kGfr254,
            .b = 3,
            .xi = 1};
  refuses(card, "seed");
  card.seed.negative = false;
  refuses(card, "tower");
}

TEST(Programs, OfBls12381KeepTheirBudgets) {
  const core::Curve& curve = host::find_curve("bls12-381");
  const std::vector<std::pair<const core::Program*, std::size_t>> limits{
      {&curve.g1.decode, 1375},
      {&curve.g2.decode, 1915},
      {&curve.g1.map_to_curve, 1001},
      {&curve.g2.map_to_curve, 1889},
      {&curve.g1.clear_cofactor, 495},
      {&curve.g2.clear_cofactor, 2323},
      {&curve.g1.add, 10},
      {&curve.g2.add, 27},
      {&curve.pairing.miller_loop, 5046},
      {&curve.pairing.multi_miller_loops.at(1), 4 * 3912},
      {&curve.pairing.final_exponentiation, 6517}};
  for (const auto& [program, most] : limits) EXPECT_LE(count_operations(*program).multiplications, most);
}

}  // namespace
}  // namespace pairslice::test
