// The staging buffer holds the Schedule, the actions, each block's points, and last a receipt for each
// column.
#include "host/rho/device_walker.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/ir/lasting.hpp"
#include "host/backend/device/rate_estimator.hpp"
#include "host/backend/device/watchdog.hpp"
#include "host/rho/slot_walker.hpp"
#include "host/util/crypto.hpp"
#include "kernels/device/rho_entry.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::rho {
namespace {

using device::Word;
using kernels::device::RhoKernel;
using kernels::rho::Schedule;

constexpr std::size_t kColumnLanes = kernels::device::kLanes;
constexpr std::size_t kMostSlices = 8;  // the inversion is then a sixth of a step

std::size_t parts(std::size_t whole, std::size_t each) { return (whole + each - 1) / each; }

// Lanes fill the columns of every block before a second slice, since the device runs those at once.
struct Grid {
  std::size_t columns, blocks, slices;

  Grid(const RhoKernel& kernel, std::size_t lanes, std::size_t most_blocks)
      : columns(std::min(parts(lanes, kColumnLanes), most_blocks * kernel.image.threads)),
        blocks(parts(columns, kernel.image.threads)),
        slices(parts(lanes, columns * kColumnLanes)) {}
};

std::size_t scratch_per_block(const RhoKernel& kernel, std::size_t slices) {
  return kernel.work_bytes + (count_slots(slices) - count_point_slots(slices)) * kernel.layout.slot_bytes;
}

Grid fit(const RhoKernel& kernel, const device::Capacity& capacity, double lanes) {
  // Offsets into the staging buffer count words in 32 bits.
  const std::size_t room = std::min({capacity.memory / 2, capacity.largest_buffer, std::size_t{8} << 30});
  const std::size_t each = kernel.work_bytes + count_slots(kMostSlices) * kernel.layout.slot_bytes;
  const std::size_t blocks = std::min(capacity.units * capacity.blocks_per_unit, room / each);
  if (blocks == 0) throw BackendError("it is out of memory");
  const auto most = static_cast<double>(blocks * kMostSlices * kernel.layout.lanes);
  return {kernel, static_cast<std::size_t>(std::clamp(std::ceil(lanes), 1.0, most)), blocks};
}

class DeviceWalker final : public SlotWalker {
 public:
  DeviceWalker(const Curve& curve, const RhoKernel& kernel, device::Device& device, int limit, double lanes)
      : SlotWalker(curve, kernel.layout, Basis::kNormal, limit),
        kernel_(kernel),
        module_(device.load(kernel.image)),
        grid_(fit(kernel, module_->capacity(), lanes)),
        block_bytes_(count_point_slots(grid_.slices) * kernel.layout.slot_bytes),
        points_(parts(sizeof(Schedule) +
                          step_program(setting(grid_.slices), grid_.slices).size() * sizeof(Action),
                      kAlignment) *
                kAlignment),
        receipts_(points_ + grid_.blocks * block_bytes_),
        end_(receipts_ + grid_.columns * sizeof(Word)),
        stream_(module_->open_stream(end_, grid_.blocks * scratch_per_block(kernel, grid_.slices))) {
    std::fill_n(stream_->pinned(), end_, std::byte{0});
  }

  ~DeviceWalker() override {
    if (watchdog_.drain(*stream_)) return;
    core::abandon(stream_.release());
    core::abandon(module_.release());
  }

  [[nodiscard]] std::size_t lanes() const override { return grid_.slices * grid_.columns * kColumnLanes; }
  [[nodiscard]] Seconds round_time() const override { return Seconds(0.5); }

  void run(std::uint64_t steps, std::size_t count) override {
    const Grid used(kernel_, count, grid_.blocks);
    write_schedule(used);
    // Receipts start at a fresh random value, so no copy of an earlier round has the right ones.
    Word nonce = 0;
    std::memcpy(&nonce, random_bytes(sizeof nonce).data(), sizeof nonce);
    const std::span receipts(reinterpret_cast<Word*>(stream_->pinned() + receipts_), used.columns);
    std::ranges::fill(receipts, nonce);

    stream_->upload(end_);
    for (std::uint64_t left = steps; left != 0;) left -= launch(used, left);
    stream_->download(points_, end_ - points_);
    watchdog_.wait_for(*stream_);
    if (std::ranges::count(receipts, static_cast<Word>(nonce + steps)) != std::ssize(receipts))
      throw BackendError("it returned a stale or unfinished round");
  }

 private:
  static constexpr std::size_t kAlignment = 256;

  [[nodiscard]] std::byte* points(std::size_t group) const override {
    return stream_->pinned() + points_ + group % grid_.blocks * block_bytes_ +
           count_point_slots(group / grid_.blocks) * kernel_.layout.slot_bytes;
  }

  void write_schedule(const Grid& used) {
    const Program program = step_program(setting(grid_.slices), used.slices);
    const Schedule schedule{.actions = static_cast<Word>(program.size()),
                            .columns = static_cast<Word>(used.columns),
                            .points = static_cast<Word>(count_point_slots(grid_.slices)),
                            .first = static_cast<Word>(points_ / sizeof(Word))};
    std::memcpy(stream_->pinned(), &schedule, sizeof schedule);
    std::ranges::copy(std::as_bytes(std::span(program)), stream_->pinned() + sizeof schedule);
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

std::unique_ptr<Walker> open_device_walker(const Challenge& challenge, device::Device& device, int limit,
                                           double lanes) {
  const auto kernel =
      std::ranges::find(kernels::device::rho_kernels(), challenge.curve.field().degree(), &RhoKernel::degree);
  auto walker = std::make_unique<DeviceWalker>(challenge.curve, *kernel, device, limit, lanes);
  test_every_lane(*walker, challenge, limit);
  return walker;
}

}  // namespace pairslice::host::rho
