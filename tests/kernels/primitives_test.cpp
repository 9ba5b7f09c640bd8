// Every instruction on every back end, and under Oclgrind's checks for races and stray accesses.
#include "tests/kernels/primitives.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <set>

#include "host/backend/device/trial.hpp"
#include "tests/support/data.hpp"
#include "tests/support/emulators.hpp"

namespace pairslice::test {
namespace {

TEST(PrimitivesProgram, HasEveryInstructionOfItsField) {
  std::set<core::Op> all;
  for (const core::CurveEntry& entry : core::curves()) {
    const Primitives primitives(1, entry.field);
    std::set<core::Op> seen;
    for (const core::Instruction& in : primitives.program().listing().instructions) seen.insert(in.op);
    EXPECT_EQ(seen.size(), core::is_prime(entry.field) ? 18 : 15);
    all.merge(seen);
  }
  for (const core::Instruction& in : core::ss2::curve().pairing.multiply.fused_form().listing().instructions)
    all.insert(in.op);
  EXPECT_EQ(all.size(), static_cast<std::size_t>(core::Op::kEnd) + 1);
}

// So that a machine with the real instructions tests their models too.
TEST(PrimitivesProgram, RunsOnEveryModel) {
  for (const std::string& name : model_names()) {
    for (const core::FieldId field :
         {core::FieldId::kGf2m1223, core::FieldId::kGfp381, core::FieldId::kGfp254}) {
      if (make_backend(name)->lanes(field) == 0) continue;
      const Primitives primitives(9, field);
      EXPECT_EQ(primitives.on(*make_backend(name)), primitives.expected()) << name;
    }
  }
}

class Instructions : public BackendTest {};

TEST_P(Instructions, AgreeWithScalar) {
  const Primitives primitives(2 * width() + 1, curve_.field);
  EXPECT_EQ(primitives.on(*backend_), primitives.expected());
}

PAIRSLICE_ON_EVERY_BACKEND(Instructions);
PAIRSLICE_ON_EVERY_SS3_BACKEND(Instructions);
PAIRSLICE_ON_EVERY_BLS_BACKEND(Instructions);
PAIRSLICE_ON_EVERY_BN_BACKEND(Instructions);

// Oclgrind's device has the 32 KB of local memory that OpenCL promises, and no more.
class Oclgrind : public testing::Test {
 protected:
  void SetUp() override {
    if (kOclgrind.empty()) GTEST_SKIP() << "Oclgrind is not in use";
  }
  ~Oclgrind() override { std::filesystem::remove(log_); }

  std::string log_ =
      std::filesystem::temp_directory_path() / ("pairslice-oclgrind-" + std::to_string(getpid()));
  std::array<Setting, 8> settings_{{{"PAIRSLICE_LIBOPENCL", kOclgrind},
                                    {"OCLGRIND_LOG", log_},
                                    {"OCLGRIND_DATA_RACES", "1"},
                                    {"OCLGRIND_UNIFORM_WRITES", "1"},
                                    {"OCLGRIND_CHECK_API", "1"},
                                    {"OCLGRIND_MAX_ERRORS", "5"},
                                    {"OCLGRIND_COMPUTE_UNITS", "1"},
                                    {"OCLGRIND_LOCAL_MEM_SIZE", "32768"}}};
};

TEST_F(Oclgrind, FindsNoFaultInAnyPrimitive) {
  for (const core::CurveEntry& curve : core::curves()) {
    const Primitives primitives(40, curve.field);  // two blocks
    EXPECT_EQ(primitives.on(*make_backend("opencl")), primitives.expected()) << curve.name;
  }
  EXPECT_EQ(read_file(log_), "");
}

TEST_F(Oclgrind, WouldFindAMissingFence) {
  host::device::Kernel kernel = kernels::device::kernels().front();
  std::string source(kernel.opencl_source);
  const std::string fence = "CLK_LOCAL_MEM_FENCE | ";
  source.erase(source.find(fence), fence.size());
  kernel.opencl_source = source;

  const auto copy = [](core::recording::Output out, core::recording::Input in) {
    out.element(0, root(in.element(0)));
  };
  const core::Program program = core::recording::record(kernel.field, copy, 20, 20);
  const auto found = host::device::find_opencl_devices("", {});
  host::device::Health health;
  host::device::Executor executor(*found.at(0).device, kernel, health);
  host::device::time_program(executor, program);
  EXPECT_THAT(read_file(log_), testing::HasSubstr("data race at local memory"));
}

}  // namespace
}  // namespace pairslice::test
