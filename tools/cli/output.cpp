#include "tools/cli/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "pairslice/errors.hpp"
#include "tools/cli/process.hpp"

namespace pairslice::cli {
namespace {

bool identify(const std::string& path, int standard_stream, struct stat& file) {
  const int status = path.empty() || path == "-" ? fstat(standard_stream, &file) : stat(path.c_str(), &file);
  return status == 0 && S_ISREG(file.st_mode);
}

}  // namespace

Output::Output(const std::string& path, const std::vector<std::string>& inputs, bool secret) {
  const bool standard = path.empty() || path == "-";
  name_ = standard ? "standard output" : path;
  if (struct stat out{}; identify(path, STDOUT_FILENO, out)) {
    for (const std::string& input : inputs) {
      struct stat in {};
      if (identify(input, STDIN_FILENO, in) && in.st_dev == out.st_dev && in.st_ino == out.st_ino) {
        throw UsageError(fmt::format("{} is also an input; write the results elsewhere", name_));
      }
    }
  }
  descriptor_ = standard ? dup(STDOUT_FILENO)
                         : open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, secret ? 0600 : 0666);
  if (descriptor_ < 0) fail();
}

Output::~Output() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void Output::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw IoError(fmt::format("cannot write {}: {}", name_, cause));
}

void Output::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor_, text.data(), text.size());
    if (count < 0 && errno == EAGAIN) {
      pollfd request{descriptor_, POLLOUT, 0};
      poll(&request, 1, -1);
    } else if (count < 0 && errno != EINTR) {
      fail();
    }
    if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
    if (!text.empty() && interrupted()) throw Interrupted();
  }
}

void Output::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail();
}

bool Output::is_terminal() const { return isatty(descriptor_) != 0; }

}  // namespace pairslice::cli
