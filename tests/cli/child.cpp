#include "tests/cli/child.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <tuple>
#include <utility>

#include "tests/support/emulators.hpp"

namespace pairslice::test {

Child::Child(const std::string& script) {
  std::array<int, 2> in{};
  std::array<int, 2> out{};
  if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0)
    throw std::runtime_error("no pipe");
  pid_ = fork();
  if (pid_ == 0) {
    std::ignore = std::signal(SIGINT, SIG_DFL);  // a shell's background job ignores it
    dup2(in[0], STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
    _exit(127);
  }
  close(in[0]);
  close(out[1]);
  input_ = in[1];
  output_ = out[0];
}

Child::~Child() {
  close_input();
  close_output();
  if (pid_ > 0 && kill(pid_, SIGKILL) == 0) wait();
}

void Child::send(const std::string& text) const {
  ASSERT_EQ(write(input_, text.data(), text.size()), static_cast<ssize_t>(text.size()));
}

void Child::close_input() { close(std::exchange(input_, -1)); }
void Child::close_output() { close(std::exchange(output_, -1)); }
void Child::interrupt(int signal) const { kill(pid_, signal); }

std::string Child::read_line() const {
  std::string line;
  for (char c = 0; read(output_, &c, 1) == 1 && c != '\n';) line += c;
  return line;
}

std::string Child::read_all() const {
  std::string text;
  std::array<char, 4096> chunk{};
  for (ssize_t count = 0; (count = read(output_, chunk.data(), chunk.size())) > 0;)
    text.append(chunk.data(), count);
  return text;
}

int Child::wait() {
  int status = 0;
  rusage usage{};
  wait4(std::exchange(pid_, -1), &status, 0, &usage);
  peak_kilobytes_ = usage.ru_maxrss;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

std::string Outcome::column(const std::string& name) const {
  std::string text;
  for (const Flat& result : results())
    text += (text.empty() ? "" : " ") + (result.contains(name) ? result.at(name) : "-");
  return text;
}

Cli::Cli() {
  std::string pattern = std::filesystem::temp_directory_path() / "pairslice-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no scratch folder");
  folder_ = pattern;
}

Cli::~Cli() { std::filesystem::remove_all(folder_); }

// The link keeps spaces in the build's path out of $PS. PAIRSLICE_EMULATOR runs the command under qemu.
std::string Cli::script(const std::string& text) const {
  return "cd '" + folder_.string() + "' || exit 99; ln -sf '" PAIRSLICE_COMMAND "' pairslice; " +
         "export PAIRSLICE_LIBCUDA=./none PAIRSLICE_LIBOPENCL=./none PAIRSLICE_CACHE_DIR=cache "
         "PS=\"$PAIRSLICE_EMULATOR ./pairslice\" C='--curve ss2-1223' V='" +
         vector_path("") + "' " + driver_ + "; exec 2>stderr; " + text;
}

bool Cli::use_emulator(const std::string& backend) {
  if (backend == "opencl" && !kPocl.empty()) driver_ = "PAIRSLICE_LIBOPENCL=";
  if (backend == "cuda" && !kStandIn.empty()) driver_ = "PAIRSLICE_LIBCUDA='" + std::string(kStandIn) + "'";
  return !driver_.empty();
}

Outcome Cli::sh(const std::string& text) const {
  Child child(script(text));
  child.close_input();
  Outcome outcome{.out = child.read_all()};
  outcome.code = child.wait();
  for (const std::string& line : split_lines(get("stderr"))) {
    if (!line.starts_with("qemu-")) outcome.err += line + "\n";
  }
  return outcome;
}

void Cli::put(const std::string& name, const std::string& content) const {
  std::ofstream(folder_ / name) << content;
}

int Cli::expect_as_listed(const std::filesystem::path& folder, const std::string& flags) {
  int count = 0;
  for (const std::string& line : split_lines(read_file(folder / "args"))) {
    SCOPED_TRACE(line);
    const Outcome outcome =
        sh("H=$PWD; cd '" + folder.string() +
           "'; PAIRSLICE_CACHE_DIR=$H/cache $PAIRSLICE_EMULATOR \"$H/pairslice\"" + line.substr(1) + flags);
    EXPECT_EQ(outcome.code, line[0] - '0') << outcome.err;
    if (line[0] == '2') {
      EXPECT_EQ(outcome.out, "");
    } else if (line.ends_with(".jsonl")) {
      expect_all_as_promised(parse_json_lines(read_file(folder / line.substr(line.rfind(' ') + 1))), outcome);
    }
    ++count;
  }
  return count;
}

void expect_all_as_promised(const std::vector<Flat>& vectors, const Outcome& outcome) {
  const std::vector<Flat> results = outcome.results();
  ASSERT_EQ(results.size(), vectors.size()) << outcome.err;
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    expect_as_promised(vectors[i], results[i]);
    EXPECT_EQ(results[i].at("record"), std::to_string(i + 1));
  }
}

std::string vector_line(const std::string& file, const std::string& id) {
  for (const std::string& line : split_lines(read_file(vector_path(file)))) {
    if (line.starts_with(R"({"id": ")" + id + '"') || line.starts_with(R"({"id":")" + id + '"'))
      return line + "\n";
  }
  throw std::runtime_error("no vector " + id);
}

}  // namespace pairslice::test
