// The records of a command: from its input files, or just so many of them.
#pragma once

#include <atomic>
#include <string>

#include "host/pipeline/text_feed.hpp"
#include "tools/cli/commands.hpp"

namespace pairslice::cli {

// Any thread may ask these questions.
class CommandSource : public host::Source {
 public:
  // How much has been read, from 0 to 1, if the total is known; and how many of the shard's records that was.
  [[nodiscard]] virtual std::optional<double> fraction() const = 0;
  [[nodiscard]] virtual std::uint64_t records() const = 0;
  // Whether some input was unreadable or held no record.
  [[nodiscard]] virtual bool failed() const { return false; }
  [[nodiscard]] virtual host::Unjudged unjudged() const { return {}; }
};

// Empty records, for the jobs that read nothing.
class CountSource final : public CommandSource {
 public:
  explicit CountSource(std::uint64_t count) : count_(count) {}

  void read(host::Feed& feed) override;
  [[nodiscard]] std::optional<double> fraction() const override;
  [[nodiscard]] std::uint64_t records() const override { return records_; }

 private:
  std::uint64_t count_;
  std::atomic<std::uint64_t> records_ = 0;
};

// Numbers the records, and hands out those of `portion`. A file that fails is reported, and the others are
// still read. With --resume it ends the run instead, since a later run might number the rest differently.
class FilesSource final : public CommandSource {
 public:
  FilesSource(const RecordOptions& options, const host::Schema& schema, const Portion& portion);

  void read(host::Feed& feed) override;
  void cancel() override { cancelled_ = true; }
  [[nodiscard]] std::optional<double> fraction() const override;
  [[nodiscard]] std::uint64_t records() const override { return options_.shard.share_of(text_.records()); }
  [[nodiscard]] bool failed() const override { return failed_; }
  [[nodiscard]] host::Unjudged unjudged() const override { return text_.unjudged(); }

 private:
  void read_file(const std::string& path, host::Feed& feed);

  const RecordOptions& options_;
  const host::Schema& schema_;
  host::TextFeed text_;
  std::optional<std::uint64_t> total_bytes_ = 0;
  std::uint64_t bytes_before_ = 0;  // in the files that have been read
  bool any_record_ = false;
  std::atomic<bool> failed_ = false;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace pairslice::cli
