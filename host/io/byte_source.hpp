// Where input bytes come from.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "host/util/file_stamp.hpp"

namespace pairslice::host {

class ByteSource {
 public:
  virtual ~ByteSource() = default;
  // Waits for at least one byte. Returns 0 at the end, and throws IoError on failure.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

// All of a source, or else a little more than `most` bytes of it.
std::string read_up_to(ByteSource& source, std::size_t most);

// A file, a pipe, or standard input for "-". Once `cancelled` is true, read() throws Interrupted. A
// regular file may grow while it is read, but any other change throws IoError.
class FileSource final : public ByteSource {
 public:
  FileSource(const std::string& path, const std::atomic<bool>& cancelled);
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override;

  std::size_t read(std::span<char> buffer) override;
  void seek(std::uint64_t offset);
  [[nodiscard]] std::uint64_t position() const { return position_; }

 private:
  void check_unchanged(std::string_view just_read);

  std::uint64_t position_ = 0;
  int descriptor_;
  bool owned_;
  const std::atomic<bool>& cancelled_;
  std::optional<FileStamp> stamp_;  // of a regular file, as it last was
  std::string tail_;                // the last bytes that were read from it
};

// Hands out `bytes`, at most `piece` at a time.
class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes, std::size_t piece = std::string_view::npos)
      : bytes_(bytes), piece_(piece) {}

  std::size_t read(std::span<char> buffer) override;

 private:
  std::string_view bytes_;
  std::size_t piece_;
};

}  // namespace pairslice::host
