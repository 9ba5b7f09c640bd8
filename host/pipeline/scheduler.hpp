// Streams a job: reads, parses, computes, formats and writes at once, in bounded memory and in input order.
#pragma once

#include <chrono>
#include <optional>

#include "host/pipeline/ends.hpp"
#include "host/pipeline/history.hpp"
#include "host/pipeline/staging.hpp"
#include "host/util/stop.hpp"
#include "host/util/thread_pool.hpp"

namespace pairslice::host {

// An engine's threads, which all its jobs share.
struct Workers {
  explicit Workers(unsigned threads) : pool(threads) {}

  ThreadPool pool;
  ThreadPool readers{0};  // Each job's may wait for input, and so is not one of the pool's.
};

// How batches are formed, and how many there are at once.
struct Pacing {
  BatchShape shape;
  std::chrono::milliseconds linger{0};  // A batch that is not full leaves after waiting this long.
  std::size_t computing = 1;
  std::size_t in_flight = 1;  // from their start until they are written
  unsigned waiting = 0;       // of those that compute, how many mostly wait for a device
};

// What the scheduler needs to know about the work.
class Workload {
 public:
  // This is asked again as the job goes on. Like staged(), it is called by one thread at a time. Once the
  // input has ended, `left` is the number of items that are in no batch yet.
  [[nodiscard]] virtual Pacing pacing(std::optional<std::size_t> left) const = 0;
  // The job has this many more items.
  virtual void staged(std::size_t /*items*/) {}

  // These two are for any thread. The first gives the lanes that a record needs.
  [[nodiscard]] virtual std::size_t items(const Record& record) const = 0;
  virtual std::vector<Result> process(std::vector<Record> records) = 0;

  // The scheduler sets this when the job ends, so that process() can give up.
  std::atomic<bool> stop = false;

 protected:
  ~Workload() = default;
};

// An exception from the source or from a batch is rethrown after the results of the records before it have
// been written. Once `stop` is due, this throws Interrupted. `history` may be null.
void schedule(Workers& workers, Workload& workload, Source& source, Sink& sink, History* history,
              const Stop& stop);

}  // namespace pairslice::host
