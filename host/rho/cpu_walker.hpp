// Walks on the calling thread.
#pragma once

#include "host/rho/slot_walker.hpp"

namespace pairslice::host::rho {

class CpuWalker final : public SlotWalker {
 public:
  CpuWalker(const Curve& curve, const kernels::rho::Kernel& kernel, int limit, double lanes);

  [[nodiscard]] std::size_t lanes() const override { return slices_ * kernel_.layout.lanes; }
  void run(std::uint64_t steps, std::size_t count) override;

  // For benchmarks.
  [[nodiscard]] Program program_for(Part part) const { return part_program(setting(slices_), part); }
  void repeat(const Program& program, std::uint64_t times);

 private:
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };

  static std::vector<Line> zeros(std::size_t bytes) {
    return std::vector<Line>((bytes + sizeof(Line) - 1) / sizeof(Line));
  }
  [[nodiscard]] std::byte* points(std::size_t group) const override;

  const kernels::rho::Kernel& kernel_;
  std::size_t slices_;
  std::vector<Line> slots_;
  std::vector<Line> work_;
  std::byte* first_slot_;
  std::size_t program_slices_ = 0;
  Program program_;
};

// The reference: Curve's own arithmetic, with an inversion for each step.
std::unique_ptr<Walker> open_scalar_walker(const Curve& curve, int limit);

}  // namespace pairslice::host::rho
