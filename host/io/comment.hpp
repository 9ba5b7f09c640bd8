// Tells the comments that people write from those that have swallowed a JSON record.
#pragma once

#include <string_view>

#include "host/io/schema.hpp"

namespace pairslice::host {

enum class Comment : std::uint8_t {
  kText,
  kCommentedOut,  // a record, with nothing but the comment's marks before it
  kHidesRecord,   // a record after other text, as when files without a final line break are joined
};

// `line` starts with the comment's mark.
Comment classify_comment(std::string_view line, const Schema& schema);

}  // namespace pairslice::host
