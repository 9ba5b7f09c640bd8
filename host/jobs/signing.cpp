// `hash`, `sign` and `keygen`.
#include <algorithm>
#include <utility>

#include "host/crypto.hpp"
#include "host/jobs/operations.hpp"
#include "host/jobs/validate.hpp"

namespace pairslice::host {
namespace {

Table public_keys(const Batch& batch, const Table& digits) {
  const core::Curve& curve = batch.task.curve;
  return batch.multiply(curve.g2, broadcast(curve.g2.generator, digits.size()), digits,
                        curve.scalars.secret_digits);
}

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
  const core::Group& group = batch.task.curve.g1;
  const Validated valid = validate(batch);
  const Table points = batch.hash(group, bytes_of(batch, valid.records, 0), batch.task.tag);
  for (std::size_t i = 0; i < valid.records.size(); ++i) {
    Result& result = batch.results[valid.records[i].index];
    result.status = Status::kOk;
    result.values.push_back(group.compress(points[i]));
  }
}

void run_sign(Batch& batch) {
  const core::Curve& curve = batch.task.curve;
  const Validated valid = validate(batch);
  Table digits = digit_table(curve);
  for (const RowIndex row : rows_of(valid.records, 0)) digits.append(valid.digits[row]);
  const Table hashes = batch.hash(curve.g1, bytes_of(batch, valid.records, 1), batch.task.tag);
  const Table signatures = batch.multiply(curve.g1, hashes.all(), digits, curve.scalars.secret_digits);
  const Table keys = public_keys(batch, digits);
  for (std::size_t i = 0; i < valid.records.size(); ++i) {
    const std::size_t index = valid.records[i].index;
    Result& result = batch.results[index];
    result.status = Status::kOk;
    result.values.push_back(curve.g2.compress(keys[i]));
    result.values.push_back(std::move(batch.records[index].fields[1]));
    result.values.push_back(curve.g1.compress(signatures[i]));
  }
}

void run_keygen(Batch& batch) {
  const core::Curve& curve = batch.task.curve;
  Table digits = digit_table(curve);
  for (Result& result : batch.results) result.values.push_back(random_secret(curve.scalars, digits.append()));
  const Table keys = public_keys(batch, digits);
  for (std::size_t i = 0; i < batch.results.size(); ++i) {
    batch.results[i].status = Status::kOk;
    batch.results[i].values.push_back(curve.g2.compress(keys[i]));
  }
}

}  // namespace pairslice::host
