#include "host/runner.hpp"

#include <chrono>
#include <future>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "host/miller_split.hpp"
#include "host/timing.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {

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
  if (count != 0) launch(program, {ports.data(), &out, 0, count, bound});
  return output;
}

// A failed share has written nothing, and is launched again among those that remain.
void Runner::launch(const core::Program& program, const core::Slice& whole) {
  const std::vector<Share> shares = planner_.plan(program, whole.count, whole.bound);
  const auto slice_of = [&](const Share& share) {
    return core::Slice{whole.inputs, whole.outputs, whole.first + share.first, share.count, whole.bound};
  };
  std::vector<std::uint8_t> done(shares.size());
  const auto work = [&](std::size_t i) { done[i] = attempt(program, slice_of(shares[i]), shares[i]); };
  if (team_ != nullptr) {
    team_->run(shares.size(), work);
  } else if (planner_.devices().empty()) {
    pool_.share(shares.size(), work);
  } else {
    run_queued(shares, work);
  }
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (done[i] == 0) launch(program, slice_of(shares[i]));
  }
}

bool Runner::attempt(const core::Program& program, const core::Slice& slice, const Share& share) {
  if (stop_) throw Interrupted();
  const auto start = std::chrono::steady_clock::now();
  try {
    share.backend->run(program, slice);
  } catch (const BackendError& error) {
    if (share.backend->description().is_cpu()) throw;
    planner_.retire(*share.backend, error);
    return false;
  }
  planner_.finished(share, 1e9 * seconds_since(start));
  return true;
}

// Each device, the CPU too, takes the shares of all launches in the order of their planning, as the planner
// assumes.
void Runner::run_queued(const std::vector<Share>& shares, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> outcomes;
  outcomes.reserve(shares.size());
  std::exception_ptr refused;
  try {
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const auto task = std::make_shared<std::packaged_task<void()>>([&work, i] { work(i); });
      std::future<void> outcome = task->get_future();
      queue_of(*shares[i].backend).queue([task] { (*task)(); });
      outcomes.push_back(std::move(outcome));
    }
  } catch (...) {
    refused = std::current_exception();
  }
  for (const std::future<void>& outcome : outcomes) outcome.wait();  // they refer to the caller's tables
  if (refused) std::rethrow_exception(refused);
  for (std::future<void>& outcome : outcomes) outcome.get();
}

ThreadPool& Runner::queue_of(const Backend& backend) {
  const Backend::Description& about = backend.description();
  const std::lock_guard lock(mutex_);
  return queues_.try_emplace(about.device, about.is_cpu() ? threads_ : kStreams).first->second;
}

Table Runner::miller(const core::Pairing& pairing, const View& p, const View& q) {
  constexpr std::size_t kSlicesToBalance = 8;  // for each thread
  const core::MillerParts& parts = pairing.parts;
  if (team_ == nullptr || team_->size() == 1 || p.size == 0 || parts.steps == 0 ||
      p.size > kSlicesToBalance * team_->size() * planner_.lanes())
    return run(pairing.miller, {p, q});

  const double skip_share = planner_.cpu_launch(parts.skip, parts.steps, p.size) /
                            planner_.cpu_launch(parts.tail, parts.steps, p.size);
  const std::vector<std::size_t> bounds = split_steps(parts.steps, team_->size(), skip_share);
  const std::size_t count = bounds.size() - 1;
  Table factors(pairing.miller.output_words.at(0), p.size * count);
  team_->run(count, [&](std::size_t i) {
    Team nobody(1);
    Runner alone(planner_, pool_, stop_, 1, &nobody);
    const Table part = i == 0 ? alone.run(parts.head, {p, q}, bounds[1])
                              : alone.run(parts.tail, {alone.run(parts.skip, {p, q}, bounds[i]).all()},
                                          bounds[i + 1] - bounds[i]);
    for (std::size_t item = 0; item < p.size; ++item)
      std::ranges::copy(part[item], factors[item * count + i].begin());
  });
  return reduce(pairing.multiply, std::move(factors), std::vector(p.size, count));
}

Table Runner::reduce(const core::Program& program, Table rows, std::vector<std::size_t> sizes) {
  RowIndices order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  return reduce(program, std::move(rows), std::move(order), std::move(sizes));
}

// A level keeps only what it made, and each segment's odd row out.
Table Runner::reduce(const core::Program& program, Table rows, RowIndices order,
                     std::vector<std::size_t> sizes) {
  Table results(rows.width(), sizes.size());
  std::vector<std::size_t> open(sizes.size());
  std::iota(open.begin(), open.end(), 0);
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
        std::ranges::copy(size == 1 ? rows[order[end - 1]] : next[made++], results[segment].begin());
        continue;
      }
      still_open.push_back(segment);
      for (std::size_t i = 0; i < size / 2; ++i) next_order.push_back(made++);
      if (size % 2 != 0) next_order.push_back(next.append(rows[order[end - 1]]));
    }
    rows = std::move(next);
    order = std::move(next_order);
    open = std::move(still_open);
  }
  return results;
}

}  // namespace pairslice::host
