// What every kind of BLS signature comes down to: e(signature, G) = Π e(H(message), key) over its
// terms.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "host/algebra/membership.hpp"
#include "host/jobs/common/curve_task.hpp"

namespace pairslice::host {

struct Term {
  RowIndex key;
  RowIndex message;
};

struct Claim {
  std::size_t record;  // in the batch
  RowIndex signature;
  std::vector<Term> terms;
};

struct HashOfBytes {
  std::size_t operator()(const Bytes& bytes) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
};

// Every key and signature named here must be a finite point, and every signature affine. A claim with a point
// outside its subgroup does not hold.
struct Claims {
  const Batch& batch;
  Membership& keys;
  Membership& signatures;
  std::vector<Claim> all;
  std::size_t affine_keys = 0;                                // The rows of keys before this one are affine.
  std::unordered_map<Bytes, RowIndex, HashOfBytes> messages;  // by the bytes that are hashed

  // The same bytes get the same number.
  RowIndex message(Bytes bytes) {
    return messages.try_emplace(std::move(bytes), static_cast<RowIndex>(messages.size())).first->second;
  }
};

// Whether each claim holds. "No" is certain, and so is "yes" under Job::exact.
std::vector<bool> decide(const Claims& claims);
// Gives each claim's record that verdict.
void give_verdicts(const Claims& claims, std::vector<Result>& results);

}  // namespace pairslice::host
