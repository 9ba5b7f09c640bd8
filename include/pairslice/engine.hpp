// The batch engine: records in, one result each out, in order.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pairslice/beacon.hpp"
#include "pairslice/errors.hpp"
#include "pairslice/groth16.hpp"
#include "pairslice/kzg.hpp"
#include "pairslice/networks.hpp"
#include "pairslice/records.hpp"

namespace pairslice {

inline constexpr unsigned kMaxThreads = 4096;

struct EngineOptions {
  std::string backend = "auto";
  std::vector<std::string> devices;  // empty: all
  unsigned threads = 0;              // 0: as many as this process's cores and memory allow
  std::string cache_directory;       // for measured rates and compiled kernels; empty: keep none
  // Told when a device fails or cannot be used, and `auto` goes on without it. It runs on any thread, one
  // call at a time.
  std::function<void(const std::string&)> warn = nullptr;
};

// The command's: $PAIRSLICE_CACHE_DIR, or a folder in $XDG_CACHE_HOME or ~/.cache. Empty if none is set.
PAIRSLICE_API std::string default_cache_directory();

struct SampleOptions {
  std::string seed = "0";
  double invalid = 0;  // the fraction of records that must fail
  bool same_key = false;
  bool same_message = false;
  std::string kind = {};   // of kSampleBeaconChain, or the form of kSampleKzg
  std::size_t inputs = 0;  // of kSampleGroth16

  bool operator==(const SampleOptions&) const = default;
};

// Public keys, each decoded and checked once. A bad one keeps its index, and fails the records that use it.
class KeyTable;

struct KeyCounts {
  std::size_t all = 0;
  std::size_t bad = 0;
};

PAIRSLICE_API KeyCounts count_keys(const KeyTable& table);

struct Job {
  Operation operation = Operation::kPair;
  std::string curve;               // may be left empty where a scheme or the operation implies it
  std::optional<std::string> dst;  // the hash's domain separation tag, if not the curve's default
  bool exact = false;              // verify every record alone, without randomness
  SampleOptions sample;
  const std::atomic<bool>* interrupt = nullptr;  // once true, run() throws Interrupted
  // Takes one record at a time, on the CPU, and splits its Miller loops among the threads. Results are the
  // same.
  bool latency = false;

  // Only on curves over prime fields.
  std::string scheme = {};  // as the command names them; empty: the default, without lists of keys
  std::shared_ptr<const KeyTable> keys = nullptr;  // for Aggregate::indices
  std::optional<ForkVersion> fork_version = {};    // kDeposit needs it
  std::optional<Chain> chain = {};                 // kBeacon needs it

  bool numbered = false;   // the records are part of a larger job, and keep their Origin::record
  bool empty_dst = false;  // hash under no tag, which RFC 9380 forbids and some protocols do
  std::optional<Root> validators_root = {};  // for kDeposit on a chain that signs under one; else zeros
  std::string encoding = {};  // of all points, as the command names them; empty: the curve's default
  BeaconOptions beacon = {};  // for kBeaconChain
  Groth16Options groth16 = {};
  KzgOptions kzg = {};

  bool operator==(const Job&) const = default;
};

// next() runs on a thread of the engine's.
class RecordSource {
 public:
  virtual ~RecordSource() = default;
  virtual std::optional<Record> next() = 0;
  // Called from another thread when the job ends: a next() that waits for input must return soon.
  virtual void cancel() {}
};

// write() runs on the thread that called Engine::run, and returns false to end the job early.
class ResultSink {
 public:
  virtual ~ResultSink() = default;
  virtual bool write(std::span<Result> results) = 0;
};

// Calls from several threads overlap, and small ones of equal jobs share batches. Engines share nothing but a
// GPU's driver. In a forked child, an engine starts afresh from its options.
class Engine {
 public:
  PAIRSLICE_API explicit Engine(const EngineOptions& options = {});
  PAIRSLICE_API Engine(Engine&&) noexcept;
  PAIRSLICE_API Engine& operator=(Engine&&) noexcept;
  PAIRSLICE_API ~Engine();

  // Throws what run() would throw about the job's options, before any input or output is touched.
  PAIRSLICE_API void validate(const Job& job) const;

  PAIRSLICE_API void run(const Job& job, RecordSource& source, ResultSink& sink);
  PAIRSLICE_API std::vector<Result> run(const Job& job, std::vector<Record> records);

  // The table for jobs of this one's scheme, from records of one key each. Any engine may use it.
  PAIRSLICE_API std::shared_ptr<KeyTable> load_keys(const Job& job, RecordSource& keys);
  PAIRSLICE_API std::shared_ptr<KeyTable> load_keys(const Job& job, std::vector<Bytes> keys);
  // Appends to a table that other threads may be using, and returns the index of the first new key.
  PAIRSLICE_API std::size_t add_keys(KeyTable& table, std::vector<Bytes> keys);

  // The back ends that the last job to end ran on, the busiest first.
  [[nodiscard]] PAIRSLICE_API std::vector<std::string> backends_used() const;

  // These three are not part of the library's interface.
  class State;
  explicit Engine(std::unique_ptr<State> state);
  [[nodiscard]] State& state() const;

 private:
  mutable std::atomic<State*> state_;
};

}  // namespace pairslice
