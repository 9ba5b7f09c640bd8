// Decodes keys into a new table.
#pragma once

#include "host/api/engine_state.hpp"
#include "host/jobs/common/key_table.hpp"

namespace pairslice::host {

// An engine runs `sequence` on records of one key each, with this as the sink.
class KeyLoading final : public ResultSink {
  std::unique_ptr<const Task> task_;
  std::shared_ptr<KeyTable> table_;

 public:
  // The table is for jobs of this one's scheme.
  explicit KeyLoading(const Job& job);

  bool write(std::span<Result> batch) override;
  std::shared_ptr<KeyTable> finish();

  Sequence sequence{*task_};
};

// A job whose keys lie in the same group as the table's.
Job job_for_keys_of(const KeyTable& table);

}  // namespace pairslice::host
