// `verify` on the supersingular curves: a signature s on H under key K is valid when e(H, K) e(s, -G) = 1.
#include "host/jobs/signature/verify_supersingular.hpp"

#include <algorithm>

#include "host/algebra/pairings.hpp"
#include "host/algebra/points.hpp"
#include "host/jobs/common/validate.hpp"
#include "host/util/crypto.hpp"
#include "host/util/indices.hpp"

namespace pairslice::host {
namespace {

constexpr std::size_t kWeightBytes = 8;

class EtaVerifier {
 public:
  EtaVerifier(Batch& batch, const Validated& valid)
      : batch_(batch),
        runner_(batch.runner),
        curve_(batch.task.curve),
        valid_(valid),
        count_(valid.records.size()),
        keys_(valid.rows("pubkey")),
        signatures_(valid.rows("signature")),
        hashes_(hash_to_curve(runner_, curve_.g1, valid.bytes("message"), batch.task.tag)),
        minus_g_(curve_.g2.generator) {
    curve_.g2.negate(minus_g_);
  }

  void check_each() {
    Table points = hashes_;
    for (const RowIndex row : signatures_) points.append(valid_.g1()[row]);
    const Table miller = pair_with_keys_then_generator(points);
    const RowIndices records = indices_below(count_);
    decide(records, miller.gather(records), miller.gather(indices_from(count_, 2 * count_)));
  }

  // With random weights w, a group passes if e(Σ w s, -G) Π e(w H, K) = 1. All points have prime order r, and
  // the 2^64 weights differ modulo r, so a group with a bad signature passes with probability at most 2^-64.
  // In a group that fails, e(w H, K) e(w s, -G) = 1 decides each record exactly, since w is not zero modulo
  // r. Its first factor is known by then, so a bad file costs one more Miller loop a record.
  void check_in_groups() {
    const core::Group& group = curve_.g1;
    Table weights = digit_table(curve_);
    const Bytes entropy = random_bytes(count_ * kWeightBytes);
    std::size_t digits = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      digits = curve_.scalars.recode_short(core::ByteView(entropy).subspan(i * kWeightBytes, kWeightBytes),
                                           weights.append());
    }
    std::vector<std::size_t> sizes;
    for (std::size_t first = 0; first < count_; first += kSignatureGroup) {
      sizes.push_back(std::min(kSignatureGroup, count_ - first));
    }

    const Table weighted =
        runner_.run(group.scalar_mul, {valid_.g1().gather(signatures_), weights.all()}, digits);
    Table points = runner_.run(group.scalar_mul, {hashes_.all(), weights.all()}, digits);
    points.append(runner_.reduce(group.add, weighted, sizes));
    const Table miller = pair_with_keys_then_generator(runner_.run(group.normalize, {points.all()}));

    const RowIndices suspects = accept_groups(miller, sizes);
    const Table signatures = runner_.run(group.normalize, {weighted.gather(suspects)});
    const Table second =
        runner_.miller(curve_.pairing, signatures.all(), broadcast(minus_g_, suspects.size()));
    decide(suspects, miller.gather(suspects), second.all());
  }

 private:
  // One launch: a point for each record meets its key, and the points after those meet -G.
  Table pair_with_keys_then_generator(const Table& points) {
    Table partners(minus_g_.size());
    for (const RowIndex row : keys_) partners.append(valid_.g2()[row]);
    while (partners.size() < points.size()) partners.append(minus_g_);
    return runner_.miller(curve_.pairing, points.all(), partners.all());
  }

  // `miller` has a row for each record, then one for each group. Returns the records of the groups that fail.
  RowIndices accept_groups(const Table& miller, const std::vector<std::size_t>& sizes) {
    Table factors(miller.width());
    std::vector<std::size_t> lengths;
    for (std::size_t group = 0; group < sizes.size(); ++group) {
      for (std::size_t i = 0; i < sizes[group]; ++i) factors.append(miller[group * kSignatureGroup + i]);
      factors.append(miller[count_ + group]);
      lengths.push_back(sizes[group] + 1);
    }
    const Table products = runner_.reduce(curve_.pairing.multiply, std::move(factors), lengths);
    const std::vector<bool> passed = are_one(runner_, curve_.pairing, products);

    RowIndices suspects;
    for (RowIndex record = 0; record < count_; ++record) {
      if (passed[record / kSignatureGroup]) {
        result(record).status = Status::kValid;
      } else {
        suspects.push_back(record);
      }
    }
    return suspects;
  }

  // Decides each of `records` from its two Miller values.
  void decide(const RowIndices& records, const View& first, const View& second) {
    const Table products = runner_.run(curve_.pairing.multiply, {first, second});
    const std::vector<bool> passed = are_one(runner_, curve_.pairing, products);
    for (std::size_t i = 0; i < records.size(); ++i) {
      result(records[i]).status = passed[i] ? Status::kValid : Status::kInvalid;
    }
  }

  Result& result(std::size_t record) { return batch_.results[valid_.records[record].index]; }

  Batch& batch_;
  Runner& runner_;
  const core::Curve& curve_;
  const Validated& valid_;
  std::size_t count_;
  RowIndices keys_;
  RowIndices signatures_;
  Table hashes_;
  std::vector<std::uint64_t> minus_g_;
};

}  // namespace

void verify_supersingular(Batch& batch) {
  Validated valid = validate(batch);
  std::erase_if(valid.records, [&](const Accepted& record) {
    if (record.fields.back().infinity) batch.results[record.index].status = Status::kInvalid;
    return record.fields.back().infinity;
  });
  EtaVerifier verifier(batch, valid);
  if (batch.task.job.exact || valid.records.size() <= 1) {
    verifier.check_each();
  } else {
    verifier.check_in_groups();
  }
}

}  // namespace pairslice::host
