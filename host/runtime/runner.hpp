// Launches programs over tables: the step that jobs are made of.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "host/runtime/planner.hpp"
#include "host/util/stop.hpp"
#include "host/util/table.hpp"
#include "host/util/team.hpp"
#include "host/util/thread_pool.hpp"

namespace pairslice::host {

// The most batches of a job that share its devices at once.
inline constexpr unsigned kMostDeviceBatches = 2 * kStreams;

// A batch's part in the devices. It keeps to one stream, where its tables then stay.
struct DeviceUse {
  unsigned stream = 0;
  unsigned batches = 1;  // that fill the devices together
};

class Runner {
 public:
  // Once `stop` is due, launches throw Interrupted. With a `team`, launches come one at a time, and run on
  // that instead of the pool.
  Runner(Planner& planner, ThreadPool& pool, const Stop& stop = {}, Team* team = nullptr)
      : planner_(planner), pool_(pool), stop_(stop), team_(team) {}

  // A runner for one of the job's batches. Without `devices`, it does all that it would if there were none.
  [[nodiscard]] Runner for_batch(std::optional<DeviceUse> devices) const;

  // Runs `program` once for each item of the inputs, which must be equally long. `bound` is for run-time
  // loops. A back end that leaves a row of zeros has failed, unless the program is diagnostic.
  Table run(const core::Program& program, const std::vector<View>& inputs, std::size_t bound = 0);

  // Calls work(0), ..., work(count - 1), for the host's part between launches. Free threads help, and all do
  // while devices wait for the outcome.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work);

  // The items that a launch needs to leave no lane idle.
  [[nodiscard]] std::size_t lanes() const;
  [[nodiscard]] bool has_cpu() const { return planner_.has_cpu(); }
  [[nodiscard]] bool uses_devices() const { return devices_ && planner_.has_devices(); }

  // Whether a lone item of the program spreads over the lanes. If so, cost() gives a launch's nanoseconds.
  [[nodiscard]] bool spreads(const core::Program& program) const {
    return !uses_devices() && planner_.spreads(program);
  }
  [[nodiscard]] double cost(const core::Program& program, std::size_t count) const {
    return planner_.cpu_cost(program, count);
  }

  // Runs pairing.miller_loop. A team splits each loop among its threads, unless there are loops enough for
  // all.
  Table miller(const core::Pairing& pairing, const View& p, const View& q);

  // Cuts `rows` into consecutive segments of the given non-zero sizes, and combines each into one row by a
  // tree of the associative `program`. All segments share each level's launch, so a long one spreads over the
  // lanes.
  Table reduce(const core::Program& program, Table rows, std::vector<std::size_t> sizes);
  // The same for the rows that `order` lists, which may repeat.
  Table reduce(const core::Program& program, Table rows, RowIndices order, std::vector<std::size_t> sizes);

 private:
  // What the batches of a job share.
  struct Queues {
    std::mutex cpu_turn;
    std::mutex mutex;
    std::map<const Backend*, ThreadPool> of_device;  // Their threads only feed a device, and wait for it.
  };

  void launch(const core::Program& program, const core::Slice& whole, const Residence& residence);
  // Returns the nanoseconds that it took, or nothing if a device failed and the share must be done elsewhere.
  std::optional<double> attempt(const core::Program& program, const core::Slice& slice, const Share& share,
                                const Residence& residence);
  // The first `on_cpu` shares are the CPU's. Returns the nanoseconds that those took together.
  double run_beside_devices(const std::vector<Share>& shares, std::size_t on_cpu,
                            const std::function<void(std::size_t)>& work);
  ThreadPool& queue_of(const Backend& backend);

  Planner& planner_;
  ThreadPool& pool_;
  Stop stop_;
  Team* team_;
  std::optional<DeviceUse> devices_ = DeviceUse{};
  std::shared_ptr<Queues> queues_ = std::make_shared<Queues>();
};

}  // namespace pairslice::host
