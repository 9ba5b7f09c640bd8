#include "tools/cli/resume/recall.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/io/csv_row.hpp"
#include "host/io/text_file.hpp"
#include "host/util/number.hpp"

namespace pairslice::cli {
namespace {

// The statuses in an output of a job with a history, whose hash has been checked.
class Verdicts {
 public:
  Verdicts(const std::string& path, const RecordOptions& options)
      : file_(path, interrupted()),
        is_csv_(options.output_format == host::OutputFormat::kCsv),
        column_(options.files.size() > 1 ? 4 : 3) {}

  // Records must be asked for in order. One that --failures-only has left out was valid.
  Status of(std::uint64_t record) {
    while (record_ < record && !file_.stream.ends_at(0)) read_result();
    if (record_ != record || status_ == to_string(Status::kValid)) return Status::kValid;
    return status_ == to_string(Status::kInvalid) ? Status::kInvalid : Status::kMalformed;
  }

 private:
  void read_result() {
    constexpr std::size_t kLongest = 16 * host::kMaxRecordBytes;  // an id grows when it is escaped
    host::TextStream& stream = file_.stream;
    if (is_csv_) {
      const host::CsvRow row = host::scan_csv_row(stream, 0, {}, kLongest, true);
      record_ = host::parse_number(row.cells.at(0)).value_or(0);
      status_ = row.cells.at(column_);
      stream.consume(row.end + 1);
      return;
    }
    const std::string_view line = stream.rest_of_line(0, kLongest);
    const auto value_after = [&](std::string_view key) {
      std::string_view rest = line.substr(line.find(key) + key.size());
      return host::take_until(rest, ",\"");
    };
    record_ = host::parse_number(value_after(R"({"record":)")).value_or(0);
    status_ = value_after(R"(,"status":")");
    stream.consume(line.size() + 1);
  }

  host::TextFile file_;
  bool is_csv_;
  std::size_t column_;  // of the status
  std::uint64_t record_ = 0;
  std::string status_;
};

// Each change in how records are cut or read shows as one of these, or as a record on a code fence, in a
// wrapper or with other names.
bool may_be_judged_otherwise(const RecordOptions& options, const Record& record) {
  return (record.fault && record.fault->reason == Reason::kBadRecord) || record.borrows ||
         (record.aggregate && options.job.scheme.empty());
}

class Recall {
 public:
  Recall(const RecordOptions& options, Processor& processor, ResumableOutput& output)
      : options_(options),
        schema_(processor.schema()),
        history_(processor.history()),
        standing_(output.standing()),
        audits_(output.is_from_version_1()),
        to_the_end_(output.finished() && !stops(options, standing_.tally)) {
    if (history_ != nullptr) verdicts_.emplace(output.earlier_file(), options);
    std::unique_ptr<host::Summary>& summary = standing_.tally.summary;
    if (summary && summary->needs_recount()) recounted_ = (summary = processor.open_summary()).get();
  }

  bool run() {
    for (const std::string& path : options_.files) {
      try {
        if (!is_done() && !read_file(path)) return false;
      } catch (const IoError& error) {
        throw IoError(fmt::format("{}: {}", path, error.what()));
      }
    }
    if (to_the_end_) standing_.tally.unjudged.commented_out = commented_out_;
    return true;
  }

 private:
  [[nodiscard]] bool is_done() const { return number_ > standing_.done && !to_the_end_; }

  // Other shards' records are audited too, since they decide the numbers of this one's.
  bool read_file(const std::string& path) {
    host::TextFile text(path, interrupted());
    const std::unique_ptr<host::Reader> reader =
        host::open_reader(text.stream, schema_, options_.input_format);
    host::RecordParser parser(*reader->dialect());
    while (std::optional<host::Cut> cut = reader->cut()) {
      ++number_;
      if (is_done()) break;
      const bool is_own = options_.shard.holds(number_);
      if (!audits_ && !is_own && schema_.follow == nullptr) continue;
      Record record = parser.parse(std::move(*cut));
      if (schema_.follow != nullptr) schema_.follow(std::exchange(before_, record), record);
      if ((audits_ && may_be_judged_otherwise(options_, record)) || (is_own && !judge_again(record)))
        return false;
    }
    commented_out_ += reader->counts().commented_out;
    return !audits_ ||
           (reader->counts().on_fences + reader->counts().wrappers == 0 && !parser.saw_respelled());
  }

  // Returns whether the history agrees with the earlier run's verdict.
  bool judge_again(const Record& record) {
    const Status status = verdicts_ ? verdicts_->of(number_) : Status::kMalformed;
    if (status == Status::kMalformed) return true;
    if (record.fault) return false;
    Result result{.origin = {number_}, .status = status, .values = history_->values_of(record)};
    history_->judge(result);
    if (recounted_ != nullptr) recounted_->count(result);
    return result.status == status;
  }

  const RecordOptions& options_;
  const host::Schema& schema_;
  host::History* history_;
  Standing& standing_;
  bool audits_;
  bool to_the_end_;
  std::optional<Verdicts> verdicts_;
  host::Summary* recounted_ = nullptr;
  std::uint64_t number_ = 0;  // of the last record that was cut
  Record before_;
  std::uint64_t commented_out_ = 0;
};

}  // namespace

bool recall(const RecordOptions& options, Processor& processor, ResumableOutput& output) {
  const bool audits = output.is_from_version_1();
  if (output.standing().done == 0 || (!audits && processor.history() == nullptr)) return true;
  if (audits && processor.has_titled_keys()) return false;
  return Recall(options, processor, output).run();
}

}  // namespace pairslice::cli
