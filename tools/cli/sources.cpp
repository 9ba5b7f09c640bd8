#include "tools/cli/sources.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "host/formats/text.hpp"
#include "host/formats/text_file.hpp"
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

struct FilesSource::OpenFile {
  OpenFile(const std::string& path, const FilesSource& owner)
      : text(path, owner.cancelled_),
        reader(host::open_reader(text.stream, owner.schema_, owner.options_.input_format)) {}

  host::TextFile text;
  std::unique_ptr<host::Reader> reader;
  bool empty = true;
};

FilesSource::FilesSource(const RecordOptions& options, const host::Schema& schema, const Portion& portion)
    : options_(options), schema_(schema), portion_(portion) {
  for (const std::string& path : options.files) {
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
  if (!file_) file_ = std::make_unique<OpenFile>(path, *this);
  while (!cancelled_) {
    const bool wanted = portion_.computes(number_ + 1);
    std::optional<Record> record = wanted ? file_->reader->next() : std::nullopt;
    if (wanted ? !record : !file_->reader->skip()) {
      if (file_->empty) throw IoError(host::kNoRecord);
      return std::nullopt;
    }
    file_->empty = false;
    bytes_ = bytes_before_ + file_->text.file.position();
    if (portion_.shard.holds(++number_)) ++records_;
    if (record) return record;
  }
  throw Interrupted();
}

std::optional<Record> FilesSource::next() {
  for (; index_ < options_.files.size(); ++index_) {
    const std::string& path = options_.files[index_];
    try {
      if (std::optional<Record> record = next_in_file(path)) {
        record->origin.record = number_;
        if (options_.files.size() > 1) record->origin.file = host::to_utf8(path);
        return record;
      }
    } catch (const IoError& error) {
      const std::string message = fmt::format("{}: {}", path == "-" ? "standard input" : path, error.what());
      if (options_.resume) throw IoError(message);
      report(message);
      failed_ = true;
    }
    bytes_before_ = bytes_;
    file_.reset();
  }
  return std::nullopt;
}

}  // namespace pairslice::cli
