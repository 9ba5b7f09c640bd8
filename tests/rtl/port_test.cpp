// The port, with a host that hesitates, resets the processor in mid-run, or loses it.
#include "tests/rtl/trial.hpp"

namespace pairslice::test {
namespace {

core::Program busy_program() {
  return record([](Output out, Input in) {
    const Element b = in.element(kWords);
    out.element(0, repeat(core::kRunTimeBound, in.element(0),
                          [=](const Element& x, auto /*i*/) { return x * b + frobenius(x, 5) * x; }));
    out.bit(kBits, is_zero(b));
  });
}

class Wrapper : public rtl::Pins {
 public:
  [[nodiscard]] int width() const override { return processor->width(); }

  std::unique_ptr<rtl::Pins> processor = rtl::simulate<rtl::kDefaultWidth>();
};

// In two cycles of three, it offers noise without `valid`, and is not ready.
class HesitantHost : public Wrapper {
 public:
  Outputs tick(const Inputs& inputs) override {
    const bool waits = !inputs.reset && random_() % 3 != 0;
    const Outputs outputs = processor->tick(waits ? Inputs{.in_word = random_()} : inputs);
    if (refused_.out_valid) {
      EXPECT_TRUE(outputs.out_valid);
      EXPECT_EQ(outputs.out_word, refused_.out_word);
      ++words_held;
    }
    refused_ = waits ? outputs : Outputs{};
    return waits ? Outputs{} : outputs;
  }

  std::size_t words_held = 0;

 private:
  std::mt19937_64 random_{6};
  Outputs refused_;
};

TEST(RtlPort, HoldsItsWordUnderBackPressure) {
  HesitantHost host;
  rtl::Driver driver(host);
  expect_as_scalar(driver, busy_program(), random_rows(4, 7), 3);
  EXPECT_GT(host.words_held, kRow);
}

struct GaveUp {};

class ImpatientHost : public Wrapper {
 public:
  Outputs tick(const Inputs& inputs) override {
    if (patience-- == 0) throw GaveUp();
    return processor->tick(inputs);
  }

  std::size_t patience = 0;
};

TEST(RtlPort, AResetInAnyCycleLeavesNothingBehind) {
  const core::Program program = busy_program();
  const Words rows = random_rows(1, 8);
  ImpatientHost host;
  rtl::Driver undisturbed(*host.processor);
  expect_as_scalar(undisturbed, program, rows, 2);
  for (std::size_t cycle = 1; cycle <= undisturbed.cycles(); ++cycle) {
    host.patience = cycle;
    rtl::Driver interrupted(host);
    EXPECT_THROW(run_on(interrupted, program, random_rows(1, cycle + 8), 2), GaveUp);
    rtl::Driver again(*host.processor);
    expect_as_scalar(again, program, rows, 2);
    ASSERT_EQ(again.cycles(), undisturbed.cycles()) << "after a reset in cycle " << cycle;
  }
}

class DeadProcessor : public Wrapper {
 public:
  Outputs tick(const Inputs& /*inputs*/) override { return {.in_ready = true}; }
};

TEST(RtlPort, AProcessorThatNeverAnswersIsAnError) {
  DeadProcessor processor;
  rtl::Driver driver(processor);
  EXPECT_THROW(run_on(driver, busy_program(), random_rows(1, 9), 1), std::runtime_error);
}

}  // namespace
}  // namespace pairslice::test
