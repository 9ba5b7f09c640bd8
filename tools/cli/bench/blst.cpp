#include "tools/cli/bench/blst.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <sstream>

#include "pairslice/errors.hpp"

namespace pairslice::cli::bench {
namespace {

constexpr std::array kBaselines{"bls_blst", "bls_blst_msm"};

std::filesystem::path beside_command(const char* name) {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).replace_filename(name);
}

// What the program prints when it is asked for one run.
std::string output_of(std::string program) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
  if (!file) throw BackendError("there is no temporary file for blst's times");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(file.get()), STDOUT_FILENO);
  std::string runs = "1";
  const std::array<char*, 3> arguments{program.data(), runs.data(), nullptr};
  pid_t child = 0;
  int status = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0 || waitpid(child, &status, 0) != child || status != 0)
    throw BackendError(program + " failed");
  std::string text(1024, 0);
  std::rewind(file.get());
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  return text;
}

}  // namespace

// The path is compared with the build's own, so that an installed command starts no program that it finds.
bool has_blst() {
#ifdef PAIRSLICE_BLST_BASELINE
  std::error_code ignored;
  return std::filesystem::equivalent(beside_command(kBaselines[0]), PAIRSLICE_BLST_BASELINE, ignored);
#else
  return false;
#endif
}

std::map<std::string, double> time_blst() {
  std::map<std::string, double> seconds;
  for (const char* name : kBaselines) {
    std::istringstream lines(output_of(beside_command(name)));
    std::string work;
    for (double microseconds = 0; lines >> work >> microseconds;)
      seconds[work == "pair" ? "bare-pairing" : work] = microseconds / 1e6;
  }
  return seconds;
}

}  // namespace pairslice::cli::bench
