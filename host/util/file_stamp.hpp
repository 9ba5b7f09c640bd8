// What shows that an input has changed while a job ran.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace pairslice::host {

struct FileStamp {
  std::pair<std::uint64_t, std::uint64_t> identity;  // the device and the inode
  std::int64_t size;
  std::pair<std::int64_t, std::int64_t> modified;

  // Only a regular file has one. "-" is standard input.
  static std::optional<FileStamp> of(int descriptor) {
    struct stat file {};
    return fstat(descriptor, &file) == 0 ? of(file) : std::nullopt;
  }
  static std::optional<FileStamp> of(const std::string& path) {
    struct stat file {};
    return path == "-" ? of(0) : stat(path.c_str(), &file) == 0 ? of(file) : std::nullopt;
  }
  static std::optional<FileStamp> of(const struct stat& file) {
    if (!S_ISREG(file.st_mode)) return std::nullopt;
    return FileStamp{{file.st_dev, file.st_ino}, file.st_size, {file.st_mtim.tv_sec, file.st_mtim.tv_nsec}};
  }

  bool operator==(const FileStamp&) const = default;

  // What has happened to the file since `before`, unless it is the same or has only grown.
  [[nodiscard]] const char* change_since(const FileStamp& before) const {
    if (identity != before.identity) return "it was replaced";
    if (size < before.size) return "it has shrunk";
    return size == before.size && modified != before.modified ? "it was written over" : nullptr;
  }
};

}  // namespace pairslice::host
