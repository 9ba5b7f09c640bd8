#include "tools/cli/sources.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "host/io/text_file.hpp"
#include "host/util/at_exit.hpp"
#include "host/util/text.hpp"
#include "tools/cli/process.hpp"

namespace pairslice::cli {

void CountSource::read(host::Feed& feed) {
  while (records_ < count_) feed.push(Record{{.record = ++records_}});
}

std::optional<double> CountSource::fraction() const {
  return static_cast<double>(records_) / static_cast<double>(count_);
}

FilesSource::FilesSource(const RecordOptions& options, const host::Schema& schema, const Portion& portion)
    : options_(options),
      schema_(schema),
      text_([portion](std::uint64_t record) { return portion.computes(record); }) {
  for (const std::string& path : options.files) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, error);
    total_bytes_ = total_bytes_ && !error ? std::optional(*total_bytes_ + size) : std::nullopt;
  }
}

std::optional<double> FilesSource::fraction() const {
  if (!total_bytes_ || *total_bytes_ == 0) return std::nullopt;
  return static_cast<double>(text_.progress()) / static_cast<double>(*total_bytes_);
}

void FilesSource::read_file(const std::string& path, host::Feed& feed) {
  host::TextFile text(path, cancelled_);
  const host::AtExit count([&] { bytes_before_ += text.file.position(); });
  const std::unique_ptr<host::Reader> reader = host::open_reader(text.stream, schema_, options_.input_format);
  const std::string name = options_.files.size() > 1 ? host::to_utf8(path) : "";
  if (text_.read(*reader, feed, name, [&] { return bytes_before_ + text.file.position(); })) {
    any_record_ = true;
  } else if (reader->counts().empty_wrappers == 0) {
    throw IoError(host::kNoRecord);
  }
}

void FilesSource::read(host::Feed& feed) {
  for (const std::string& path : options_.files) {
    try {
      read_file(path, feed);
    } catch (const IoError& error) {
      const std::string message = fmt::format("{}: {}", path == "-" ? "standard input" : path, error.what());
      if (options_.resume) throw IoError(message);
      report(message);
      failed_ = true;
    }
  }
  if (!failed_ && !any_record_) throw IoError("the input holds no record: its wrappers are empty");
}

}  // namespace pairslice::cli
