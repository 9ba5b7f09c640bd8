// A summary that adds up Schema::counted_value, as the signatures or the proofs in all records.
#pragma once

#include <fmt/format.h>

#include "host/io/schema.hpp"
#include "host/pipeline/summary.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {

class ValueCount final : public Summary {
 public:
  ValueCount(const Schema& schema, std::string_view thing)
      : value_(schema.counted_value.value()), thing_(thing) {}

  void count(const Result& result) override {
    if (result.values.size() > value_) count_ += from_big_endian(result.values[value_]);
  }
  [[nodiscard]] std::string describe(bool /*in_shard*/) const override {
    return "; " + counted(count_, thing_);
  }
  [[nodiscard]] std::string save() const override { return fmt::format("{}s {}\n", thing_, count_); }
  bool load(std::string_view name, std::string_view value) override {
    const std::optional<std::uint64_t> number = parse_number(value);
    count_ = number.value_or(0);
    return name == thing_ + "s" && number;
  }

 private:
  std::size_t value_;
  std::string thing_;
  std::uint64_t count_ = 0;
};

}  // namespace pairslice::host
