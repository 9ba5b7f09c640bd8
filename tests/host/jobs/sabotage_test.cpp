// A back end that skips a program, or zeroes its output, never makes a bad record valid.
#include <gmock/gmock.h>

#include <set>

#include "core/field/fields.hpp"
#include "host/api/engine_state.hpp"
#include "host/jobs/kzg/setup.hpp"
#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

enum class Harm : std::uint8_t { kSkip, kZero, kZeroOneRow };

class Saboteur final : public host::Backend {
 public:
  explicit Saboteur(const std::string& device = "cpu") : description_{"saboteur", device} {}

  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] std::size_t lanes(core::FieldId field) const override { return inner(field).lanes(field); }
  [[nodiscard]] host::Rate typical_rate(core::FieldId /*field*/) const override { return {1e-3, 1e-3, 1e-3}; }

  void run(const core::Program& program, const core::Slice& slice) override {
    if (!program.diagnostic && target == nullptr) seen.insert(&program);
    if (&program == target) struck = true;
    if (&program != target || harm != Harm::kSkip) inner(program.field).run(program, slice);
    if (&program != target || harm == Harm::kSkip) return;
    const core::OutputPort& out = *slice.outputs;
    const std::size_t first = harm == Harm::kZero ? 0 : slice.count - 1;
    std::fill_n(out.words + (slice.first + first) * out.stride, (slice.count - first) * out.stride, 0);
  }

  std::set<const core::Program*> seen;  // while there is no target
  const core::Program* target = nullptr;
  Harm harm = Harm::kSkip;
  bool struck = false;

 private:
  // The narrow back ends make few records fill several slices.
  [[nodiscard]] host::Backend& inner(core::FieldId field) const {
    return core::is_prime(field) ? *limbs_ : *scalar_;
  }

  Description description_;
  std::shared_ptr<host::Backend> limbs_ = make_backend("portable");
  std::shared_ptr<host::Backend> scalar_ = make_backend("scalar");
};

// None of `records` may be valid. Returns the programs that the job has run.
std::set<const core::Program*> sabotage(const Job& job, const std::vector<Record>& records) {
  const auto saboteur = std::make_shared<Saboteur>();
  const std::vector<Result> honest = make_engine({saboteur}).run(job, records);
  EXPECT_THAT(verdicts(honest), testing::MatchesRegex("i+|o+"));
  for (const core::Program* program : saboteur->seen) {
    for (const Harm harm : {Harm::kSkip, Harm::kZero, Harm::kZeroOneRow}) {
      saboteur->target = program;
      saboteur->harm = harm;
      // A program may be needed only for some weights, such as the addition that an even one takes.
      const auto run_until_struck = [&] {
        saboteur->struck = false;
        for (int run = 0; run < 100 && !saboteur->struck; ++run) make_engine({saboteur}).run(job, records);
      };
      EXPECT_THAT(run_until_struck, testing::ThrowsMessage<BackendError>(testing::HasSubstr("unwritten")));
    }
  }
  return saboteur->seen;
}

std::vector<Record> forgeries(const std::string& curve, Operation operation, std::size_t count,
                              const std::string& scheme = "", SampleOptions options = {}) {
  options.invalid = operation == Operation::kSamplePair ? 0 : 1;
  std::vector<Record> records;
  for (Result& sample : run_bls({.operation = operation, .curve = curve, .sample = options, .scheme = scheme},
                                std::vector<Record>(count))) {
    if (operation == Operation::kSamplePair) sample.values.pop_back();
    records.push_back({.fields = std::move(sample.values)});
  }
  return records;
}

class Sabotage : public testing::TestWithParam<std::string> {};

TEST_P(Sabotage, OfEachProgramFailsTheJob) {
  const std::string& name = GetParam();
  const core::Curve& curve = host::find_curve(name);
  const std::vector<Record> signatures =
      forgeries(name, Operation::kSampleVerify, core::is_prime(curve.field) ? 24 : 2);
  const core::Group& group = name == "bn254" ? curve.g1 : curve.g2;
  EXPECT_THAT(
      sabotage({.operation = Operation::kVerify, .curve = name}, signatures),
      testing::IsSupersetOf({name == "bn254" ? &group.decode_uncompressed : &group.decode,
                             &group.map_to_curve, group.weight_mul ? &group.weight_mul : &group.scalar_mul,
                             &group.add, &curve.pairing.miller_loop, &curve.pairing.multiply,
                             &curve.pairing.final_exponentiation}));
  sabotage({.operation = Operation::kVerify, .curve = name, .exact = true}, {signatures[0]});
  sabotage({.operation = Operation::kCheck, .curve = name}, forgeries(name, Operation::kSampleCheck, 1));
  sabotage({.operation = Operation::kPair, .curve = name}, forgeries(name, Operation::kSamplePair, 1));
  sabotage({.operation = Operation::kHash, .curve = name}, {{.fields = {Bytes{1}}}});
  sabotage({.operation = Operation::kKeygen, .curve = name}, {Record{}});
}

