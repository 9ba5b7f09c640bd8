// Walks of a given length from given points, as `rho walk` has them. They ignore distinguished points.
#pragma once

#include <atomic>
#include <map>

#include "host/rho/methods.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host::rho {

// Records and results are those of walk_schema().
class Errands {
 public:
  struct Options {
    unsigned threads = 1;
    const std::atomic<bool>& interrupt;  // once true, run() throws Interrupted
    std::function<void(const std::string&)> warn;
  };

  // Throws BackendError if the roster cannot walk the challenge.
  Errands(const Challenge& challenge, Roster roster, Options options);

  std::vector<Result> run(const std::vector<Record>& records);
  void run(RecordSource& source, ResultSink& sink);
  [[nodiscard]] const std::vector<std::string>& backends_used() const { return used_; }

 private:
  struct Errand {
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

  std::optional<Fault> read(const Record& record, Errand& errand) const;
  std::vector<Worker*> hire(const std::vector<Errand>& errands);
  void share(std::vector<Errand>& errands);
  void walk(Worker& worker, std::span<Errand* const> errands) const;
  void finish(const Errand& errand, const Point& end) const;

  const Challenge& challenge_;
  Roster roster_;
  Options options_;
  std::map<Load, std::vector<Worker>> workers_;
  std::vector<std::string> used_;
};

}  // namespace pairslice::host::rho
