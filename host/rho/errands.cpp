#include "host/rho/errands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "host/at_exit.hpp"
#include "host/formats/number.hpp"
#include "host/formats/schema.hpp"
#include "host/staging.hpp"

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

}  // namespace

Errands::Errands(const Challenge& challenge, Roster roster, Options options)
    : challenge_(challenge), roster_(std::move(roster)), options_(std::move(options)) {
  choose_methods(challenge, roster_, Load::kUsual);
}

std::optional<Fault> Errands::read(const Record& record, Errand& errand) const {
  const int degree = challenge_.curve.field().degree();
  const std::array axes{&errand.point.x, &errand.point.y};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (record.fields.size() == i) return record.fault;
    const std::optional<Element> value = Element::from_big_endian(record.fields[i], degree);
    if (!value) return walk_schema().fault(i, Reason::kBadEncoding, fmt::format("more than {} bits", degree));
    *axes.at(i) = *value;
  }
  if (!challenge_.curve.contains(errand.point)) return Fault{Reason::kNotOnCurve, std::string(kStartField)};
  if (!challenge_.in_subgroup(errand.point)) return Fault{Reason::kNotInSubgroup, std::string(kStartField)};
  if (!record.fault) errand.steps = from_big_endian(record.fields.at(2));
  return record.fault;
}

std::vector<Result> Errands::run(const std::vector<Record>& records) {
  std::vector<Result> results(records.size());
  std::vector<Errand> errands(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    errands[i].result = &results[i];
    results[i].origin = records[i].origin;
    results[i].fault = read(records[i], errands[i]);
  }
  std::ranges::stable_sort(errands, std::greater(), &Errand::steps);
  const auto is_done = [](const Errand& errand) { return errand.result->fault || !errand.result->failed(); };
  for (std::erase_if(errands, is_done); !errands.empty(); std::erase_if(errands, is_done)) share(errands);
  return results;
}

void Errands::run(RecordSource& source, ResultSink& sink) {
  Staging staging({.items = 32768, .bytes = std::size_t{48} << 20}, std::chrono::milliseconds(250));
  const auto close = [&] {
    source.cancel();
    staging.close();
  };
  std::future<void> reader = std::async(std::launch::async, [&] {
    const AtExit closer(close);
    while (std::optional<Record> record = source.next()) {
      if (!staging.push(std::move(*record), 1)) break;
    }
  });
  const AtExit closer(close);
  for (std::vector<Record> batch = staging.take(); !batch.empty(); batch = staging.take()) {
    std::vector<Result> results = run(batch);
    if (!sink.write(results)) return;
  }
  reader.get();
}

// The devices if there are any, since beside them the CPU would only be waited for.
std::vector<Errands::Worker*> Errands::hire(const std::vector<Errand>& errands) {
  double steps = 0;
  for (const Errand& errand : errands) steps += static_cast<double>(errand.steps);
  // Lanes count for as long as they are busy.
  const Load load = load_of(steps / (static_cast<double>(errands.front().steps) + 1), steps);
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
  hired.resize(std::min(hired.size(), errands.size()));
  return hired;
}

// The errands come longest first. Those of a device that fails stay undone.
void Errands::share(std::vector<Errand>& errands) {
  const std::vector<Worker*> hired = hire(errands);
  if (hired.empty()) throw BackendError("every device has failed");
  in_parallel(hired.size(), [&](std::size_t index) {
    std::vector<Errand*> own;
    for (std::size_t i = index; i < errands.size(); i += hired.size()) own.push_back(&errands[i]);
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
void Errands::walk(Worker& worker, std::span<Errand* const> errands) const {
  if (worker.asked < errands.size()) {
    worker.walker.reset();
    worker.walker = worker.method.open(0, static_cast<double>(worker.asked = errands.size()));
  }
  Walker& walker = *worker.walker;
  while (!errands.empty()) {
    std::size_t busy = std::min(errands.size(), walker.lanes());
    const std::span own = errands.first(busy);
    errands = errands.subspan(busy);
    for (std::size_t lane = 0; lane < busy; ++lane) walker.put(lane, own[lane]->point);
    Rounds rounds(walker);
    for (std::uint64_t done = 0; busy != 0;) {
      if (options_.interrupt) throw Interrupted();
      const Errand& shortest = *own[busy - 1];
      if (shortest.steps == done) {
        finish(shortest, checked_point(walker, --busy, challenge_.curve));
      } else {
        done += rounds.run(shortest.steps - done, busy);
      }
    }
  }
}

void Errands::finish(const Errand& errand, const Point& end) const {
  Bytes both = end.x.big_endian();
  std::ranges::copy(end.y.big_endian(), std::back_inserter(both));
  errand.result->status = Status::kOk;
  errand.result->values = {std::move(both), big_endian(challenge_.curve.field().weight(end.x))};
}

}  // namespace pairslice::host::rho