INSTANTIATE_TEST_SUITE_P(On, Sabotage, testing::Values("bls12-381", "bn254", "ss2-1223", "ss3-509"),
                         [](const auto& instance) { return instance.param.substr(0, 3); });

TEST(SabotageOfBls, FailsEveryKindOfSignature) {
  for (const char* scheme : {"min-pk-pop", "min-sig-nul"}) {
    for (const SampleOptions& options :
         {SampleOptions{.same_key = true}, SampleOptions{.same_message = true}})
      sabotage(bls_job(Operation::kVerify, scheme),
               forgeries("bls12-381", Operation::kSampleVerify, 64, scheme, options));
  }
  const std::vector<Record> some = forgeries("bls12-381", Operation::kSampleVerify, 3);
  std::vector<Record> committees, proofs, deposits, beacons;
  for (const Record& record : some) {
    const Bytes &key = record.fields[0], &signature = record.fields[2];
    committees.push_back(
        {.fields = {key, some[0].fields[0], {}, signature}, .aggregate = Aggregate{.keys = 2}});
    proofs.push_back({.fields = {key, signature}});
    deposits.push_back({.fields = {key, Bytes(32), Bytes(8), signature}});
    beacons.push_back({.fields = {Bytes(8, 1), signature, signature}});
  }
  sabotage(bls_job(Operation::kVerify, "ethereum"), committees);
  sabotage(bls_job(Operation::kVerifyPossession), proofs);
  sabotage({.operation = Operation::kDeposit, .fork_version = ForkVersion{}}, deposits);
  sabotage({.operation = Operation::kBeacon, .chain = find_chain("default")}, beacons);
}

TEST(SabotageOfBn, FailsBeaconsAndCompressedPoints) {
  std::vector<Record> beacons;
  for (const Record& record : forgeries("bn254", Operation::kSampleVerify, 40))
    beacons.push_back({.fields = {Bytes(8, 1 + beacons.size()), record.fields[2]}});
  sabotage({.operation = Operation::kBeacon, .chain = find_chain("evmnet")}, beacons);
  const core::Curve& curve = host::find_curve("bn254");
  const Record pair{.fields = {curve.g1.codecs[1].encode(curve.g1.generator),
                               curve.g2.codecs[1].encode(curve.g2.generator)}};
  EXPECT_THAT(sabotage({.operation = Operation::kCheck, .curve = "bn254", .encoding = "gnark"}, {pair}),
              testing::IsSupersetOf({&curve.g1.decode, &curve.g2.decode}));
}

// The vectors whose names start with one of `names`.
std::vector<Record> named_vectors(const Job& job, const std::string& file,
                                  const std::vector<std::string>& names) {
  std::vector<Record> records = read_records(host::schema_of(job), read_unpacked(vector_path(file)));
  std::erase_if(records, [&](const Record& record) {
    return std::ranges::none_of(
        names, [&](const auto& name) { return record.origin.id.value_or("").starts_with(name); });
  });
  return records;
}

TEST(SabotageOfProofs, FailsGroth16) {
  for (const std::string folder : {"groth16/bn254/", "groth16/bls12-381/"}) {
    Job job{.operation = Operation::kGroth16,
            .groth16 = {load_groth16_key(vector_path(folder + "key.json"))}};
    sabotage(job, named_vectors(job, folder + "proofs.jsonl", {"cancel-", "wrong-input"}));
    job.exact = true;
    sabotage(job, named_vectors(job, folder + "proofs.jsonl", {"wrong-input"}));
  }
}

TEST(SabotageOfProofs, FailsKzg) {
  Job job{.operation = Operation::kKzg};
  const core::prime::Blocks& blocks = host::kzg::blocks();
  sabotage(job, named_vectors(job, "kzg/point.jsonl", {"cancel-"}));
  EXPECT_THAT(sabotage(job, named_vectors(job, "kzg/cell.jsonl", {"cancel-same"})),
              testing::Contains(&blocks.interpolate));
  const std::vector<Record> blobs = named_vectors(job, "kzg/blob.jsonl.gz", {"blob-first-changed"});
  EXPECT_THAT(sabotage(job, blobs), testing::Contains(&blocks.evaluate));
  job.kzg.recompute = true;
  sabotage(job, blobs);
}

