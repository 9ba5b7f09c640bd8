// Recognises a refused value that is a good point in another library's form.
#pragma once

#include <string_view>
#include <vector>

#include "host/runtime/runner.hpp"

namespace pairslice::host {

struct RefusedPoint {
  core::ByteView bytes;
  const core::Codec* codec;
};

// For each value, what to say about it, or nothing. `halves` says that the group's coordinates have two.
std::vector<std::string_view> explain_points(Runner& runner, const core::Group& group, bool halves,
                                             const std::vector<RefusedPoint>& values);

}  // namespace pairslice::host
