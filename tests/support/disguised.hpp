// A back end for testing the planner and the scheduler.
#pragma once

#include "tests/support/backends.hpp"

namespace pairslice::test {

// The scalar back end under another width and rate. It notes what it is given.
class Disguised final : public host::Backend {
 public:
  Disguised(const std::string& name, std::size_t lanes, double nanoseconds, const std::string& device = "cpu")
      : description_{name, device}, lanes_(lanes), nanoseconds_(nanoseconds) {}

  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] std::size_t lanes(core::FieldId /*field*/) const override { return lanes_; }
  [[nodiscard]] host::Rate typical_rate(core::FieldId /*field*/) const override {
    return {nanoseconds_, 1, 1};
  }

  void start(const core::Curve& /*curve*/) override {
    if (broken) throw BackendError("broken");
  }

  void run(const core::Program& program, const core::Slice& slice) override {
    ++calls;
    if (&program == &core::ss2::curve().pairing.miller_loop) miller_items += slice.count;
    if (&program == &core::ss2::curve().g1.scalar_mul) scale_bound = slice.bound;
    if (broken || calls > lifetime) throw BackendError("broken");
    items += slice.count;
    for (std::size_t i = 0; i < slice.count && !silent; ++i) {
      scalar_->run(program, {slice.inputs, slice.outputs, slice.first + i, 1, slice.bound});
    }
  }

  std::atomic<std::size_t> calls = 0;
  std::atomic<std::size_t> items = 0;
  std::atomic<std::size_t> miller_items = 0;
  std::atomic<std::size_t> scale_bound = 0;
  std::size_t lifetime = SIZE_MAX;  // in calls
  bool broken = false;
  bool silent = false;

 private:
  Description description_;
  std::size_t lanes_;
  double nanoseconds_;
  std::shared_ptr<host::Backend> scalar_ = make_backend("scalar");
};

inline std::string describe(const std::vector<host::Share>& shares) {
  std::string text;
  for (const host::Share& share : shares)
    text += share.backend->description().name + std::to_string(share.count) + " ";
  return text;
}

}  // namespace pairslice::test
