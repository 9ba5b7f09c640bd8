// Ethereum's KZG proofs: the records of Operation::kKzg, and the setup that they are checked against.
#pragma once

#include <atomic>
#include <memory>

#include "pairslice/records.hpp"

namespace pairslice {

enum class KzgForm : std::uint8_t {
  kPoint,   // a commitment, z, y and a proof
  kBlob,    // a blob, its commitment and its proof
  kBundle,  // any number of those
  kCell,    // a commitment, a cell's index, the cell and its proof
  kCells,   // any number of those
};

// Each member holds its values one after another. Those that the form lacks stay empty.
struct KzgRecord {
  KzgForm form = KzgForm::kPoint;
  bool cell_proofs = false;  // Each blob has the proofs of its 128 cells, instead of its own.
  Bytes blobs = {};
  Bytes commitments = {};
  Bytes cell_indices = {};  // a byte each
  Bytes z = {}, y = {};
  Bytes cells = {};
  Bytes proofs = {};
  Bytes versioned_hashes = {};  // none, or one for each commitment
  Bytes index = {};             // text that the result repeats
};

PAIRSLICE_API Record to_record(KzgRecord record);

// Any number of engines may use one at once.
class KzgSetup;

// Reads and checks the file of --setup. Throws IoError; and Interrupted, once `interrupt` is true.
PAIRSLICE_API std::shared_ptr<const KzgSetup> load_kzg_setup(const std::string& path,
                                                             bool for_recompute = false,
                                                             const std::atomic<bool>* interrupt = nullptr);

struct KzgOptions {
  std::shared_ptr<const KzgSetup> setup = nullptr;  // null: mainnet's
  bool recompute = false;                           // compare blobs with their commitments, without proofs

  bool operator==(const KzgOptions&) const = default;
};

}  // namespace pairslice
