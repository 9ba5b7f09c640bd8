#include "tools/cli/input_watch.hpp"

#include <fmt/format.h>

#include "pairslice/errors.hpp"

namespace pairslice::cli {

using host::FileStamp;

InputWatch::InputWatch(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) stamps_[path] = FileStamp::of(path);
}

void InputWatch::require_unchanged() const {
  for (const auto& [path, before] : stamps_) {
    if (FileStamp::of(path) != before)
      throw IoError(fmt::format("the input {} has changed during the run", path));
  }
}

void InputWatch::require_intact() const {
  for (const auto& [path, before] : stamps_) {
    const std::optional<FileStamp> now = FileStamp::of(path);
    if (const char* const change = before && now ? now->change_since(*before) : nullptr)
      throw IoError(fmt::format("the input {} has changed during the run: {}", path, change));
  }
}

}  // namespace pairslice::cli
