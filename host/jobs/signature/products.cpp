#include "host/jobs/signature/products.hpp"

namespace pairslice::host {

SignatureProducts::SignatureProducts(const Batch& batch, Loops loops)
    : batch_(batch),
      loops_(loops),
      hashes_(batch.task.scheme.signatures().generator.size()),
      signatures_(hashes_.width()),
      keys_(batch.task.scheme.keys().generator.size()) {
  const core::Group& group = batch.task.scheme.keys();
  keys_.append(loops == Loops::kTate ? batch.task.curve.pairing.tate.base() : group.generator);
  group.negate(keys_[0]);
}

RowIndex SignatureProducts::add_hash(const View& hash) { return hashes_.append(hash); }

void SignatureProducts::pair_hash(RowIndex hash, const View& key) {
  factors_.push_back({true, hash, keys_.append(key)});
  ++sizes_.back();
}

void SignatureProducts::pair_signature(const View& signature) {
  factors_.push_back({false, signatures_.append(signature), 0});
  ++sizes_.back();
}

Table SignatureProducts::miller_values() const {
  const Scheme& scheme = batch_.task.scheme;
  Table points = loops_ == Loops::kTate
                     ? hashes_
                     : batch_.runner.run(scheme.signatures().clear_cofactor, {hashes_.all()});
  points.append(signatures_);
  RowIndices point_rows;
  RowIndices key_rows;
  for (const Factor& factor : factors_) {
    point_rows.push_back(factor.point + static_cast<RowIndex>(factor.is_hash ? 0 : hashes_.size()));
    key_rows.push_back(factor.key);
  }
  return scheme.keys_in_g1 ? miller_products(batch_.runner, scheme.curve.pairing, keys_, key_rows, points,
                                             point_rows, sizes_, loops_)
                           : miller_products(batch_.runner, scheme.curve.pairing, points, point_rows, keys_,
                                             key_rows, sizes_);
}

}  // namespace pairslice::host
