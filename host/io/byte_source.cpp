#include "host/io/byte_source.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "pairslice/errors.hpp"

namespace pairslice::host {

// O_NONBLOCK keeps open() from waiting for a FIFO's writer, where it could not be cancelled.
FileSource::FileSource(const std::string& path, const std::atomic<bool>& cancelled)
    : descriptor_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)),
      owned_(path != "-"),
      cancelled_(cancelled) {
  if (descriptor_ < 0) throw IoError(std::generic_category().message(errno));
  stamp_ = FileStamp::of(descriptor_);
}

FileSource::~FileSource() {
  if (owned_) close(descriptor_);
}

std::size_t FileSource::read(std::span<char> buffer) {
  constexpr int kPollMilliseconds = 50;
  while (!cancelled_) {
    pollfd request{descriptor_, POLLIN, 0};
    const int ready = poll(&request, 1, kPollMilliseconds);
    if (ready == 0) continue;
    const ssize_t count = ready > 0 ? ::read(descriptor_, buffer.data(), buffer.size()) : -1;
    if (count >= 0) {
      if (stamp_) check_unchanged({buffer.data(), static_cast<std::size_t>(count)});
      position_ += static_cast<std::uint64_t>(count);
      return static_cast<std::size_t>(count);
    }
    if (errno != EINTR && errno != EAGAIN) throw IoError(std::generic_category().message(errno));
  }
  throw Interrupted();
}

// A file that was emptied and written again may be longer than before, so the bytes before the new ones are
// compared. A writer sets the time before the size, so a new time alone proves nothing here.
void FileSource::check_unchanged(std::string_view just_read) {
  constexpr std::size_t kTailBytes = 1024;
  const FileStamp now = FileStamp::of(descriptor_).value_or(*stamp_);
  if (now.size < stamp_->size) throw IoError("it has shrunk during the run");
  if (std::exchange(*stamp_, now) != now) {
    std::string again(tail_.size(), 0);
    const off_t at = lseek(descriptor_, 0, SEEK_CUR) - std::ssize(just_read) - std::ssize(tail_);
    if (pread(descriptor_, again.data(), again.size(), at) != std::ssize(again) || again != tail_)
      throw IoError("it was written over during the run");
  }
  if (!just_read.empty()) tail_ = just_read.substr(just_read.size() - std::min(just_read.size(), kTailBytes));
}

void FileSource::seek(std::uint64_t offset) {
  tail_.clear();
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0)
    throw IoError(std::generic_category().message(errno));
  position_ = offset;
}

std::size_t MemorySource::read(std::span<char> buffer) {
  const std::size_t count = bytes_.copy(buffer.data(), std::min(buffer.size(), piece_));
  bytes_.remove_prefix(count);
  return count;
}

std::string read_up_to(ByteSource& source, std::size_t most) {
  std::string all;
  for (std::array<char, 1 << 14> buffer{}; all.size() <= most;) {
    const std::size_t size = source.read(buffer);
    if (size == 0) break;
    all.append(buffer.data(), size);
  }
  return all;
}

}  // namespace pairslice::host
