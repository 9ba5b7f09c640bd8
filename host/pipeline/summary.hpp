// What a job adds to the command's closing summary, beyond the count of each status.
#pragma once

#include <string>
#include <string_view>

#include "pairslice/records.hpp"

namespace pairslice::host {

class Summary {
 public:
  virtual ~Summary() = default;

  // Results come in their order.
  virtual void count(const Result& result) = 0;
  // Clauses that each start with "; ".
  [[nodiscard]] virtual std::string describe(bool in_shard) const = 0;

  // Its lines of a checkpoint, each a name and a value. load() takes one back, or returns false.
  [[nodiscard]] virtual std::string save() const = 0;
  virtual bool load(std::string_view name, std::string_view value) = 0;
  // Whether those lines serve only to describe it, so that a resumed run must count the earlier results anew.
  // Only a job with a History may ask for that.
  [[nodiscard]] virtual bool needs_recount() const { return false; }
};

}  // namespace pairslice::host
