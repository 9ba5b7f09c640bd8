// The first few records of a job that failed in a way that other options might mend.
#pragma once

#include <map>
#include <mutex>

#include "pairslice/records.hpp"

namespace pairslice::host {

// Any thread may use it. Batches end in any order, so it goes by the records' numbers.
class FirstFailures {
 public:
  static constexpr std::size_t kMost = 3;

  void note(const std::vector<Record>& records, const std::vector<Result>& results) {
    for (std::size_t i = 0; i < results.size(); ++i) {
      const Result& result = results[i];
      const bool of_length = result.fault && result.fault->reason == Reason::kBadLength && !records[i].fault;
      if (result.status != Status::kInvalid && !of_length) continue;
      const std::lock_guard lock(mutex_);
      if (first_.size() == kMost && first_.rbegin()->first < result.origin.record) return;
      first_.emplace(result.origin.record, records[i]);
      if (first_.size() > kMost) first_.erase(std::prev(first_.end()));
    }
  }

  [[nodiscard]] std::vector<Record> records() const {
    const std::lock_guard lock(mutex_);
    std::vector<Record> all;
    all.reserve(first_.size());
    for (const auto& entry : first_) all.push_back(entry.second);
    return all;
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::uint64_t, Record> first_;
};

}  // namespace pairslice::host
