// What the jobs on pairing curves share: a scheme, and a batch that goes through a sequence of launches.
#pragma once

#include <vector>

#include "host/jobs/common/first_failures.hpp"
#include "host/jobs/common/scheme.hpp"
#include "host/pipeline/task.hpp"

namespace pairslice::host {

inline constexpr FieldSpec kKeyField{.name = "pubkey", .type = FieldType::kPublicKey, .alias = "public_key"};
inline constexpr FieldSpec kMessageField{"message", FieldType::kMessage};
inline constexpr FieldSpec kSignatureField{"signature", FieldType::kSignature};

// Reductions and final exponentiations use few lanes, so batches that have them span several slices.
inline constexpr std::size_t kSlicesWhenReducing = 4;
// The most lanes that a CPU has for a prime field. Batches for devices do not grow in proportion.
inline constexpr std::size_t kWidestLimbs = 8;

class CurveTask;

struct Batch {
  const CurveTask& task;
  Runner& runner;
  std::vector<Record> records;
  std::vector<Result> results;  // Each is malformed until the job says otherwise.
};

class CurveTask : public Task {
 public:
  // Each throws UsageError. The second is for a job whose protocol sets the scheme, and takes no --scheme,
  // --encoding or, unless `takes_tag`, --dst.
  explicit CurveTask(const Setup& setup);
  CurveTask(const Setup& setup, std::string_view scheme_name, bool takes_tag = false);

  [[nodiscard]] std::size_t items(const Record& record) const override;
  [[nodiscard]] std::size_t batch_items(std::size_t lanes) const override;
  [[nodiscard]] const core::Group& group_of(FieldType type) const override;
  [[nodiscard]] const core::Codec& codec(const core::Group& group) const final {
    return group.codecs.at(encoding_);
  }
  [[nodiscard]] std::vector<Result> process(Runner& runner, std::vector<Record> records) const final;
  [[nodiscard]] Settings identity() const override;
  [[nodiscard]] std::vector<Record> first_failures() const final { return failures_.records(); }

  // The fault of a record with a list of keys, if any, that comes just before element `field` of its fields.
  [[nodiscard]] virtual std::optional<Fault> aggregate_fault(const Aggregate& aggregate,
                                                             std::size_t field) const;

  Scheme scheme;
  std::string tag;  // for hashing messages

 protected:
  // Fills in the batch's results, and leaves its records as they were.
  virtual void run(Batch& batch) const = 0;
  // Turns a record that has Record::precompile into one of plain fields.
  virtual void unpack(Record& record) const;

  // Makes `tag` that of proofs of possession. Throws UsageError if the scheme has none.
  void use_proof_tag();
  // What it takes to decode a point of each group, and to run their Miller loop.
  [[nodiscard]] double miller_nanoseconds(const Planner& planner) const;

 private:
  void check_options() const;

  std::size_t encoding_ = 0;  // among each group's codecs
  mutable FirstFailures failures_;
};

}  // namespace pairslice::host
