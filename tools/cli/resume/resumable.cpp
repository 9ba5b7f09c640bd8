// The output reaches the disk before the checkpoint that covers it, and a checkpoint is replaced by renaming.
// So whenever the process or the machine stops, the checkpoint describes a prefix of FILE.partial.
#include "tools/cli/resume/resumable.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "host/files.hpp"
#include "host/formats/hex.hpp"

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

}  // namespace

ResumableOutput::ResumableOutput(const RecordOptions& options, const host::Schema& schema)
    : Output(Unopened{}, options.output + ".partial"),
      final_(options.output),
      partial_(final_ + ".partial"),
      saved_(final_ + ".checkpoint"),
      saving_(saved_ + ".new"),
      watch_(options.inputs()) {
  if (final_.empty() || final_ == "-") throw UsageError("--resume needs --output with a regular file");
  for (const std::string* path : {&final_, &partial_, &saved_, &saving_}) {
    refuse_if_input(*path, options.inputs());
    is_present(*path);
  }
  Identity identity = identify(options, schema);

  const bool begun = is_present(partial_);
  if (begun) {
    require_call((descriptor_ = open(partial_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)) >= 0, "write",
                 partial_);
    host::lock_file(descriptor_, partial_);
  }
  // A checkpoint whose output has been removed has nothing to go on with.
  std::optional<Checkpoint> earlier = begun || is_present(final_) ? load() : std::nullopt;
  if (earlier && (begun || earlier->finished)) {
    if (const std::optional<std::string> cause = difference(earlier->identity, identity))
      throw refusal(*cause);
    checkpoint_ = std::move(*earlier);
    renamed_ = !begun;
    take_up(begun ? partial_ : final_);
  } else {
    checkpoint_.identity = std::move(identity);
    fresh_ = true;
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
void ResumableOutput::take_up(const std::string& path) {
  const std::uint64_t size = checkpoint_.output_size;
  read_file(path, renamed_ ? size + 1 : size, [&](std::string_view piece) { written_.add(piece); });
  if (host::to_hex(written_.so_far()) != checkpoint_.output_sha256)
    throw refusal(fmt::format("{} has changed since it was written", path));
  if (!renamed_) require_call(ftruncate(descriptor_, static_cast<off_t>(size)) == 0, "write", partial_);
}

// An older FILE goes, as it does without --resume: it must not pass for this job's.
void ResumableOutput::begin() {
  if (!fresh_) return;
  if (descriptor_ < 0) {
    if (is_present(partial_)) throw IoError(fmt::format("another run is writing {}", partial_));
    require_call(unlink(saved_.c_str()) == 0 || errno == ENOENT, "remove", saved_);
    descriptor_ = open(partial_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    require_call(descriptor_ >= 0, "write", partial_);
    host::lock_file(descriptor_, partial_);
  }
  require_call(unlink(final_.c_str()) == 0 || errno == ENOENT, "remove", final_);
  require_call(ftruncate(descriptor_, 0) == 0, "write", partial_);
  save();
  due_ = {};
}

void ResumableOutput::write(std::string_view text) {
  consistent_ = false;
  Output::write(text);
  written_.add(text);
  checkpoint_.output_size += text.size();
  consistent_ = true;
  if (checkpoint_.standing.done != 0 && Clock::now() >= due_) save();
}

void ResumableOutput::save() {
  if (!consistent_) return;
  const Clock::time_point start = Clock::now();
  watch_.check();
  sync();
  checkpoint_.output_sha256 = host::to_hex(written_.so_far());
  Output file(saving_);
  file.write(encode(checkpoint_));
  file.sync();
  file.close();
  require_call(rename(saving_.c_str(), saved_.c_str()) == 0, "write", saved_);
  const Clock::time_point end = Clock::now();
  due_ = end + std::max<Clock::duration>(kLeastInterval, kWorkPerSave * (end - start));
}

// The checkpoint stays, so that the same command again only repeats the summary and the exit code.
void ResumableOutput::close() {
  if (renamed_) return;
  checkpoint_.finished = true;
  save();
  host::sync_folder(final_);
  require_call(rename(partial_.c_str(), final_.c_str()) == 0, "write", final_);
  host::sync_folder(final_);
  Output::close();
}

}  // namespace pairslice::cli
