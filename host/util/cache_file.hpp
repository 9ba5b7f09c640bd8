// A file that may be lost, damaged or unwritable, at no cost but the time to make its content again.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace pairslice::host {

// `fingerprint` is one line that names everything the content depends on. With no directory, nothing is kept.
class CacheFile {
 public:
  CacheFile(const std::string& directory, std::string_view kind, std::string fingerprint);

  [[nodiscard]] bool written_within(std::chrono::hours age) const;
  [[nodiscard]] std::optional<std::string> load() const;
  // Readers see the old content or the new, never a part.
  void save(std::string_view content) const;

 private:
  std::string fingerprint_;
  std::filesystem::path path_;
};

}  // namespace pairslice::host
