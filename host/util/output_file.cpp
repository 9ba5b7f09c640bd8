// A run holds the lock of the file that it writes, FILE or FILE.partial, and only then looks at the other
// one's. So of two runs that start together, at least one sees the other.
#include "host/util/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "host/util/file_stamp.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPartial = ".partial";
constexpr const char* kStandardOutput = "standard output";

bool is_standard(const std::string& path) { return path.empty() || path == "-"; }

// A link's target is staged, so that the link stays. /dev/stdout and its like name files that are open
// already.
std::string name_to_stage(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_symlink(path, ignored)) return path;
  if (path.starts_with("/dev/") || path.starts_with("/proc/")) return {};
  const fs::path target = fs::canonical(path, ignored);
  return target.empty() ? fs::path(path).parent_path() / fs::read_symlink(path, ignored) : target;
}

// Throws IoError if another run is writing the file. Returns nothing if there is no regular file.
Descriptor open_and_lock(const std::string& path) {
  if (!FileStamp::of(path)) return Descriptor();
  Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC));
  if (file) lock_file(*file, path, nullptr);
  return file;
}

}  // namespace

void refuse_if_input(const std::string& path, const std::vector<std::string>& inputs) {
  const std::optional<FileStamp> output =
      is_standard(path) ? FileStamp::of(STDOUT_FILENO) : FileStamp::of(path);
  if (!output) return;
  for (const std::string& name : inputs) {
    if (const std::optional<FileStamp> input = FileStamp::of(name);
        input && input->identity == output->identity)
      throw UsageError(fmt::format("{} is also an input; write the results elsewhere",
                                   is_standard(path) ? kStandardOutput : path));
  }
}

OutputFile::OutputFile(const std::string& path, OutputRules rules) : rules_(std::move(rules)), path_(path) {
  refuse_if_input(path, rules_.inputs);
  if (std::error_code ignored; is_standard(path)) {
    path_ = kStandardOutput;
    file_ = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  } else if (fs::exists(path, ignored) && !FileStamp::of(path)) {
    while (!(file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC))) && errno == EINTR) {
      if (rules_.heed) rules_.heed();
    }
  } else {
    if (rules_.staged) final_ = name_to_stage(path);
    if (!final_.empty()) refuse_if_input(path_ = final_ + kPartial, rules_.inputs);
    try {
      claim();
    } catch (...) {
      remove_if_unused();
      throw;
    }
  }
  require(static_cast<bool>(file_));
}

OutputFile::~OutputFile() { remove_if_unused(); }

void OutputFile::release() {
  remove_if_unused();
  file_ = Descriptor();
}

void OutputFile::remove_if_unused() {
  if (created_ && !started_ && is_at(path_)) unlink(path_.c_str());
}

void OutputFile::claim() {
  const int flags = O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC;
  const mode_t mode = rules_.secret ? 0600 : 0666;
  file_ = Descriptor(open(path_.c_str(), flags | O_EXCL, mode));
  const bool is_new = static_cast<bool>(file_);
  if (!is_new) file_ = Descriptor(open(path_.c_str(), flags, mode));
  require(static_cast<bool>(file_));
  lock_file(*file_, path_, rules_.warn);
  if (!is_at(path_)) throw IoError(fmt::format("another run is writing {}", path_));
  claimed_ = true;
  created_ = is_new;
  final_.empty() ? open_and_lock(path_ + kPartial) : claim_final();
  require_replaceable(path_, file_);
}

void OutputFile::require_replaceable(const std::string& path, const Descriptor& file) const {
  constexpr std::size_t kHeadBytes = std::size_t{64} << 10;
  std::string head(kHeadBytes, 0);
  const ssize_t count = pread(*file, head.data(), head.size(), 0);
  require_call(count >= 0, "read", path);
  head.resize(count);
  if (head.empty() || rules_.force) return;
  if (rules_.secret)
    throw UsageError(fmt::format("{} exists, and secrets never replace a file; name a new one", path));

  if (final_.empty() || path == final_) {
    if (rules_.is_earlier && rules_.is_earlier(head)) return;
    throw UsageError(fmt::format(
        "{} is not earlier output of this command; name another file, or replace it with --force", path));
  }
  if (!rules_.resumable && FileStamp::of(final_ + ".checkpoint"))
    throw UsageError(fmt::format(
        "{} is of a job that --resume can finish; name another file, or replace it with --force", path));
  // A crash may leave an unfinished file with anything at its end, and zeros in place of its text.
  const auto starts = [&](std::string_view start) {
    return head.starts_with(start) || start.starts_with(head);
  };
  if (!starts(R"({"record":)") && !starts("record,") && head[0] != 0)
    throw UsageError(fmt::format("{} holds no results; name another file, or replace it with --force", path));
}

// Returns the older file that has the final name, locked, if there is one.
Descriptor OutputFile::claim_final() const {
  Descriptor older = open_and_lock(final_);
  if (!older && FileStamp::of(final_)) require_call(false, "write", final_);
  if (older) require_replaceable(final_, older);
  return older;
}

bool OutputFile::is_at(const std::string& path) const {
  const std::optional<FileStamp> own = FileStamp::of(*file_);
  const std::optional<FileStamp> named = FileStamp::of(path);
  return own && named && own->identity == named->identity;
}

// An older FILE is removed, so that it cannot pass for this job's output.
void OutputFile::start() {
  if (started_) return;
  if (!final_.empty()) {
    sync();
    if (const Descriptor older = claim_final()) require_call(unlink(final_.c_str()) == 0, "remove", final_);
  }
  if (claimed_ && rules_.secret) require(fchmod(*file_, 0600) == 0);
  if (claimed_) require(ftruncate(*file_, static_cast<off_t>(kept_)) == 0);
  started_ = true;
}

void OutputFile::write(std::string_view text) {
  start();
  while (!text.empty()) {
    const ssize_t count = ::write(*file_, text.data(), text.size());
    if (count < 0 && errno == EAGAIN) {
      pollfd request{*file_, POLLOUT, 0};
      poll(&request, 1, -1);
    } else {
      require(count >= 0 || errno == EINTR);
    }
    if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
    if (!text.empty() && rules_.heed) rules_.heed();
  }
}

void OutputFile::sync() {
  require(fdatasync(*file_) == 0 || errno == EINVAL);
  if (!final_.empty() && !is_at(path_))
    throw IoError(fmt::format("{} was removed or replaced during the run", path_));
}

void OutputFile::close() {
  if (!final_.empty()) {
    start();
    sync_folder(final_);
    const Descriptor older = claim_final();
    sync();
    require_call(rename(path_.c_str(), final_.c_str()) == 0, "write", final_);
    sync_folder(final_);
  } else if (struct stat file{}; claimed_ && fstat(*file_, &file) == 0 && file.st_nlink == 0) {
    throw IoError(fmt::format("{} was removed or replaced during the run", path_));
  }
  remove_if_unused();
  require(::close(file_.release()) == 0 || errno == EINTR);
}

bool OutputFile::is_terminal() const { return isatty(*file_) != 0; }

}  // namespace pairslice::host
