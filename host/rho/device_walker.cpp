// The staging buffer holds the Schedule, the actions or a table, each block's points, and last a receipt for
// each column.
#include "host/rho/device_walker.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "core/ir/lasting.hpp"
#include "host/backend/device/rate_estimator.hpp"
#include "host/backend/device/watchdog.hpp"
#include "host/rho/slot_walker.hpp"
#include "host/util/crypto.hpp"
#include "host/util/timing.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::rho {
namespace {

using device::Word;
using kernels::rho::Schedule;

bool is_bitsliced(const RhoKernel& kernel) { return kernel.image.form == device::Form::kBitsliced; }
// The lanes of a thread in one slice.
std::size_t column_lanes(const RhoKernel& kernel) { return kernel.layout.lanes / kernel.image.threads; }

std::size_t parts(std::size_t whole, std::size_t each) { return (whole + each - 1) / each; }

// Lanes fill the columns of every block before a second slice, since the device runs those at once.
struct Grid {
  std::size_t columns, blocks, slices;

  Grid(const RhoKernel& kernel, std::size_t lanes, std::size_t most_blocks)
      : columns(std::min(parts(lanes, column_lanes(kernel)), most_blocks * kernel.image.threads)),
        blocks(parts(columns, kernel.image.threads)),
        slices(parts(lanes, columns * column_lanes(kernel))) {}
};

std::size_t scratch_per_block(const RhoKernel& kernel, std::size_t slices) {
  if (!is_bitsliced(kernel)) return slices * kernel.work_bytes;
  return kernel.work_bytes + (count_slots(slices) - count_point_slots(slices)) * kernel.layout.slot_bytes;
}

Grid fit(const RhoKernel& kernel, const device::Capacity& capacity, double lanes) {
  // Offsets into the staging buffer count words in 32 bits.
  const std::size_t room = std::min({capacity.memory / 2, capacity.largest_buffer, std::size_t{8} << 30});
  const std::size_t each = scratch_per_block(kernel, kernel.most_slices) +
                           count_point_slots(kernel.most_slices) * kernel.layout.slot_bytes;
  const std::size_t blocks = std::min(capacity.units * capacity.blocks_per_unit, room / each);
  if (blocks == 0) throw BackendError("it is out of memory");
  const auto most = static_cast<double>(blocks * kernel.most_slices * kernel.layout.lanes);
  return {kernel, static_cast<std::size_t>(std::clamp(std::ceil(lanes), 1.0, most)), blocks};
}

// The table of kernels/rho/vertical_shape.h.
std::vector<Word> normal_basis_table(const Field& field) {
  namespace shape = kernels::device::rho_vertical;
  std::vector<Word> table(shape::kTableWords);
  for (int digit = 0; digit < shape::kDigits; ++digit) {
    for (std::size_t value = 0; value < shape::kDigitValues; ++value) {
      const Element image =
          field.to_normal((Element{{value}} << digit * shape::kDigitBits).low(field.degree()));
      for (int j = 0; j < shape::kWords; ++j)
        table[static_cast<std::size_t>(digit * shape::kWords + j) * shape::kDigitValues + value] =
            static_cast<Word>((image >> 32 * j).words[0]);
    }
  }
  return table;
}

class DeviceWalker final : public SlotWalker {
 public:
  DeviceWalker(const Curve& curve, const RhoKernel& kernel, device::Device& device, int limit, double lanes)
      : SlotWalker(curve, kernel.layout, is_bitsliced(kernel) ? Basis::kNormal : Basis::kPolynomial, limit),
        kernel_(kernel),
        module_(device.load(kernel.image)),
        grid_(fit(kernel, module_->capacity(), lanes)),
        block_bytes_(count_point_slots(grid_.slices) * kernel.layout.slot_bytes),
        points_(parts(sizeof(Schedule) + instructions(grid_.slices).size(), kAlignment) * kAlignment),
        receipts_(points_ + grid_.blocks * block_bytes_),
        end_(receipts_ + grid_.columns * sizeof(Word)),
        stream_(module_->open_stream({end_, end_, grid_.blocks * scratch_per_block(kernel, grid_.slices)})) {
    std::fill_n(stream_->pinned(), end_, std::byte{0});
  }

  ~DeviceWalker() override {
    if (watchdog_.drain(*stream_)) return;
    core::abandon(stream_.release());
    core::abandon(module_.release());
  }

  [[nodiscard]] std::size_t lanes() const override {
    return grid_.slices * grid_.columns * column_lanes(kernel_);
  }
  [[nodiscard]] Seconds round_time() const override { return Seconds(0.5); }

  void run(std::uint64_t steps, std::size_t count) override {
    const Grid used(kernel_, count, grid_.blocks);
    write_schedule(used);
    // Receipts start at a fresh random value, so no copy of an earlier round has the right ones.
    Word nonce = 0;
    std::memcpy(&nonce, random_bytes(sizeof nonce).data(), sizeof nonce);
    const std::span receipts(reinterpret_cast<Word*>(stream_->pinned() + receipts_), used.columns);
    std::ranges::fill(receipts, nonce);

    stream_->upload(0, end_);
    for (std::uint64_t left = steps; left != 0;) left -= launch(used, left);
    stream_->download(points_, points_, end_ - points_);
    watchdog_.wait_for(*stream_);
    if (std::ranges::count(receipts, static_cast<Word>(nonce + steps)) != std::ssize(receipts))
      throw BackendError("it returned a stale or unfinished round");
  }

