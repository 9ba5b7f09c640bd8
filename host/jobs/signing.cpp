// `hash`, `sign` and `keygen`.
#include <algorithm>
#include <utility>

#include "host/crypto.hpp"
#include "host/jobs/operations.hpp"
#include "host/jobs/validate.hpp"

namespace pairslice::host {
namespace {

// Uniform in [1, r), by rejection.
Bytes random_secret(const core::Scalars& scalars, core::Row digits) {
  while (true) {
    Bytes secret = random_bytes(scalars.secret_bytes);
    secret[0] &= 0xFF >> (8 * scalars.secret_bytes - scalars.secret_bits);
    if (scalars.recode_secret(secret, digits) == core::SecretStatus::kValid) return secret;
  }
}

}  // namespace

void run_hash(Batch& batch) {
  const core::Group& group = batch.task.scheme.signatures();
  const Validated valid = validate(batch);
  const Table points = batch.hash(group, bytes_of(batch, valid.records, 0), batch.task.tag);
  for (std::size_t i = 0; i < valid.records.size(); ++i) {
    Result& result = batch.results[valid.records[i].index];
    result.status = Status::kOk;
    result.values.push_back(group.compress(points[i]));
  }
}

// A proof of possession signs the key itself.
void run_sign(Batch& batch) {
  const Scheme& scheme = batch.task.scheme;
  const bool proof = batch.task.job.operation == Operation::kProvePossession;
  const std::size_t count = scheme.curve.scalars.secret_digits;
  const Validated valid = validate(batch);
  Table digits = digit_table(scheme.curve);
  for (const RowIndex row : rows_of(valid.records, 0)) digits.append(valid.digits[row]);
  const Table keys = batch.public_keys(digits, count);
  std::vector<Bytes> messages;
  for (const Accepted& record : valid.records) {
    std::vector<Bytes>& values = batch.results[record.index].values;
    values.push_back(scheme.keys().compress(keys[messages.size()]));
    if (!proof) values.push_back(std::move(batch.records[record.index].fields[1]));
    messages.push_back(values.back());
  }
  const Table signatures = batch.sign(keys, std::move(messages), digits, count);
  for (std::size_t i = 0; i < valid.records.size(); ++i) {
    Result& result = batch.results[valid.records[i].index];
    result.status = Status::kOk;
    result.values.push_back(scheme.signatures().compress(signatures[i]));
  }
}

void run_keygen(Batch& batch) {
  const core::Curve& curve = batch.task.curve;
  Table digits = digit_table(curve);
  for (Result& result : batch.results) result.values.push_back(random_secret(curve.scalars, digits.append()));
  const Table keys = batch.public_keys(digits, curve.scalars.secret_digits);
  for (std::size_t i = 0; i < batch.results.size(); ++i) {
    batch.results[i].status = Status::kOk;
    batch.results[i].values.push_back(batch.task.scheme.keys().compress(keys[i]));
  }
}

}  // namespace pairslice::host
