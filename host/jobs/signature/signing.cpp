// `hash`, `sign` and `keygen`.
#include <algorithm>
#include <utility>

#include "host/algebra/points.hpp"
#include "host/jobs/common/validate.hpp"
#include "host/jobs/signature/jobs.hpp"
#include "host/jobs/signature/signer.hpp"
#include "host/util/crypto.hpp"

namespace pairslice::host {
namespace {

constexpr FieldSpec kSecretField{"secret", FieldType::kSecret};

// Uniform in [1, r), by rejection.
Bytes random_secret(const core::Scalars& scalars, core::Row digits) {
  while (true) {
    Bytes secret = random_bytes(scalars.secret_bytes);
    secret[0] &= 0xFF >> (8 * scalars.secret_bytes - scalars.secret_bits);
    if (scalars.recode_secret(secret, digits) == core::SecretStatus::kValid) return secret;
  }
}

class HashTask final : public CurveTask {
 public:
  using CurveTask::CurveTask;

  static Schema describe(bool /*prime*/) {
    return {.inputs = {kMessageField}, .outputs = {{"point", FieldType::kSignature}}};
  }

  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return planner.cpu_nanoseconds(scheme.signatures().map_to_curve);
  }

 private:
  void run(Batch& batch) const override {
    const core::Group& group = scheme.signatures();
    const Validated valid = validate(batch);
    const Table points = hash_to_curve(batch.runner, group, valid.bytes("message"), tag);
    batch.runner.for_each(valid.records.size(), [&](std::size_t i) {
      Result& result = batch.results[valid.records[i].index];
      result.status = Status::kOk;
      result.values.push_back(codec(group).encode(points[i]));
    });
  }
};

// A proof of possession signs the key itself.
template <bool kProof>
class SignTask final : public CurveTask {
 public:
  explicit SignTask(const Setup& setup) : CurveTask(setup) {
    if (kProof) use_proof_tag();
  }

  static Schema describe(bool /*prime*/) {
    if (kProof) return {.inputs = {kSecretField}, .outputs = {kKeyField, kSignatureField}};
    return {.inputs = {kSecretField, kMessageField}, .outputs = {kKeyField, kMessageField, kSignatureField}};
  }

  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return planner.cpu_nanoseconds(curve.g1.scalar_mul, 2 * curve.scalars.secret_digits);
  }

  [[nodiscard]] Settings identity() const override {
    Settings settings = CurveTask::identity();
    if (kProof) settings["--possession"] = "on";
    return settings;
  }

 private:
  void run(Batch& batch) const override {
    const std::size_t count = curve.scalars.secret_digits;
    const Validated valid = validate(batch);
    // Where the secret is not in its place, it may be in the id's.
    for (Result& result : batch.results) {
      if (result.fault && result.fault->field == kSecretField.name) result.origin.id.reset();
    }
    Table digits = digit_table(curve);
    for (const RowIndex row : valid.rows("secret")) digits.append(valid.digits[row]);
    const Table keys = public_keys(batch, digits, count);
    std::vector<Bytes> messages;
    for (const Accepted& record : valid.records) {
      std::vector<Bytes>& values = batch.results[record.index].values;
      values.push_back(codec(scheme.keys()).encode(keys[messages.size()]));
      if (!kProof) values.push_back(std::move(batch.records[record.index].fields[1]));
      messages.push_back(values.back());
    }
    const Table signatures = sign(batch, keys, std::move(messages), digits, count);
    batch.runner.for_each(valid.records.size(), [&](std::size_t i) {
      Result& result = batch.results[valid.records[i].index];
      result.status = Status::kOk;
      result.values.push_back(codec(scheme.signatures()).encode(signatures[i]));
    });
  }
};

class KeygenTask final : public CurveTask {
 public:
  using CurveTask::CurveTask;

  static Schema describe(bool /*prime*/) {
    return {.outputs = {kSecretField, kKeyField}, .values_only = true};
  }

  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return planner.cpu_nanoseconds(scheme.keys().scalar_mul, curve.scalars.secret_digits);
  }

 private:
  void run(Batch& batch) const override {
    Table digits = digit_table(curve);
    for (Result& result : batch.results)
      result.values.push_back(random_secret(curve.scalars, digits.append()));
    const Table keys = public_keys(batch, digits, curve.scalars.secret_digits);
    for (std::size_t i = 0; i < batch.results.size(); ++i) {
      batch.results[i].status = Status::kOk;
      batch.results[i].values.push_back(codec(scheme.keys()).encode(keys[i]));
    }
  }
};

}  // namespace

constinit const JobType kHashJob{Operation::kHash, "hash", nullptr, HashTask::describe, open_as<HashTask>};
constinit const JobType kSignJob{Operation::kSign, "sign", nullptr, SignTask<false>::describe,
                                 open_as<SignTask<false>>};
constinit const JobType kProvePossessionJob{Operation::kProvePossession, "sign", always_bls12_381,
                                            SignTask<true>::describe, open_as<SignTask<true>>};
constinit const JobType kKeygenJob{Operation::kKeygen, "keygen", nullptr, KeygenTask::describe,
                                   open_as<KeygenTask>};

}  // namespace pairslice::host