  // The nanoseconds that a step of one lane adds to a round. Its lanes need no points.
  double time_steps() {
    constexpr std::uint64_t kSteps = 4;
    run(1, lanes());  // A driver may compile the kernel at its first launch.
    const auto steps = [&] {
      for (std::uint64_t left = kSteps; left != 0;) left -= launch(grid_, left);
    };
    return best_time(2, steps) / static_cast<double>(kSteps * lanes());
  }

 private:
  static constexpr std::size_t kAlignment = 256;

  [[nodiscard]] std::byte* points(std::size_t group) const override {
    return stream_->pinned() + points_ + group % grid_.blocks * block_bytes_ +
           count_point_slots(group / grid_.blocks) * kernel_.layout.slot_bytes;
  }

  // What follows the Schedule.
  [[nodiscard]] std::vector<std::byte> instructions(std::size_t slices) const {
    const auto bytes = [](const auto& entries) {
      const std::span all = std::as_bytes(std::span(entries));
      return std::vector(all.begin(), all.end());
    };
    return is_bitsliced(kernel_) ? bytes(step_program(setting(grid_.slices), slices))
                                 : bytes(normal_basis_table(*kernel_field()));
  }

  void write_schedule(const Grid& used) {
    const std::vector<std::byte> following = instructions(used.slices);
    const Setting walk = setting(used.slices);
    const Schedule schedule{.actions = static_cast<Word>(following.size() / sizeof(Action)),
                            .columns = static_cast<Word>(used.columns),
                            .points = static_cast<Word>(count_point_slots(grid_.slices)),
                            .first = static_cast<Word>(points_ / sizeof(Word)),
                            .slices = static_cast<Word>(used.slices),
                            .limit = static_cast<Word>(walk.limit),
                            .a = walk.a ? 1U : 0U};
    std::memcpy(stream_->pinned(), &schedule, sizeof schedule);
    std::ranges::copy(following, stream_->pinned() + sizeof schedule);
  }

  // Returns the steps that it took.
  Word launch(const Grid& used, std::uint64_t most) {
    constexpr double kLongest = 1 << 20;
    const double work = 6 * kMultiplyWork * static_cast<double>(used.slices);
    const auto paced = static_cast<std::uint64_t>(std::clamp(rate_.launch_budget() / work, 1.0, kLongest));
    const auto steps = static_cast<Word>(std::min(paced, most));
    const device::RateEstimator::Clock::time_point start = device::RateEstimator::Clock::now();
    stream_->launch(
        {.phases = steps,
         .receipts = static_cast<Word>(receipts_ / sizeof(Word)),
         .scratch_stride = static_cast<Word>(scratch_per_block(kernel_, grid_.slices) / sizeof(Word))},
        used.blocks);
    watchdog_.wait_for(*stream_);
    rate_.record(start, device::RateEstimator::Clock::now(), work * steps);
    return steps;
  }

  const RhoKernel& kernel_;
  std::unique_ptr<device::Module> module_;
  Grid grid_;
  std::size_t block_bytes_;
  std::size_t points_, receipts_, end_;  // offsets
  std::unique_ptr<device::Stream> stream_;
  device::RateEstimator rate_;
  device::Watchdog watchdog_;
};

void test_every_lane(Walker& walker, const Challenge& challenge, int limit) {
  constexpr std::size_t kExamples = 61;  // a prime, so that columns differ
  constexpr std::uint64_t kSteps = 2;
  const Curve& curve = challenge.curve;
  std::vector<Point> starts;
  for (Point point = challenge.p; starts.size() < kExamples; point = curve.add(point, point))
    starts.push_back(point);
  std::vector<Point> ends = starts;
  for (Point& point : ends) {
    for (std::uint64_t step = 0; step < kSteps; ++step) curve.step(point, limit);
  }
  share_lanes(walker, [&](std::size_t lane, std::size_t end) {
    for (; lane < end; ++lane) walker.put(lane, starts[lane % kExamples]);
  });
  walker.run(kSteps, walker.lanes());
  share_lanes(walker, [&](std::size_t lane, std::size_t end) {
    for (; lane < end; ++lane) {
      if (walker.get(lane) != ends[lane % kExamples]) throw BackendError("it got a known answer wrong");
    }
  });
}

}  // namespace

std::unique_ptr<Walker> open_device_walker(const Challenge& challenge, device::Device& device,
                                           const std::vector<const RhoKernel*>& kernels, int limit,
                                           double lanes) {
  std::map<double, const RhoKernel*> by_time;
  for (const RhoKernel* kernel : kernels) {
    by_time.emplace(
        kernels.size() == 1 ? 0 : DeviceWalker(challenge.curve, *kernel, device, limit, lanes).time_steps(),
        kernel);
  }
  auto walker =
      std::make_unique<DeviceWalker>(challenge.curve, *by_time.begin()->second, device, limit, lanes);
  test_every_lane(*walker, challenge, limit);
  return walker;
}

}  // namespace pairslice::host::rho
