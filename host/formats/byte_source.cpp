#include "host/formats/byte_source.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "pairslice/errors.hpp"

namespace pairslice::host {

// O_NONBLOCK keeps open() from waiting for a FIFO's writer, where it could not be cancelled.
FileSource::FileSource(const std::string& path, const std::atomic<bool>& cancelled)
    : descriptor_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)),
      owned_(path != "-"),
      cancelled_(cancelled) {
  if (descriptor_ < 0) throw IoError(std::generic_category().message(errno));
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
      position_ += static_cast<std::uint64_t>(count);
      return static_cast<std::size_t>(count);
    }
    if (errno != EINTR && errno != EAGAIN) throw IoError(std::generic_category().message(errno));
  }
  throw Interrupted();
}

void FileSource::seek(std::uint64_t offset) {
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0)
    throw IoError(std::generic_category().message(errno));
  position_ = offset;
}

std::size_t MemorySource::read(std::span<char> buffer) {
  const std::size_t count = bytes_.copy(buffer.data(), std::min(buffer.size(), piece_));
  bytes_.remove_prefix(count);
  return count;
}

}  // namespace pairslice::host
