// Runs programs on the calling thread, with one ISA's kernels.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "host/backend/backend.hpp"

namespace pairslice::host {

class CpuBackend final : public Backend {
 public:
  struct Entry {
    const core::Kernel* kernel;
    Rate typical_rate;
  };

  // A vertical program gives each item a lane, and a horizontal one gives an item all of them.
  enum class Form : std::uint8_t { kFaster, kVertical, kHorizontal };

  // A kernel without the horizontal form is always vertical.
  CpuBackend(Description description, std::vector<Entry> entries, Form form = Form::kFaster);
  [[nodiscard]] std::shared_ptr<CpuBackend> held_to(Form form) const {
    return std::make_shared<CpuBackend>(description_, entries_, form);
  }

  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] std::size_t lanes(core::FieldId field) const override;
  [[nodiscard]] Rate typical_rate(core::FieldId field) const override { return entry(field).typical_rate; }
  [[nodiscard]] bool fuses(core::FieldId field) const override {
    return entry(field).kernel->gates.tower_product != 0;
  }
  [[nodiscard]] double part_of_slice(const core::Program& program, std::size_t bound,
                                     std::size_t count) const override;
  void run(const core::Program& program, const core::Slice& slice) override;

  [[nodiscard]] const Entry& entry(core::FieldId field) const;

 private:
  Description description_;
  std::vector<Entry> entries_;
  Form form_;
  std::atomic<std::size_t> products_ = 0;
};

}  // namespace pairslice::host
