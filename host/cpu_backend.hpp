// Runs programs on the calling thread, with one ISA's kernels.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "host/backend.hpp"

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
  struct Free {
    void operator()(void* memory) const;
  };
  struct Scratch {
    std::unique_ptr<void, Free> memory;
    std::size_t bytes = 0;
  };

  Scratch take_scratch(std::size_t bytes);

  Description description_;
  std::vector<Entry> entries_;
  std::mutex mutex_;
  std::vector<Scratch> idle_;
};

}  // namespace pairslice::host
