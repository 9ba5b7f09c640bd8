// The jobs that `bench` times, and their records.
#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "host/jobs/table.hpp"
#include "tools/cli/process.hpp"

namespace pairslice::cli::bench {

struct Workload {
  const char* name;
  Operation operation;
  Operation sample;
  bool exact;
  std::size_t records;  // that fill 32 lanes
  SampleOptions shape = {};
  const char* scheme = "";
};

inline const std::array<Workload, 5> kWorkloads{{
    {"pair", Operation::kPair, Operation::kSamplePair, false, 32},
    {"check", Operation::kCheck, Operation::kSampleCheck, false, 16},
    {"verify", Operation::kVerify, Operation::kSampleVerify, false, 31},
    {"verify-exact", Operation::kVerify, Operation::kSampleVerify, true, 32},
    {"hash", Operation::kHash, Operation::kSampleVerify, false, 32},
}};
// Over prime fields, where records are grouped. The last has the shape of drand's quicknet, and is for
// BLS12-381.
inline const std::array<Workload, 3> kGroupedWorkloads{{
    {"one-key", Operation::kVerify, Operation::kSampleVerify, false, 32, {.same_key = true}},
    {"one-message", Operation::kVerify, Operation::kSampleVerify, false, 32, {.same_message = true}},
    {"quicknet", Operation::kVerify, Operation::kSampleVerify, false, 32, {.same_key = true}, "min-sig-nul"},
}};
inline const Workload& kPair = kWorkloads[0];

class Samples {
 public:
  // Only verification over prime fields gains from records that repeat. Elsewhere a few cost as much as
  // distinct ones.
  std::vector<Record> records(const std::string& curve, const Workload& workload, std::size_t count) {
    const bool grouped = host::is_prime_curve(curve) && workload.operation == Operation::kVerify;
    const std::size_t distinct = grouped ? std::min(count, kLargestBatch) : kDistinctRecords;
    std::vector<Result>& samples = made_[{curve, workload.name}];
    if (samples.size() < distinct) {
      const Job job{.operation = workload.sample,
                    .curve = curve,
                    .sample = workload.shape,
                    .interrupt = &interrupted(),
                    .scheme = workload.scheme};
      samples = Engine({.devices = {"cpu"}}).run(job, std::vector<Record>(distinct));
    }
    std::vector<Record> all(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::vector<Bytes>& values = samples[i % samples.size()].values;
      all[i].fields = values;
      if (workload.operation == Operation::kPair) all[i].fields.pop_back();
      if (workload.operation == Operation::kHash) all[i].fields = {values[1]};
    }
    return all;
  }

 private:
  static constexpr std::size_t kDistinctRecords = 16;
  static constexpr std::size_t kLargestBatch = 1 << 16;  // repeats further apart than this are not grouped

  std::map<std::pair<std::string, std::string>, std::vector<Result>> made_;  // by curve and workload
};

}  // namespace pairslice::cli::bench
