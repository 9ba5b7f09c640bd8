#include "host/backend/device/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "host/util/crypto.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

// What sits in each lane: the number of an example, or kItem for the slice's next item.
using Seating = std::vector<std::uint8_t>;
constexpr std::uint8_t kItem = 0xFF;

std::mt19937 fresh_generator() {
  const Bytes entropy = random_bytes(32);
  std::seed_seq seed(entropy.begin(), entropy.end());
  return std::mt19937(seed);
}

void run_seated(Executor& executor, const core::Program& program, const core::Slice& slice,
                const Examples* examples, const Seating& seating, const char* occasion) {
  const auto fill = [&](Rows rows) {
    for (std::size_t lane = 0, item = slice.first; lane < seating.size(); ++lane) {
      if (seating[lane] == kItem) {
        join_rows(program, slice.inputs, item++, rows[lane]);
      } else if (examples != nullptr) {
        std::ranges::copy(examples->inputs[seating[lane]], rows[lane].begin());
      } else {
        std::ranges::fill(rows[lane], 0);
      }
    }
  };
  const auto take = [&](Rows rows) {
    for (std::size_t lane = 0; lane < seating.size() && examples != nullptr; ++lane) {
      if (seating[lane] != kItem && !std::ranges::equal(rows[lane], examples->outputs[seating[lane]]))
        throw BackendError(fmt::format("it got {} wrong, in lane {}", occasion, lane));
    }
    for (std::size_t lane = 0, item = slice.first; lane < seating.size(); ++lane) {
      if (seating[lane] == kItem)
        std::ranges::copy(rows[lane], slice.outputs->words + slice.outputs->stride * item++);
    }
  };
  executor.run(program, slice.bound, seating.size() / executor.block_lanes(), fill, take);
}

}  // namespace

// The first seating is random, so that blocks differ and one cannot stand in for another.
void test_every_lane(Executor& executor, const core::Program& program, const Examples& examples) {
  const std::size_t kinds = examples.inputs.size();
  Seating seating(executor.blocks_for(program) * executor.block_lanes());
  std::ranges::generate(seating, [&, random = fresh_generator()]() mutable { return random() % kinds; });
  for (std::size_t turn = 0; turn < (examples.decides ? kinds : 1); ++turn) {
    run_seated(executor, program, {.bound = KnownAnswers::kShortBound}, &examples, seating,
               "a known answer of the self-test");
    for (std::uint8_t& seat : seating) seat = (seat + 1) % kinds;
  }
}

void run_with_canaries(Executor& executor, const core::Program& program, const core::Slice& slice,
                       const Examples* canaries) {
  const std::size_t most = executor.blocks_for(program) * executor.block_lanes() - kMostExamples;
  const std::size_t kinds = canaries != nullptr ? canaries->inputs.size() : 1;
  std::mt19937 random = fresh_generator();
  for (core::Slice batch = slice; batch.first < slice.first + slice.count; batch.first += batch.count) {
    batch.count = std::min(most, slice.first + slice.count - batch.first);
    const std::size_t blocks =
        (batch.count + kMostExamples + executor.block_lanes() - 1) / executor.block_lanes();
    Seating seating(blocks * executor.block_lanes(), kItem);
    for (std::size_t spare = 0; spare < seating.size() - batch.count; ++spare) seating[spare] = spare % kinds;
    std::ranges::shuffle(seating, random);
    run_seated(executor, program, batch, canaries, seating, "a canary");
  }
}

}  // namespace pairslice::host::device
