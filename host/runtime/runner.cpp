#include "host/runtime/runner.hpp"

#include <chrono>
#include <future>
#include <stdexcept>
#include <utility>

#include "host/runtime/miller_split.hpp"
#include "host/util/indices.hpp"
#include "host/util/timing.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

// A row of zeros could pass for the point at infinity, or for a point of small order, and both satisfy any
// equation. The slice is cleared again, so that another back end can take it.
void refuse_rows_of_zeros(const Backend& backend, const core::Program& program, const core::Slice& slice) {
  const core::OutputPort& port = *slice.outputs;
  const core::Row rows(port.words + slice.first * port.stride, slice.count * port.stride);
  for (std::size_t at = 0; at < rows.size() && !program.diagnostic; at += port.stride) {
    if (std::ranges::any_of(rows.subspan(at, port.stride), std::identity())) continue;
    std::ranges::fill(rows, 0);
    const Backend::Description& about = backend.description();
    throw BackendError((about.is_cpu() ? about.name : about.device) + " failed: it left a result unwritten");
  }
}

}  // namespace

Runner Runner::for_batch(std::optional<DeviceUse> devices) const {
  Runner runner = *this;
  runner.devices_ = devices;
  return runner;
}

std::size_t Runner::lanes() const {
  return std::max(planner_.lanes(), devices_ ? planner_.lanes(true) / devices_->batches : 0);
}

Table Runner::run(const core::Program& program, const std::vector<View>& inputs, std::size_t bound) {
  const std::size_t count = inputs.begin()->size;
  std::vector<core::InputPort> ports;
  std::vector<std::size_t> widths;
  for (const View& input : inputs) {
    if (input.size != count) throw std::logic_error("a launch's inputs differ in length");
    ports.push_back(input.port);
    widths.push_back(input.width);
  }
  if (widths != program.input_words) throw std::logic_error("a launch's inputs do not fit its program");

  Table output(program.output_words.at(0), count);
  const core::OutputPort out = output.output();
  if (uses_devices()) output.track_copies();
  if (count != 0)
    launch(program, {ports.data(), &out, 0, count, bound},
           {devices_.value_or(DeviceUse{}).stream, inputs, output.all().copies});
  return output;
}

void Runner::for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  constexpr std::size_t kItemsAtOnce = 128;
  const auto some = [&](std::size_t part) {
    for (std::size_t i = part * kItemsAtOnce; i < std::min(count, (part + 1) * kItemsAtOnce); ++i) work(i);
  };
  using enum ThreadPool::Helpers;
  pool_.share((count + kItemsAtOnce - 1) / kItemsAtOnce, some, uses_devices() ? kAllThreads : kIdleThreads);
}

// A failed share has written nothing, and is launched again among those that remain.
void Runner::launch(const core::Program& program, const core::Slice& whole, const Residence& residence) {
  const std::vector<Share> shares =
      planner_.plan(program, whole.count, whole.bound, residence.outputs != nullptr);
  const auto slice_of = [&](const Share& share) {
    return core::Slice{whole.inputs, whole.outputs, whole.first + share.first, share.count, whole.bound};
  };
  // The devices' shares come last. Each of those takes another stream, so that their copies overlap.
  const auto on_cpu = static_cast<std::size_t>(
      std::ranges::partition_point(shares,
                                   [](const Share& share) { return share.backend->description().is_cpu(); }) -
      shares.begin());
  std::vector<std::optional<double>> times(shares.size());
  const auto work = [&](std::size_t i) {
    const unsigned stream = residence.stream + static_cast<unsigned>(i - std::min(i, on_cpu));
    times[i] =
        attempt(program, slice_of(shares[i]), shares[i], {stream, residence.inputs, residence.outputs});
    if (i >= on_cpu && times[i]) planner_.finished(shares[i], 0);
  };

  double taken = 0;
  if (on_cpu == shares.size()) {
    team_ != nullptr ? team_->run(on_cpu, work) : pool_.share(on_cpu, work);
    for (const std::optional<double>& time : times) taken += time.value_or(0);
  } else {
    taken = run_beside_devices(shares, on_cpu, work) *
            static_cast<double>(std::min<std::size_t>(on_cpu, planner_.threads()));
  }
  if (on_cpu != 0) {
    Share all = shares.front();
    for (const Share& share : std::span(shares).subspan(1, on_cpu - 1)) all.nanoseconds += share.nanoseconds;
    planner_.finished(all, taken);
  }
  for (std::size_t i = on_cpu; i < shares.size(); ++i) {
    if (!times[i]) launch(program, slice_of(shares[i]), residence);
  }
}

std::optional<double> Runner::attempt(const core::Program& program, const core::Slice& slice,
                                      const Share& share, const Residence& residence) {
  stop_.throw_if_due();
  const auto start = std::chrono::steady_clock::now();
  try {
    share.backend->run_resident(program, slice, residence);
    refuse_rows_of_zeros(*share.backend, program, slice);
  } catch (const BackendError& error) {
    if (share.backend->description().is_cpu()) throw;
    planner_.retire(*share.backend, error);
    return std::nullopt;
  }
  return 1e9 * seconds_since(start);
}

