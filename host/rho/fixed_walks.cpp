#include "host/rho/fixed_walks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "host/pipeline/scheduler.hpp"
#include "host/util/number.hpp"

namespace pairslice::host::rho {
namespace {

// work(0) runs on this thread. All have ended before anything is thrown.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> others;
  for (std::size_t index = 1; index < count; ++index)
    others.push_back(std::async(std::launch::async, work, index));
  work(0);
  for (std::future<void>& other : others) other.get();
}

// A batch takes all the walkers, and may run for long. So none starts before the last has been written.
class WalkWorkload final : public Workload {
 public:
  explicit WalkWorkload(FixedWalks& walks) : walks_(walks) {}

  [[nodiscard]] Pacing pacing(std::optional<std::size_t> /*left*/) const override {
    return {{.items = 32768, .bytes = std::size_t{48} << 20}, std::chrono::milliseconds(250)};
  }
  [[nodiscard]] std::size_t items(const Record& /*record*/) const override { return 1; }
  std::vector<Result> process(std::vector<Record> records) override { return walks_.run(records); }

 private:
  FixedWalks& walks_;
};

}  // namespace

const Schema& walk_schema() {
  static const Schema walk{.inputs = {{"start.x", FieldType::kHexNumber},
                                      {"start.y", FieldType::kHexNumber},
                                      {"steps", FieldType::kNumber, kNumberBytes}},
                           .outputs = {{"end", FieldType::kCoordinates}, {"end_weight", FieldType::kNumber}}};
  return walk;
}

FixedWalks::FixedWalks(const Challenge& challenge, Roster roster, Options options)
    : challenge_(challenge), roster_(std::move(roster)), options_(std::move(options)) {
  choose_methods(challenge, roster_, Load::kUsual);
}

std::optional<Fault> FixedWalks::read(const Record& record, Walk& one) const {
  const int degree = challenge_.curve.field().degree();
  const std::array axes{&one.point.x, &one.point.y};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (record.fields.size() == i) return record.fault;
    const std::optional<Element> value = Element::from_big_endian(record.fields[i], degree);
    if (!value) return walk_schema().fault(i, Reason::kBadEncoding, fmt::format("more than {} bits", degree));
    *axes.at(i) = *value;
  }
  if (!challenge_.curve.contains(one.point)) return Fault{Reason::kNotOnCurve, "start"};
  if (!challenge_.in_subgroup(one.point)) return Fault{Reason::kNotInSubgroup, "start"};
  if (!record.fault) one.steps = from_big_endian(record.fields.at(2));
  return record.fault;
}

std::vector<Result> FixedWalks::run(const std::vector<Record>& records) {
  std::vector<Result> results(records.size());
  std::vector<Walk> walks(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    walks[i].result = &results[i];
    results[i].origin = records[i].origin;
    results[i].fault = read(records[i], walks[i]);
  }
  std::ranges::stable_sort(walks, std::greater(), &Walk::steps);
  const auto is_done = [](const Walk& one) { return one.result->fault || !one.result->failed(); };
  for (std::erase_if(walks, is_done); !walks.empty(); std::erase_if(walks, is_done)) share(walks);
  return results;
}

void FixedWalks::run(Source& source, Sink& sink) {
  Workers workers(options_.threads);
  WalkWorkload workload(*this);
  schedule(workers, workload, source, sink, nullptr, &options_.interrupt);
}

// Chooses the workers. If there are devices, only they work, since the CPU beside them would only be waited
// for.
std::vector<FixedWalks::Worker*> FixedWalks::hire(const std::vector<Walk>& walks) {
  double steps = 0;
  for (const Walk& one : walks) steps += static_cast<double>(one.steps);
  // Lanes count for as long as they are busy.
  const Load load = load_of(steps / (static_cast<double>(walks.front().steps) + 1), steps);
  std::vector<Worker>& workers = workers_[load];
  if (workers.empty()) {
    for (const Method& method : choose_methods(challenge_, roster_, load)) {
      for (unsigned i = method.about.is_cpu() ? options_.threads : 1; i > 0; --i) workers.push_back({method});
    }
  }
  std::vector<Worker*> hired;
  for (Worker& worker : workers) {
    if (worker.failure.empty()) hired.push_back(&worker);
  }
  const auto on_cpu = [](const Worker* worker) { return worker->method.about.is_cpu(); };
  if (!std::ranges::all_of(hired, on_cpu)) std::erase_if(hired, on_cpu);
  hired.resize(std::min(hired.size(), walks.size()));
  return hired;
}

// The walks come longest first. Those of a device that fails stay undone.
void FixedWalks::share(std::vector<Walk>& walks) {
  const std::vector<Worker*> hired = hire(walks);
  if (hired.empty()) throw BackendError("every device has failed");
  in_parallel(hired.size(), [&](std::size_t index) {
    std::vector<Walk*> own;
    for (std::size_t i = index; i < walks.size(); i += hired.size()) own.push_back(&walks[i]);
    try {
      walk(*hired[index], own);
    } catch (const BackendError& error) {
      hired[index]->failure = describe_failure(hired[index]->method, error);
    }
  });
  for (const Worker* worker : hired) {
    const Backend::Description& about = worker->method.about;
    if (worker->failure.empty()) {
      if (std::ranges::count(used_, about.name) == 0) used_.push_back(about.name);
    } else if (roster_.falls_back && !about.is_cpu()) {
      options_.warn(worker->failure + "; going on without it");
    } else {
      throw BackendError(worker->failure);
    }
  }
}

// The lanes that are still busy are always the first, so slices drop out as the walks end.
void FixedWalks::walk(Worker& worker, std::span<Walk* const> walks) const {
  if (worker.asked < walks.size()) {
    worker.walker.reset();
    worker.walker = worker.method.open(0, static_cast<double>(worker.asked = walks.size()));
  }
  Walker& walker = *worker.walker;
  while (!walks.empty()) {
    std::size_t busy = std::min(walks.size(), walker.lanes());
    const std::span own = walks.first(busy);
    walks = walks.subspan(busy);
    for (std::size_t lane = 0; lane < busy; ++lane) walker.put(lane, own[lane]->point);
    Rounds rounds(walker);
    for (std::uint64_t done = 0; busy != 0;) {
      if (options_.interrupt) throw Interrupted();
      const Walk& shortest = *own[busy - 1];
      if (shortest.steps == done) {
        give_result(shortest, checked_point(walker, --busy, challenge_.curve));
      } else {
        done += rounds.run(shortest.steps - done, busy);
      }
    }
  }
}

void FixedWalks::give_result(const Walk& one, const Point& end) const {
  Bytes both = end.x.big_endian();
  std::ranges::copy(end.y.big_endian(), std::back_inserter(both));
  one.result->status = Status::kOk;
  one.result->values = {std::move(both), big_endian(challenge_.curve.field().weight(end.x))};
}

}  // namespace pairslice::host::rho
