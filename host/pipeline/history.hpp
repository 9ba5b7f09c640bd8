// A job's in-order step, which judges each result against those before it.
#pragma once

#include <functional>

#include "pairslice/records.hpp"

namespace pairslice::host {

// Of two valid records that conflict, the later turns invalid. It is then forgotten, so a bad record never
// counts against another.
class History {
 public:
  // Whether a record, by its number, is this shard's. If it is empty, all are.
  using Owns = std::function<bool(std::uint64_t)>;

  virtual ~History() = default;

  // Results must come in their order.
  virtual void judge(Result& result) = 0;
  // The values that the job would give a record that is not malformed. With these, a resumed run judges the
  // earlier run's records again, without their arithmetic.
  [[nodiscard]] virtual std::vector<Bytes> values_of(const Record& record) const = 0;
  // Whether a shard must also compute the record before each of its own.
  [[nodiscard]] virtual bool looks_back() const { return false; }
};

}  // namespace pairslice::host
