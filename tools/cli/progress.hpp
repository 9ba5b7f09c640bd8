// The progress bar on standard error.
#pragma once

#include "tools/cli/sources.hpp"
#include "tools/cli/tally.hpp"

namespace pairslice::cli {

class Progress {
 public:
  Progress(const CommandSource& source, bool shown) : source_(source), shown_(shown) {}

  void draw(const Tally& tally);

 private:
  const CommandSource& source_;
  bool shown_;
  double drawn_at_ = 0;
};

}  // namespace pairslice::cli
