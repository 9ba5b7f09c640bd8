#include "tools/cli/sources.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "host/formats/text.hpp"
#include "tools/cli/process.hpp"

namespace pairslice::cli {

std::optional<Record> CountSource::next() {
  if (records_ == count_) return std::nullopt;
  ++records_;
  return Record{};
}

std::optional<double> CountSource::fraction() const {
  return static_cast<double>(records_) / static_cast<double>(count_);
}

// Counts the bytes that pass from the file to its reader.
struct FilesSource::OpenFile final : host::ByteSource {
  OpenFile(const std::string& path, FilesSource& owner) : file(path, owner.cancelled_), bytes(owner.bytes_) {
    reader = host::open_reader(stream.emplace(*this), owner.schema_, owner.format_);
  }

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = file.read(buffer);
    bytes += count;
    return count;
  }

  host::FileSource file;
  std::atomic<std::uint64_t>& bytes;
  std::optional<host::TextStream> stream;
  std::unique_ptr<RecordSource> reader;
};

FilesSource::FilesSource(std::vector<std::string> paths, const host::Schema& schema, host::InputFormat format)
    : paths_(std::move(paths)), schema_(schema), format_(format) {
  for (const std::string& path : paths_) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, error);
    total_bytes_ = total_bytes_ && !error ? std::optional(*total_bytes_ + size) : std::nullopt;
  }
}

FilesSource::~FilesSource() = default;

std::optional<double> FilesSource::fraction() const {
  if (!total_bytes_ || *total_bytes_ == 0) return std::nullopt;
  return static_cast<double>(bytes_) / static_cast<double>(*total_bytes_);
}

std::optional<Record> FilesSource::next_in_file(const std::string& path) {
  if (file_) return file_->reader->next();
  file_ = std::make_unique<OpenFile>(path, *this);
  std::optional<Record> first = file_->reader->next();
  if (!first) throw IoError("holds no record");
  return first;
}

std::optional<Record> FilesSource::next() {
  for (; index_ < paths_.size(); ++index_) {
    const std::string& path = paths_[index_];
    try {
      if (std::optional<Record> record = next_in_file(path)) {
        if (paths_.size() > 1) record->origin.file = host::to_utf8(path);
        ++records_;
        return record;
      }
    } catch (const IoError& error) {
      report(fmt::format("{}: {}", path == "-" ? "standard input" : path, error.what()));
      failed_ = true;
    }
    file_.reset();
  }
  return std::nullopt;
}

}  // namespace pairslice::cli
