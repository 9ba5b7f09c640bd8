// A job's counts, shown as a progress bar and as the closing summary.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>

#include "tools/cli/sources.hpp"

namespace pairslice::cli {

class Progress {
 public:
  Progress(const CommandSource& source, bool show_bar) : source_(source), show_bar_(show_bar) {}

  void count(Status status) { ++counts_.at(static_cast<std::size_t>(status)); }
  void draw();

  [[nodiscard]] std::uint64_t total() const;
  // For example "3 records: 2 valid, 1 invalid; 0.05 s, 60 records/s".
  [[nodiscard]] std::string summary() const;

 private:
  using Clock = std::chrono::steady_clock;
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

  const CommandSource& source_;
  bool show_bar_;
  Clock::time_point start_ = Clock::now();
  double drawn_at_ = 0;
  std::array<std::uint64_t, 4> counts_{};
};

}  // namespace pairslice::cli
