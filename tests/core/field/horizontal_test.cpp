// The horizontal form of every curve's programs, against the vertical one.
#include "core/field/prime/horizontal.hpp"

#include <random>

#include "host/backend/cpu_backend.hpp"
#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

std::vector<const core::Program*> programs_of(const core::Curve& curve) {
  const core::Pairing& pairing = curve.pairing;
  std::vector all{&pairing.miller_loop, &pairing.affine_miller_loop, &pairing.multiply,
                  &pairing.final_exponentiation, &pairing.multi_miller_loops.back()};
  if (!pairing.tate.loops.empty()) all.push_back(&pairing.tate.loops.back());
  for (const core::Group* g : {&curve.g1, &curve.g2}) {
    all.insert(all.end(), {&g->decode, &g->decode_uncompressed, &g->decompress, &g->map_to_curve,
                           &g->clear_cofactor, &g->scalar_mul, &g->add, &g->normalize, &g->in_subgroup,
                           &g->add_image, &g->weight_mul, &g->sums.front(), &g->affine_sums.front()});
  }
  std::erase_if(all, [](const core::Program* program) { return !*program; });
  return all;
}

class Horizontal : public testing::TestWithParam<std::string> {};
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Horizontal);

// Programs have no branches, so any elements will do. Words below 2^60 make an element below p.
TEST_P(Horizontal, GivesWhatTheVerticalFormGives) {
  const auto across = std::static_pointer_cast<host::CpuBackend>(make_backend(GetParam()));
  const auto down = across->held_to(host::CpuBackend::Form::kVertical);
  std::mt19937_64 random(23);
  for (const char* name : {"bls12-381", "bn254"}) {
    for (std::size_t number = 0; const core::Program* program : programs_of(host::find_curve(name))) {
      std::vector<host::Table> inputs;
      std::vector<core::InputPort> ports;
      for (const std::size_t width : program->input_words) {
        host::Table& rows = inputs.emplace_back(width, 2);
        std::ranges::generate(rows[1], [&] { return random() >> 4; });
        ports.push_back(rows.all().port);
      }
      std::array<host::Table, 2> outputs{host::Table(program->output_words[0], 2),
                                         host::Table(program->output_words[0], 2)};
      const std::array to{outputs[0].output(), outputs[1].output()};
      across->run(*program, {ports.data(), to.data(), 0, 2, 3});
      down->run(*program, {ports.data(), &to[1], 0, 2, 3});
      for (const std::size_t row : {0, 1})
        EXPECT_TRUE(std::ranges::equal(outputs[0][row], outputs[1][row]))
            << name << " " << number << " " << row;
      ++number;
    }
  }
}

TEST_P(Horizontal, FillsTheLanesOfAMillerLoop) {
  const core::Curve& curve = host::find_curve("bls12-381");
  const core::Kernel& kernel =
      *std::static_pointer_cast<host::CpuBackend>(make_backend(GetParam()))->entry(curve.field).kernel;
  std::size_t used = 0;
  std::size_t all = 0;
  for (const core::HorizontalStep& step :
       core::prime::horizontal_form(curve.pairing.miller_loop, kernel).steps) {
    if (step.instruction.op != core::Op::kProduct) continue;
    used += step.count;
    all += kernel.lanes;
  }
  EXPECT_GT(used, all * 85 / 100);
}

// Only after some work does the form repay its making. From then on, small batches are weighted and whole.
TEST_P(Horizontal, IsTakenUpForSmallBatches) {
  const auto backend = std::static_pointer_cast<host::CpuBackend>(make_backend(GetParam()))
                           ->held_to(host::CpuBackend::Form::kFaster);
  const core::Program& last = host::find_curve("bls12-381").pairing.final_exponentiation;
  Engine engine = make_engine({backend});
  std::vector<Record> records = signed_records(20);
  const auto verify = [&](std::size_t count) {
    return verdicts(engine.run(bls_job(Operation::kVerify), {records.begin(), records.begin() + count}));
  };
  EXPECT_EQ(verify(1), "v");
  EXPECT_EQ(backend->part_of_slice(last, 0, 1), 1);
  while (backend->part_of_slice(last, 0, 1) == 1) ASSERT_EQ(verify(1), "v");
  EXPECT_EQ(backend->part_of_slice(last, 0, 3 * backend->lanes(last.field) / 4), 1);
  EXPECT_EQ(verify(2), "vv");
  std::swap(records[0].fields[2], records[1].fields[2]);  // These errors cancel without weights.
  EXPECT_EQ(verify(1), "i");
  EXPECT_EQ(verify(2), "ii");
  EXPECT_EQ(verify(20), "ii" + std::string(18, 'v'));
}

INSTANTIATE_TEST_SUITE_P(Across, Horizontal, testing::ValuesIn(horizontal_names()),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace pairslice::test
