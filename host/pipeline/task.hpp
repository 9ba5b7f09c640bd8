// The interface of a job. Readers, writers, the scheduler and the runner know jobs only through this.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "host/io/schema.hpp"
#include "host/pipeline/history.hpp"
#include "host/pipeline/staging.hpp"
#include "host/pipeline/summary.hpp"
#include "host/runtime/runner.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host {

// A job with its options checked and its names resolved. All its functions may be called from any thread.
class Task {
 public:
  struct Setup {
    const Job& job;
    const core::Curve& curve;
    const Schema& schema;
    const Settings& settings;  // those of a front end that Job has no member for
  };

  explicit Task(const Setup& setup) : job(setup.job), curve(setup.curve), schema(setup.schema) {
    schema.reading = Reading(schema, setup.settings);
  }
  virtual ~Task() = default;

  // The lanes that a record needs, and those in a full batch for a back end of the given width.
  [[nodiscard]] virtual std::size_t items(const Record& record) const = 0;
  [[nodiscard]] virtual std::size_t batch_items(std::size_t lanes) const = 0;
  // A batch is also full once its records take this much memory.
  [[nodiscard]] virtual std::size_t batch_bytes() const { return BatchShape().bytes; }
  // Roughly what an item takes on one of the CPU's threads.
  [[nodiscard]] virtual double item_nanoseconds(const Planner& planner) const = 0;

  // The group that holds a field of this type, which must be a point's.
  [[nodiscard]] virtual const core::Group& group_of(FieldType type) const = 0;
  // How the job reads and writes the points of one of its groups.
  [[nodiscard]] virtual const core::Codec& codec(const core::Group& group) const { return group.codec(); }
  // One result for each record.
  [[nodiscard]] virtual std::vector<Result> process(Runner& runner, std::vector<Record> records) const = 0;

  // Each is null for a job that needs none. A history must not outlive its task.
  [[nodiscard]] virtual std::unique_ptr<History> open_history(const History::Owns& /*owns*/) const {
    return nullptr;
  }
  [[nodiscard]] virtual std::unique_ptr<Summary> open_summary() const { return nullptr; }

  // For a hint in the summary: the first few records that failed so far, and other jobs that they may be for.
  struct Alternative {
    Job job;
    std::string hint;  // what they verify under
  };
  [[nodiscard]] virtual std::vector<Record> first_failures() const { return {}; }
  [[nodiscard]] virtual std::vector<Alternative> alternatives(const std::vector<Record>& /*failures*/) const {
    return {};
  }

  // The options that decide its results. Checkpoints store these, so a new option must be empty or absent
  // wherever it has its old behaviour.
  [[nodiscard]] virtual Settings identity() const = 0;

  const Job job;
  const core::Curve& curve;
  Schema schema;  // Only a constructor changes it.
};

// An entry of the table in host/jobs/table.cpp.
struct JobType {
  Operation operation;
  std::string_view command;  // Jobs of one command may replace each other's output.
  // If not null, the job's protocol sets the curve. It may throw UsageError.
  std::string_view (*own_curve)(const Job& job);
  // With `prime`, records have the further forms that only curves over prime fields know.
  Schema (*schema)(bool prime);
  // Throws UsageError.
  std::unique_ptr<Task> (*open)(const Task::Setup& setup);
};

template <class Derived>
std::unique_ptr<Task> open_as(const Task::Setup& setup) {
  return std::make_unique<Derived>(setup);
}

}  // namespace pairslice::host
