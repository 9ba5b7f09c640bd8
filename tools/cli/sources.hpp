// The records of a command: from its input files, or just so many of them.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "tools/cli/commands.hpp"

namespace pairslice::cli {

class CommandSource : public RecordSource {
 public:
  // How much has been read, from 0 to 1, if the total is known; and how many of the shard's records that
  // was. For any thread.
  [[nodiscard]] virtual std::optional<double> fraction() const = 0;
  [[nodiscard]] std::uint64_t records() const { return records_; }
  // Whether some input was unreadable or held no record.
  [[nodiscard]] bool failed() const { return failed_; }

 protected:
  std::atomic<std::uint64_t> records_ = 0;
  std::atomic<bool> failed_ = false;
};

// Empty records, for the operations that read nothing.
class CountSource final : public CommandSource {
 public:
  explicit CountSource(std::uint64_t count) : count_(count) {}
  std::optional<Record> next() override;
  [[nodiscard]] std::optional<double> fraction() const override;

 private:
  std::uint64_t count_;
};

// Numbers the records, and hands out those of `portion`. A file that fails is reported, and the others are
// still read. With --resume it ends the run instead, since a later run might number the rest differently.
class FilesSource final : public CommandSource {
 public:
  FilesSource(const RecordOptions& options, const host::Schema& schema, const Portion& portion);
  ~FilesSource() override;

  std::optional<Record> next() override;
  void cancel() override { cancelled_ = true; }
  [[nodiscard]] std::optional<double> fraction() const override;

 private:
  struct OpenFile;

  std::optional<Record> next_in_file(const std::string& path);

  const RecordOptions& options_;
  const host::Schema& schema_;
  Portion portion_;
  std::uint64_t number_ = 0;
  std::uint64_t bytes_before_ = 0;  // in the files that have been read
  std::size_t index_ = 0;
  std::optional<std::uint64_t> total_bytes_ = 0;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::unique_ptr<OpenFile> file_;
};

}  // namespace pairslice::cli
