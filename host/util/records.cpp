#include "pairslice/records.hpp"

#include <array>

namespace pairslice {

std::string_view to_string(Status status) {
  static constexpr std::array kNames{"ok", "valid", "invalid", "malformed"};
  return kNames.at(static_cast<std::size_t>(status));
}

std::string_view to_string(Reason reason) {
  static constexpr std::array kNames{"bad-record",   "missing-field",  "bad-hex",         "bad-length",
                                     "bad-encoding", "not-on-curve",   "not-in-subgroup", "infinity",
                                     "too-large",    "missing-context"};
  return kNames.at(static_cast<std::size_t>(reason));
}

}  // namespace pairslice
