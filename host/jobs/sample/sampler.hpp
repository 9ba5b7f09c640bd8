// What `sample` draws for each record of a batch, from the seed and the record's number.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "host/algebra/points.hpp"
#include "host/jobs/common/curve_task.hpp"
#include "host/util/crypto.hpp"

namespace pairslice::host {

class Sampler {
 public:
  explicit Sampler(Batch& batch) : batch_(batch), options_(batch.task.job.sample) {
    phase_ = draw("phase", 0, 1)[0] / 256.0;
  }

  [[nodiscard]] std::size_t size() const { return batch_.results.size(); }

  // Invalid records are evenly spaced, so any run of records has the fraction asked for, to within one.
  [[nodiscard]] bool invalid(std::size_t i) const {
    const auto before = [&](std::uint64_t n) {
      return std::floor(static_cast<double>(n) * options_.invalid + phase_);
    };
    return before(number(i)) > before(number(i) - 1);
  }

  [[nodiscard]] std::vector<Bytes> messages(std::string_view label, bool same) const {
    std::vector<Bytes> drawn;
    for (std::size_t i = 0; i < size(); ++i) drawn.push_back(draw(label, same ? 0 : number(i), 32));
    return drawn;
  }

  // These are hashes, or in a group that has none, multiples of the generator.
  [[nodiscard]] Table points(const core::Group& group, std::string_view label) const {
    const std::vector<Bytes> seeds = messages(label, false);
    if (group.prepare_hash) return hash_to_curve(batch_.runner, group, {seeds.begin(), seeds.end()}, kTag);
    Table digits = digit_table(batch_.task.curve);
    std::size_t count = 0;
    for (const Bytes& seed : seeds)
      count =
          batch_.task.curve.scalars.recode_short(std::span(seed).first(kMultiplierBytes), digits.append());
    return scalar_mul(batch_.runner, group, broadcast(group.generator, size()), digits, count);
  }

  // Each record's secret, and the number of its digits. With `spoil`, an invalid record gets another.
  [[nodiscard]] std::pair<Table, std::size_t> secrets(bool spoil) const {
    Table digits = digit_table(batch_.task.curve);
    std::size_t count = 0;
    for (std::size_t i = 0; i < size(); ++i) {
      const Bytes entropy = spoil && invalid(i)
                                ? draw("wrong", number(i), kMultiplierBytes)
                                : draw("secret", options_.same_key ? 0 : number(i), kMultiplierBytes);
      count = batch_.task.curve.scalars.recode_short(entropy, digits.append());
    }
    return {std::move(digits), count};
  }

  [[nodiscard]] Table multiples(const core::Group& group, const View& bases, bool spoil) const {
    const auto [digits, count] = secrets(spoil);
    return scalar_mul(batch_.runner, group, bases, digits, count);
  }

  [[nodiscard]] Status verdict(std::size_t i) const { return invalid(i) ? Status::kInvalid : Status::kValid; }

 private:
  static constexpr std::string_view kTag = "PAIRSLICE-SAMPLE";
  static constexpr std::size_t kMultiplierBytes = 16;

  [[nodiscard]] std::uint64_t number(std::size_t i) const { return batch_.results[i].origin.record; }

  [[nodiscard]] Bytes draw(std::string_view label, std::uint64_t record, std::size_t length) const {
    const std::string text = fmt::format("{} {} {}", label, record, options_.seed);
    return expand_message(Bytes(text.begin(), text.end()), kTag, length);
  }

  Batch& batch_;
  const SampleOptions& options_;
  double phase_ = 0;
};

}  // namespace pairslice::host
