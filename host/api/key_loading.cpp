#include "host/api/key_loading.hpp"

#include "host/jobs/table.hpp"

namespace pairslice::host {

KeyLoading::KeyLoading(const Job& job)
    : task_(open_task({.operation = Operation::kDecodeKey,
                       .curve = job.curve,
                       .exact = job.exact,
                       .scheme = job.scheme,
                       .encoding = job.encoding})),
      table_(std::make_shared<KeyTable>(task_->group_of(FieldType::kPublicKey))) {}

// Keys that arrive decoded need no encoding.
bool KeyLoading::write(std::span<Result> batch) {
  const Bytes no_encoding(table_->group().codec().bytes);
  for (const Result& result : batch) table_->store(table_->add(no_encoding), result);
  return true;
}

std::shared_ptr<KeyTable> KeyLoading::finish() {
  table_->number_by_place();
  return table_;
}

Job job_for_keys_of(const KeyTable& table) {
  return {.scheme = &table.group() == &find_curve(std::string(kBlsCurve)).g1 ? "min-pk-nul" : "min-sig-nul"};
}

}  // namespace pairslice::host
