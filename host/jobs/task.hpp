// A job with its names resolved: what the scheduler needs to know to batch and run it.
#pragma once

#include <string>
#include <vector>

#include "host/formats/schema.hpp"
#include "host/jobs/scheme.hpp"
#include "host/runner.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host {

struct Task {
  // Throws UsageError. `options` must outlive the task.
  explicit Task(const Job& options);

  // The lanes that a record needs, and those in a full batch for a back end of the given width.
  [[nodiscard]] std::size_t items(const Record& record) const;
  [[nodiscard]] std::size_t batch_items(std::size_t lanes) const;

  // Roughly what an item takes on one of the CPU's threads.
  [[nodiscard]] double item_nanoseconds(const Planner& planner) const;

  // One result for each record.
  [[nodiscard]] std::vector<Result> process(Runner& runner, std::vector<Record> records) const;

  const Job& job;
  const core::Curve& curve;
  const Schema& schema;
  Scheme scheme;
  std::string tag;
  std::vector<std::uint64_t> chain_key;  // affine, for beacons
};

}  // namespace pairslice::host
