#include "host/jobs/signature/signer.hpp"

#include <utility>

#include "host/algebra/points.hpp"

namespace pairslice::host {

Bytes signed_bytes(const Scheme& scheme, core::ConstRow key, Bytes message) {
  if (scheme.kind != Scheme::Kind::kAugmented) return message;
  const Bytes prefix = scheme.keys().codec().encode(key);
  message.insert(message.begin(), prefix.begin(), prefix.end());
  return message;
}

Table public_keys(const Batch& batch, const Table& digits, std::size_t count) {
  const core::Group& group = batch.task.scheme.keys();
  return scalar_mul(batch.runner, group, broadcast(group.generator, digits.size()), digits, count);
}

Table sign(const Batch& batch, const Table& keys, std::vector<Bytes> messages, const Table& digits,
           std::size_t count) {
  const Scheme& scheme = batch.task.scheme;
  for (std::size_t i = 0; i < messages.size(); ++i)
    messages[i] = signed_bytes(scheme, keys[i], std::move(messages[i]));
  const Table hashes =
      hash_to_curve(batch.runner, scheme.signatures(), {messages.begin(), messages.end()}, batch.task.tag);
  return scalar_mul(batch.runner, scheme.signatures(), hashes.all(), digits, count);
}

}  // namespace pairslice::host
