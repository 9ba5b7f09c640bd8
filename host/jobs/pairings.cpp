// `pair` and `check`.
#include "host/jobs/operations.hpp"
#include "host/jobs/validate.hpp"

namespace pairslice::host {

void run_pair(Batch& batch) {
  const Validated valid = validate(batch);
  const Table values =
      batch.pair(valid.g1().gather(rows_of(valid.records, 0)), valid.g2().gather(rows_of(valid.records, 1)));
  for (std::size_t i = 0; i < valid.records.size(); ++i) {
    Result& result = batch.results[valid.records[i].index];
    result.status = Status::kOk;
    result.values.push_back(batch.task.curve.pairing.serialize(values[i]));
  }
}

// A record's pairs spread over the lanes. Their Miller values are multiplied, and share one final
// exponentiation.
void run_check(Batch& batch) {
  const Validated valid = validate(batch);
  RowIndices p;
  RowIndices q;
  std::vector<std::size_t> sizes;
  std::vector<std::size_t> owners;
  for (const Accepted& record : valid.records) {
    const std::size_t first = p.size();
    for (std::size_t i = 0; i < record.fields.size(); i += 2) {
      if (record.fields[i].infinity || record.fields[i + 1].infinity) continue;  // a factor of 1
      p.push_back(record.fields[i].row);
      q.push_back(record.fields[i + 1].row);
    }
    if (p.size() == first) {
      batch.results[record.index].status = Status::kValid;
    } else {
      sizes.push_back(p.size() - first);
      owners.push_back(record.index);
    }
  }

  for (std::size_t i = 0;
       const bool one : batch.are_one(batch.miller_products(valid.g1(), p, valid.g2(), q, sizes)))
    batch.results[owners[i++]].status = one ? Status::kValid : Status::kInvalid;
}

}  // namespace pairslice::host
