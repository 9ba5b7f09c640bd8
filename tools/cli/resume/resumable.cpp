// The output reaches the disk before the checkpoint that covers it, and a checkpoint is replaced by renaming.
// So whenever the process or the machine stops, the checkpoint describes a prefix of FILE.partial.
#include "tools/cli/resume/resumable.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "host/util/files.hpp"
#include "host/util/hex.hpp"

namespace pairslice::cli {
namespace {

namespace fs = std::filesystem;
using host::require_call;

constexpr std::chrono::milliseconds kLeastInterval{250};
constexpr int kWorkPerSave = 100;  // saving takes at most a hundredth of the writer's time

bool is_present(const std::string& path) {
  struct stat file {};
  if (lstat(path.c_str(), &file) != 0) {
    require_call(errno == ENOENT, "use", path);
    return false;
  }
  if (!S_ISREG(file.st_mode))
    throw UsageError(fmt::format("--resume needs regular files, and {} is not one", path));
  return true;
}

// Calls use() on pieces of the first `size` bytes, as far as there are any.
template <class Use>
void read_file(const std::string& path, std::uint64_t size, const Use& use) {
  try {
    host::FileSource file(path, interrupted());
    std::string chunk(std::size_t{256} << 10, 0);
    while (const std::size_t count =
               file.read({chunk.data(), std::min(chunk.size(), size - file.position())}))
      use(std::string_view(chunk).substr(0, count));
  } catch (const IoError& error) {
    throw IoError(fmt::format("cannot read {}: {}", path, error.what()));
  }
}

// A crash may leave a file with zeros in place of its text.
bool is_checkpoint(std::string_view head) {
  return head.starts_with(kCheckpointMagic) || kCheckpointMagic.starts_with(head) || head[0] == 0;
}

}  // namespace

ResumableOutput::ResumableOutput(const RecordOptions& options, const Processor& processor,
                                 host::OutputRules rules)
    : processor_(processor),
      final_(options.output),
      partial_(final_ + ".partial"),
      saved_(final_ + ".checkpoint"),
      saving_(saved_ + ".new"),
      rules_(std::move(rules)),
      watch_(options.inputs()) {
  if (final_.empty() || final_ == "-") throw UsageError("--resume needs --output with a regular file");
  for (const std::string* path : {&final_, &partial_, &saved_, &saving_}) {
    host::refuse_if_input(*path, rules_.inputs);
    is_present(*path);
  }
  rules_.staged = rules_.resumable = true;
  Identity identity = identify(options, processor);

  if (is_present(partial_)) file_.emplace(final_, rules_);
  // A checkpoint whose output has been removed has nothing to go on with.
  std::optional<Checkpoint> earlier = file_ || is_present(final_) ? load() : std::nullopt;
  if (earlier && (file_ || earlier->finished)) {
    if (const std::optional<std::string> cause = difference(earlier->identity, identity))
      throw refusal(*cause);
    checkpoint_ = std::move(*earlier);
    take_up();
  } else {
    checkpoint_.identity = std::move(identity);
    start_over();
  }
}

IoError ResumableOutput::refusal(std::string_view cause) const {
  return IoError(fmt::format("cannot resume: {}. To start over, remove {}", cause, saved_));
}

std::optional<Checkpoint> ResumableOutput::load() const {
  if (!is_present(saved_)) return std::nullopt;
  std::string text;
  std::error_code error;
  if (const std::uintmax_t size = fs::file_size(saved_, error); !error) text.reserve(size);
  read_file(saved_, text.max_size(), [&](std::string_view piece) { text += piece; });
  try {
    return decode_checkpoint(text);
  } catch (const IoError& flaw) {
    throw refusal(fmt::format("{} {}", saved_, flaw.what()));
  }
}

// What an unfinished run wrote after its checkpoint is dropped. A finished one wrote nothing more.
void ResumableOutput::take_up() {
  try {
    load_summary(checkpoint_, processor_.open_summary());
  } catch (const IoError& flaw) {
    throw refusal(fmt::format("{} {}", saved_, flaw.what()));
  }
  const std::uint64_t size = checkpoint_.output_size;
  read_file(earlier_file(), file_ ? size : size + 1, [&](std::string_view piece) { written_.add(piece); });
  if (host::to_hex(written_.so_far()) != checkpoint_.output_sha256)
    throw refusal(fmt::format("{} has changed since it was written", earlier_file()));
  if (!file_) return;
  file_->keep(size);
  file_->write({});
}

void ResumableOutput::start_over() {
  checkpoint_ = {.identity = std::move(checkpoint_.identity)};
  checkpoint_.standing.tally.summary = processor_.open_summary();
  written_.finish();
  fresh_ = true;
}

void ResumableOutput::remove_checkpoint() const {
  if (!is_present(saved_)) return;
  const Output guard(saved_, {.is_earlier = is_checkpoint, .force = rules_.force});
  require_call(unlink(saved_.c_str()) == 0, "remove", saved_);
}

void ResumableOutput::begin() {
  if (!fresh_) return;
  if (!file_) file_.emplace(final_, rules_);
  remove_checkpoint();
  file_->keep(0);
}

void ResumableOutput::write(std::string_view text) {
  consistent_ = false;
  file_.value().write(text);
  written_.add(text);
  checkpoint_.output_size += text.size();
  consistent_ = true;
  if (checkpoint_.standing.done != 0 && Clock::now() >= due_) save();
}

// The sync also proves that FILE.partial is still this run's, and so that the checkpoint is.
void ResumableOutput::save() {
  if (!consistent_ || !file_.value().started()) return;
  const Clock::time_point start = Clock::now();
  watch_.require_unchanged();
  file_->sync();
  checkpoint_.output_sha256 = host::to_hex(written_.so_far());
  Output draft(saving_, {.is_earlier = is_checkpoint, .force = rules_.force});
  draft.write(encode(checkpoint_));
  draft.sync();
  draft.close();
  require_call(rename(saving_.c_str(), saved_.c_str()) == 0, "write", saved_);
  const Clock::time_point end = Clock::now();
  due_ = end + std::max<Clock::duration>(kLeastInterval, kWorkPerSave * (end - start));
}

// The checkpoint stays, so that the same command again only repeats the summary and the exit code.
void ResumableOutput::close() {
  if (!file_) return;
  checkpoint_.finished = true;
  save();
  file_->close();
}

}  // namespace pairslice::cli
