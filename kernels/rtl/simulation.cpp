// Drives Verilator's model of the processor. This is built once for each PAIRSLICE_RTL_WIDTH.
#include PAIRSLICE_RTL_HEADER
#include "kernels/rtl/pins.hpp"

namespace pairslice::kernels::rtl {
namespace {

struct Context : VerilatedContext {
  Context() {
    constexpr int kRandomBits = 2;
    threads(1);
    randReset(kRandomBits);
    randSeed(PAIRSLICE_RTL_WIDTH);
  }
};

class Simulation final : public Pins {
 public:
  [[nodiscard]] int width() const override { return PAIRSLICE_RTL_WIDTH; }

  Outputs tick(const Inputs& inputs) override {
    model_.clock = 0;
    model_.reset = static_cast<CData>(inputs.reset);
    model_.in_valid = static_cast<CData>(inputs.in_valid);
    model_.in_word = inputs.in_word;
    model_.out_ready = static_cast<CData>(inputs.out_ready);
    model_.eval();
    const Outputs outputs{model_.in_ready != 0, model_.out_valid != 0, model_.out_word};
    model_.clock = 1;
    model_.eval();
    return outputs;
  }

 private:
  Context context_;
  PAIRSLICE_RTL_MODEL model_{&context_};
};

}  // namespace

template <>
std::unique_ptr<Pins> simulate<PAIRSLICE_RTL_WIDTH>() {
  return std::make_unique<Simulation>();
}

}  // namespace pairslice::kernels::rtl
