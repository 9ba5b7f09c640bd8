#include "tools/cli/process.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <string>
#include <tuple>

#include "host/util/text.hpp"

namespace pairslice::cli {
namespace {

std::atomic<bool> interrupt_flag = false;
std::atomic<int> first_signal = 0;

// A slice, a device's start or a blocked write may outlast the user's patience. Files are safe at any moment.
extern "C" void on_deadline(int /*signal*/) {
  constexpr std::string_view kMessage = "pairslice: interrupted\n";
  pollfd request{STDERR_FILENO, POLLOUT, 0};
  if (poll(&request, 1, 0) == 1) std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  die_of_interrupt();
}

extern "C" void on_interrupt(int signal) {
  if (int none = 0; !first_signal.compare_exchange_strong(none, signal)) die_of_interrupt();
  interrupt_flag = true;
  struct sigaction action {};
  action.sa_handler = on_deadline;
  sigaction(SIGALRM, &action, nullptr);
  // Not on the stack, which qemu-user may misalign for a handler.
  static constexpr itimerval kGrace{.it_value = {.tv_usec = 700'000}};
  setitimer(ITIMER_REAL, &kGrace, nullptr);
}

}  // namespace

void prepare_process() {
  // A closed standard stream keeps its number, opened the wrong way round: it still fails, and no file takes
  // its place.
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  struct sigaction action {};
  action.sa_handler = on_interrupt;  // without SA_RESTART, so that a blocked write returns
  action.sa_flags = SA_NODEFER;
  // A shell starts a script's background commands with SIGINT ignored, and they must stay so.
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction inherited {};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  action.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &action, nullptr);
  sigaction(SIGXFSZ, &action, nullptr);
#ifdef __GLIBC__
  // A batch's tables are kept for the next, which would otherwise fault their pages in again.
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

const std::atomic<bool>& interrupted() { return interrupt_flag; }

// A container's first process cannot die of a signal, and so exits with the status that a shell would show.
void die_of_interrupt() {
  const int signal = first_signal;
  std::ignore = std::signal(signal, SIG_DFL);
  std::ignore = std::raise(signal);
  _exit(128 + signal);
}

void report(std::string_view message) {
  std::string line = isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "";  // over a progress bar
  line.append("pairslice: ").append(host::printable(message)).append("\n");
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

void warn(const std::string& message) { report("warning: " + message); }

}  // namespace pairslice::cli
