// The file is a line with the fingerprint, then the content.
#include "host/util/cache_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <utility>

namespace pairslice::host {

CacheFile::CacheFile(const std::string& directory, std::string_view kind, std::string fingerprint)
    : fingerprint_(std::move(fingerprint)) {
  if (directory.empty()) return;
  path_ = std::filesystem::path(directory) /
          fmt::format("{}-{:016x}", kind, std::hash<std::string>{}(fingerprint_));
}

bool CacheFile::written_within(std::chrono::hours age) const {
  std::error_code missing;
  const auto written = std::filesystem::last_write_time(path_, missing);
  return !missing && written >= std::filesystem::file_time_type::clock::now() - age;
}

std::optional<std::string> CacheFile::load() const {
  std::ifstream file(path_, std::ios::binary);
  if (std::string line; !std::getline(file, line) || line != fingerprint_) return std::nullopt;
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

void CacheFile::save(std::string_view content) const {
  if (path_.empty()) return;
  std::error_code ignored;
  std::filesystem::create_directories(path_.parent_path(), ignored);
  const std::filesystem::path draft = fmt::format("{}.{}", path_.string(), gettid());
  std::ofstream file(draft, std::ios::binary);
  file << fingerprint_ << '\n' << content;
  file.close();
  if (file) std::filesystem::rename(draft, path_, ignored);
  std::filesystem::remove(draft, ignored);
}

}  // namespace pairslice::host