// The CPU's threads all work on one launch at a time, in the order of their planning, as the planner assumes.
double Runner::run_beside_devices(const std::vector<Share>& shares, std::size_t on_cpu,
                                  const std::function<void(std::size_t)>& work) {
  double nanoseconds = 0;
  std::vector<std::future<void>> outcomes;
  outcomes.reserve(shares.size() - on_cpu);
  // This thread's comes first, then each device's. A future would let a device's thread free its exception,
  // through a count that ThreadSanitizer cannot see.
  std::vector<std::exception_ptr> failures(1 + shares.size() - on_cpu);
  try {
    for (std::size_t i = on_cpu; i < shares.size(); ++i) {
      std::exception_ptr& failure = failures[1 + i - on_cpu];
      const auto task = std::make_shared<std::packaged_task<void()>>([&work, &failure, i] {
        try {
          work(i);
        } catch (...) {
          failure = std::current_exception();
        }
      });
      std::future<void> outcome = task->get_future();
      queue_of(*shares[i].backend).post([task] { (*task)(); });
      outcomes.push_back(std::move(outcome));
    }
    if (on_cpu != 0) {
      const std::lock_guard turn(queues_->cpu_turn);
      nanoseconds = best_time(1, [&] { pool_.share(on_cpu, work); });
    }
  } catch (...) {
    failures.front() = std::current_exception();
  }
  for (const std::future<void>& outcome : outcomes) outcome.wait();  // They refer to the caller's tables.
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
  return nanoseconds;
}

ThreadPool& Runner::queue_of(const Backend& backend) {
  const std::lock_guard lock(queues_->mutex);
  return queues_->of_device.try_emplace(&backend, kMostDeviceBatches).first->second;
}

Table Runner::miller(const core::Pairing& pairing, const View& p, const View& q) {
  constexpr std::size_t kSlicesToBalance = 8;  // for each thread
  const core::MillerParts& parts = pairing.parts;
  if (team_ == nullptr || team_->size() == 1 || p.size == 0 || parts.steps == 0 ||
      p.size > kSlicesToBalance * team_->size() * planner_.lanes())
    return run(pairing.miller_loop, {p, q});

  const double skip_share = planner_.cpu_launch(parts.skip, parts.steps, p.size) /
                            planner_.cpu_launch(parts.tail, parts.steps, p.size);
  const std::vector<std::size_t> bounds = split_steps(parts.steps, team_->size(), skip_share);
  const std::size_t count = bounds.size() - 1;
  Table factors(pairing.miller_loop.output_words.at(0), p.size * count);
  team_->run(count, [&](std::size_t i) {
    Team nobody(1);
    Runner alone(planner_, pool_, stop_, &nobody);
    const Table part = i == 0 ? alone.run(parts.head, {p, q}, bounds[1])
                              : alone.run(parts.tail, {alone.run(parts.skip, {p, q}, bounds[i]).all()},
                                          bounds[i + 1] - bounds[i]);
    for (std::size_t item = 0; item < p.size; ++item)
      std::ranges::copy(part[item], factors[item * count + i].begin());
  });
  return reduce(pairing.multiply, std::move(factors), std::vector(p.size, count));
}

Table Runner::reduce(const core::Program& program, Table rows, std::vector<std::size_t> sizes) {
  RowIndices order = indices_below(rows.size());
  return reduce(program, std::move(rows), std::move(order), std::move(sizes));
}

// Each level of the tree keeps only the rows that it made, and the last row of each segment of odd length.
Table Runner::reduce(const core::Program& program, Table rows, RowIndices order,
                     std::vector<std::size_t> sizes) {
  Table results(rows.width(), sizes.size());
  auto open = indices_below<std::size_t>(sizes.size());
  while (!open.empty()) {
    RowIndices left;
    RowIndices right;
    for (std::size_t first = 0; const std::size_t segment : open) {
      for (std::size_t i = 0; i + 1 < sizes[segment]; i += 2) {
        left.push_back(order[first + i]);
        right.push_back(order[first + i + 1]);
      }
      first += sizes[segment];
    }
    Table next = run(program, {rows.gather(left), rows.gather(right)});

    RowIndices next_order;
    std::vector<std::size_t> still_open;
    for (RowIndex end = 0, made = 0; const std::size_t segment : open) {
      const std::size_t size = std::exchange(sizes[segment], (sizes[segment] + 1) / 2);
      end += static_cast<RowIndex>(size);
      if (size <= 2) {
        results.assign(segment, size == 1 ? rows.row(order[end - 1]) : next.row(made++));
        continue;
      }
      still_open.push_back(segment);
      for (std::size_t i = 0; i < size / 2; ++i) next_order.push_back(made++);
      if (size % 2 != 0) next_order.push_back(next.append(rows.row(order[end - 1])));
    }
    rows = std::move(next);
    order = std::move(next_order);
    open = std::move(still_open);
  }
  return results;
}

}  // namespace pairslice::host
