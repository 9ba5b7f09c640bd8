// Walks of a given length from given points, as `rho walk` has them. They ignore distinguished points.
#pragma once

#include <atomic>
#include <map>

#include "host/io/schema.hpp"
#include "host/pipeline/ends.hpp"
#include "host/rho/methods.hpp"

namespace pairslice::host::rho {

// The fields of their records and results.
const Schema& walk_schema();

class FixedWalks {
 public:
  struct Options {
    unsigned threads = 1;
    const std::atomic<bool>& interrupt;  // once true, run() throws Interrupted
    std::function<void(const std::string&)> warn;
  };

  // Throws BackendError if the roster cannot walk the challenge.
  FixedWalks(const Challenge& challenge, Roster roster, Options options);

  std::vector<Result> run(const std::vector<Record>& records);
  void run(Source& source, Sink& sink);
  [[nodiscard]] const std::vector<std::string>& backends_used() const { return used_; }

 private:
  struct Walk {
    Point point;
    std::uint64_t steps = 0;
    Result* result = nullptr;
  };
  // A thread or a device. Its walker is kept for the next batch.
  struct Worker {
    Method method;
    std::unique_ptr<Walker> walker;
    std::size_t asked = 0;  // lanes
    std::string failure;
  };

  std::optional<Fault> read(const Record& record, Walk& one) const;
  std::vector<Worker*> hire(const std::vector<Walk>& walks);
  void share(std::vector<Walk>& walks);
  void walk(Worker& worker, std::span<Walk* const> walks) const;
  void give_result(const Walk& one, const Point& end) const;

  const Challenge& challenge_;
  Roster roster_;
  Options options_;
  std::map<Load, std::vector<Worker>> workers_;
  std::vector<std::string> used_;
};

}  // namespace pairslice::host::rho
