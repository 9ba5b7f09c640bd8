// The two ends of the pipeline. Each splits its work into a short serial part and a part for any thread.
#pragma once

#include <functional>
#include <vector>

#include "pairslice/engine.hpp"

namespace pairslice::host {

// Takes a job's records in their order, each with its number. Both calls wait for room, and throw Interrupted
// once the job has ended.
class Feed {
 public:
  using Parse = std::function<std::vector<Record>()>;

  virtual void push(Record record) = 0;
  // `parse` holds about `bytes` of text. These start in their order, and one may wait for an earlier one.
  virtual void push(Parse parse, std::size_t bytes) = 0;

 protected:
  ~Feed() = default;
};

class Source {
 public:
  virtual ~Source() = default;
  // Pushes all its records, on the engine's reading thread.
  virtual void read(Feed& feed) = 0;
  // Called from another thread when the job ends: a read() that waits for input must return soon.
  virtual void cancel() {}
};

class Sink {
 public:
  // Runs on the thread that runs the job, in the order of the batches. Returns false to end the job early.
  using Write = std::function<bool()>;

  virtual ~Sink() = default;
  // Runs on any thread, beside other calls.
  virtual Write format(std::vector<Result> results) = 0;
};

// The public interface as that end.
class SerialSink final : public Sink {
 public:
  explicit SerialSink(ResultSink& sink) : sink_(sink) {}

  Write format(std::vector<Result> results) override {
    return [this, batch = std::move(results)]() mutable { return sink_.write(batch); };
  }

 private:
  ResultSink& sink_;
};

}  // namespace pairslice::host
