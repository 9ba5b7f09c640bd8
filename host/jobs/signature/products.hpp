// Products of pairings between hashes and keys, and between signatures and the generator.
#pragma once

#include <vector>

#include "host/algebra/pairings.hpp"
#include "host/jobs/common/curve_task.hpp"

namespace pairslice::host {

// Collects several products, and computes their Miller values together.
class SignatureProducts {
 public:
  // Loops::kTate is for keys in G1.
  explicit SignatureProducts(const Batch& batch, Loops loops = Loops::kAte);

  // Starts the next product, which must get at least one factor.
  void open() { sizes_.push_back(0); }
  // A hash as Group::map_to_curve leaves it, or a sum of multiples of such. Returns its number here.
  // Each of these views is of one row.
  RowIndex add_hash(const View& hash);
  // The factors e(hash, key) and e(signature, -G).
  void pair_hash(RowIndex hash, const View& key);
  void pair_signature(const View& signature);

  [[nodiscard]] Table miller_values() const;

 private:
  struct Factor {
    bool is_hash;
    RowIndex point;
    RowIndex key;
  };

  const Batch& batch_;
  Loops loops_;
  Table hashes_;
  Table signatures_;
  Table keys_;  // The first is the one that signatures are paired with.
  std::vector<Factor> factors_;
  std::vector<std::size_t> sizes_;
};

}  // namespace pairslice::host