// The batches are long enough for tests on buckets, for sums in the lane, and for the longest loops.
TEST(SabotageOfBls, FailsLongBatches) {
  const core::Curve& curve = host::find_curve("bls12-381");
  const auto struck = [&](const char* scheme, std::size_t count, const SampleOptions& shape,
                          const std::vector<const core::Program*>& programs) {
    std::vector<Record> records = signed_records(count, scheme, shape);
    records[5].fields[2] = records[6].fields[2];
    for (const core::Program* program : programs) {
      for (const Harm harm : {Harm::kSkip, Harm::kZeroOneRow}) {
        const auto saboteur = std::make_shared<Saboteur>();
        saboteur->target = program;
        saboteur->harm = harm;
        EXPECT_THAT([&] { make_engine({saboteur}).run(bls_job(Operation::kVerify, scheme), records); },
                    testing::ThrowsMessage<BackendError>(testing::HasSubstr("unwritten")));
      }
    }
  };
  for (const core::Group* group : {&curve.g1, &curve.g2}) {
    std::vector programs{&group->decompress, &group->in_subgroup, &group->add_image, &group->sums.back()};
    for (const core::Program& sum : group->affine_sums) programs.push_back(&sum);
    struck("min-pk-pop", 400, {.same_message = true}, programs);
  }
  struck("min-sig-nul", 400, {.same_key = true}, {&curve.g1.sums.front()});
  struck("min-pk-pop", 44, {},
         {&curve.pairing.tate.loops[0], &curve.pairing.tate.loops[1], &curve.pairing.tate.loops[2]});
  struck("min-sig-pop", 44, {}, {&curve.pairing.multi_miller_loops.front()});
}

TEST(SabotageOfBls, OnADeviceIsRedoneOnTheCpu) {
  const auto device = std::make_shared<Saboteur>("gpu0");
  device->target = &host::find_curve("bls12-381").g2.map_to_curve;
  device->harm = Harm::kZeroOneRow;
  std::vector<Record> records = signed_records(32);
  records[7].fields[1].push_back(0);
  std::string warning;
  Engine engine(std::make_unique<Engine::State>(host::Roster{{make_backend("scalar"), device}, nullptr, true},
                                                1, "", [&](const std::string& text) { warning = text; }));
  EXPECT_EQ(verdicts(engine.run(bls_job(Operation::kVerify), records)),
            std::string(7, 'v') + "i" + std::string(24, 'v'));
  EXPECT_THAT(warning, testing::HasSubstr("gpu0 failed: it left a result unwritten"));
}

// Without the runner's guard too, zeros stay zeros from one program to the next, and never pair to 1.
void expect_zeros_stay_zeros(const core::Curve& curve) {
  const auto run = [](const core::Program& program, const std::vector<core::ConstRow>& rows) {
    std::vector<core::InputPort> ports;
    ports.reserve(rows.size());
    for (const core::ConstRow row : rows) ports.push_back(host::broadcast(row, 1).port);
    std::vector<std::uint64_t> result(program.output_words.at(0));
    const core::OutputPort out{result.data(), result.size()};
    make_backend("scalar")->run(program, {ports.data(), &out, 0, 1, 2});
    return result;
  };
  const auto pairs_to_one = [&](core::ConstRow p, core::ConstRow q) {
    const auto value = [&](const core::Program& loop) {
      return run(curve.pairing.final_exponentiation, {run(loop, {p, q})});
    };
    EXPECT_EQ(value(curve.pairing.affine_miller_loop), value(curve.pairing.miller_loop));
    if (!curve.pairing.tate.loops.empty()) {
      EXPECT_EQ(curve.pairing.is_one(value(curve.pairing.tate.loops.back())),
                curve.pairing.is_one(value(curve.pairing.miller_loop)));
    }
    return curve.pairing.is_one(value(curve.pairing.miller_loop));
  };
  for (const core::Group* group : {&curve.g1, &curve.g2}) {
    const auto with_generator = [&](core::ConstRow point) {
      return group == &curve.g1 ? pairs_to_one(point, curve.g2.generator)
                                : pairs_to_one(curve.g1.generator, point);
    };
    const std::vector<std::uint64_t> zeros(group->generator.size());
    std::vector<std::uint64_t> minus = group->generator;
    group->negate(minus);
    const auto cleared = [&](const std::vector<std::uint64_t>& point) {
      return group->prepare_hash ? run(group->clear_cofactor, {point}) : point;
    };
    EXPECT_TRUE(with_generator(cleared(run(group->add, {group->generator, minus}))));
    EXPECT_FALSE(with_generator(zeros));
    EXPECT_EQ(run(group->add, {zeros, group->generator}), zeros);
    EXPECT_EQ(run(group->scalar_mul, {zeros, zeros}), zeros);
    EXPECT_EQ(cleared(zeros), zeros);
    EXPECT_EQ(run(group->weight_mul, {zeros, zeros}), zeros);
    EXPECT_EQ(run(group->add_image, {group->generator, zeros}), zeros);
    if (!group->in_subgroup) continue;
    EXPECT_FALSE(core::is_member(run(group->in_subgroup, {zeros})));
    EXPECT_TRUE(core::is_member(run(group->in_subgroup, {group->infinity})));
  }
}

TEST(SabotageOfBls, ARowOfZerosIsNotThePointAtInfinity) {
  expect_zeros_stay_zeros(host::find_curve("bls12-381"));
}
TEST(SabotageOfBn, ARowOfZerosIsNotThePointAtInfinity) { expect_zeros_stay_zeros(host::find_curve("bn254")); }

}  // namespace
}  // namespace pairslice::test
