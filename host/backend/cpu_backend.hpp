// Runs programs on the calling thread, with one ISA's kernels.
#pragma once

#include <vector>

#include "host/backend/backend.hpp"

namespace pairslice::host {

class CpuBackend final : public Backend {
 public:
  struct Entry {
    const core::Kernel* kernel;
    Rate typical_rate;
  };

  CpuBackend(Description description, std::vector<Entry> entries);

  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] std::size_t lanes(core::FieldId field) const override;
  [[nodiscard]] Rate typical_rate(core::FieldId field) const override { return entry(field).typical_rate; }
  [[nodiscard]] bool fuses(core::FieldId field) const override {
    return entry(field).kernel->gates.tower_product != 0;
  }
  void run(const core::Program& program, const core::Slice& slice) override;

  [[nodiscard]] const Entry& entry(core::FieldId field) const;

 private:
  Description description_;
  std::vector<Entry> entries_;
};

}  // namespace pairslice::host
