#include "host/util/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "pairslice/errors.hpp"

namespace pairslice::host {

void require_call(bool success, const char* verb, const std::string& path) {
  if (success) return;
  const std::string cause = std::generic_category().message(errno);
  throw IoError(fmt::format("cannot {} {}: {}", verb, path, cause));
}

void sync_folder(const std::string& path) {
  const int folder = open((std::filesystem::path(".") / path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

void lock_file(int descriptor, const std::string& path, const std::function<void(const std::string&)>& warn) {
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return;
  const int error = errno;
  if (error == EWOULDBLOCK) throw IoError(fmt::format("another run is writing {}", path));
  if (warn)
    warn(fmt::format("cannot lock {}: {}; no other run must write it meanwhile", path,
                     std::generic_category().message(error)));
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

}  // namespace pairslice::host
