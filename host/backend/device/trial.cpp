#include "host/backend/device/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "host/util/crypto.hpp"
#include "host/util/timing.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

using kernels::device::kLanes;

// What sits in each lane: the number of an example, or kItem for the slice's next item.
using Seating = std::vector<std::uint8_t>;
constexpr std::uint8_t kItem = 0xFF;

std::mt19937 fresh_generator() {
  const Bytes entropy = random_bytes(32);
  std::seed_seq seed(entropy.begin(), entropy.end());
  return std::mt19937(seed);
}

// The rows of one port. A row that several lanes have is sent once, where that can be told.
class PortFiller {
 public:
  PortFiller(Stage& stage, const core::InputPort& port, std::size_t width, Whereabouts* copies)
      : stage_(stage), port_(port), width_(width), copies_(port.stride == 0 ? &broadcast_ : copies) {}

  Word address(std::size_t item) {
    const std::size_t index = port_.stride == 0 ? 0 : port_.rows != nullptr ? port_.rows[item] : item;
    const core::ConstRow row(port_.words + port_.stride * index, width_);
    return copies_ != nullptr ? stage_.find_or_send(row, copies_[index], width_ >= port_.stride)
                              : stage_.send(row);
  }

 private:
  Stage& stage_;
  const core::InputPort& port_;
  std::size_t width_;
  Whereabouts broadcast_ = 0;
  Whereabouts* copies_;
};

struct SeatedBatch {
  const core::Program& program;
  const core::Slice& slice;
  const Examples& examples;
  const Seating& seating;
  const Residence* residence;

  void fill(Stage& stage) const {
    for (std::size_t port = 0, offset = 0; const std::size_t width : program.input_words) {
      std::array<Whereabouts, kMostExamples> sent{};
      std::optional<PortFiller> items;
      if (slice.count != 0)
        items.emplace(stage, slice.inputs[port], width,
                      residence != nullptr ? residence->inputs[port].copies : nullptr);
      for (std::size_t lane = 0, item = slice.first; const std::uint8_t seat : seating) {
        stage.seat(port, lane++,
                   seat == kItem ? items->address(item++)
                                 : stage.find_or_send(examples.inputs[seat].subspan(offset, width),
                                                      sent.at(seat), true));
      }
      ++port;
      offset += width;
    }
  }

  void take(const Stage& stage, const char* occasion) const {
    for (std::size_t lane = 0; lane < seating.size() && examples.outputs.size() != 0; ++lane) {
      if (seating[lane] != kItem && !std::ranges::equal(stage.output(lane), examples.outputs[seating[lane]]))
        throw BackendError(fmt::format("it got {} wrong, in lane {}", occasion, lane));
    }
    for (std::size_t lane = 0, item = slice.first; lane < seating.size(); ++lane) {
      if (seating[lane] != kItem) continue;
      std::ranges::copy(stage.output(lane), slice.outputs->words + slice.outputs->stride * item);
      if (residence != nullptr) residence->outputs[item] = stage.output_copy(lane);
      ++item;
    }
  }

  void run(Executor& executor, const char* occasion) const {
    executor.run(
        {program, slice.bound, seating.size() / kLanes,
         residence != nullptr ? std::optional(residence->stream) : std::nullopt},
        [this](Stage& stage) { fill(stage); }, [&](const Stage& stage) { take(stage, occasion); });
  }
};

// One row of zeros, whose result is not looked at.
Examples blank_for(const core::Program& program) {
  return {Table(std::reduce(program.input_words.begin(), program.input_words.end()), 1), Table(1)};
}

}  // namespace

// The first seating is random, so that blocks differ and one cannot stand in for another.
void test_every_lane(Executor& executor, const core::Program& program, const Examples& examples) {
  const std::size_t kinds = examples.inputs.size();
  Seating seating(executor.blocks_for(program) * kLanes);
  std::ranges::generate(seating, [&, random = fresh_generator()]() mutable { return random() % kinds; });
  for (std::size_t turn = 0; turn < (examples.decides ? kinds : 1); ++turn) {
    SeatedBatch{program, {.bound = KnownAnswers::kShortBound}, examples, seating, nullptr}.run(
        executor, "a known answer of the self-test");
    for (std::uint8_t& seat : seating) seat = (seat + 1) % kinds;
  }
}

void run_with_canaries(Executor& executor, const core::Program& program, const core::Slice& slice,
                       const Examples* canaries, const Residence* residence) {
  const Examples blank = blank_for(program);
  const Examples& examples = canaries != nullptr ? *canaries : blank;
  const std::size_t most = executor.blocks_for(program) * kLanes - kMostExamples;
  const std::size_t kinds = examples.inputs.size();
  std::mt19937 random = fresh_generator();
  for (core::Slice batch = slice; batch.first < slice.first + slice.count; batch.first += batch.count) {
    batch.count = std::min(most, slice.first + slice.count - batch.first);
    const std::size_t blocks = (batch.count + kMostExamples + kLanes - 1) / kLanes;
    Seating seating(blocks * kLanes, kItem);
    for (std::size_t spare = 0; spare < seating.size() - batch.count; ++spare) seating[spare] = spare % kinds;
    std::ranges::shuffle(seating, random);
    SeatedBatch{program, batch, examples, seating, residence}.run(executor, "a canary");
  }
}

double time_program(Executor& executor, const core::Program& program) {
  const Seating seating(executor.blocks_for(program) * kLanes);
  const Examples blank = blank_for(program);
  return best_time(1,
                   [&] {
                     SeatedBatch{program, {}, blank, seating, nullptr}.run(executor, "");
                   }) /
         static_cast<double>(seating.size());
}

}  // namespace pairslice::host::device
