#include "tools/cli/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "host/files.hpp"
#include "pairslice/errors.hpp"
#include "tools/cli/process.hpp"

namespace pairslice::cli {
namespace {

bool is_standard(const std::string& path) { return path.empty() || path == "-"; }
std::string name_of(const std::string& path) { return is_standard(path) ? "standard output" : path; }

bool identify(const std::string& path, int standard_stream, struct stat& file) {
  const int status = is_standard(path) ? fstat(standard_stream, &file) : stat(path.c_str(), &file);
  return status == 0 && S_ISREG(file.st_mode);
}

}  // namespace

void refuse_if_input(const std::string& path, const std::vector<std::string>& inputs) {
  struct stat out {};
  if (!identify(path, STDOUT_FILENO, out)) return;
  for (const std::string& input : inputs) {
    struct stat in {};
    if (identify(input, STDIN_FILENO, in) && in.st_dev == out.st_dev && in.st_ino == out.st_ino)
      throw UsageError(fmt::format("{} is also an input; write the results elsewhere", name_of(path)));
  }
}

Output::Output(const std::string& path, const std::vector<std::string>& inputs, bool secret)
    : name_(name_of(path)) {
  refuse_if_input(path, inputs);
  descriptor_ = is_standard(path)
                    ? dup(STDOUT_FILENO)
                    : open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, secret ? 0600 : 0666);
  require(descriptor_ >= 0);
}

Output::~Output() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void Output::require(bool success) const { host::require_call(success, "write", name_); }

void Output::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor_, text.data(), text.size());
    if (count < 0 && errno == EAGAIN) {
      pollfd request{descriptor_, POLLOUT, 0};
      poll(&request, 1, -1);
    } else {
      require(count >= 0 || errno == EINTR);
    }
    if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
    if (!text.empty() && interrupted()) throw Interrupted();
  }
}

void Output::sync() { require(fdatasync(descriptor_) == 0 || errno == EINVAL); }

void Output::close() { require(::close(std::exchange(descriptor_, -1)) == 0 || errno == EINTR); }

bool Output::is_terminal() const { return isatty(descriptor_) != 0; }

void print(std::string_view text) {
  Output output;
  output.write(text);
  output.close();
}

}  // namespace pairslice::cli
