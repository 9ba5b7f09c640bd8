// Keys and signatures from secrets, as `sign`, `keygen` and `sample` make them.
#pragma once

#include "host/jobs/common/curve_task.hpp"

namespace pairslice::host {

// What the scheme hashes for a message under an affine key.
Bytes signed_bytes(const Scheme& scheme, core::ConstRow key, Bytes message);

// Both give affine points, from `count` digits of each secret.
Table public_keys(const Batch& batch, const Table& digits, std::size_t count);
Table sign(const Batch& batch, const Table& keys, std::vector<Bytes> messages, const Table& digits,
           std::size_t count);

}  // namespace pairslice::host
