// Runs the command as a process, in a scratch folder.
#pragma once

#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <string>

#include "tests/support/data.hpp"

namespace pairslice::test {

// A shell command with pipes to its standard input and from its standard output.
class Child {
 public:
  explicit Child(const std::string& script);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void send(const std::string& text) const;
  void close_input();
  void close_output();
  // Without its line break; empty at the end.
  [[nodiscard]] std::string read_line() const;
  [[nodiscard]] std::string read_all() const;
  void interrupt(int signal = SIGINT) const;
  // The exit code, or minus the number of a signal.
  int wait();
  // Known after wait().
  [[nodiscard]] long peak_kilobytes() const { return peak_kilobytes_; }

 private:
  int pid_ = -1;
  int input_ = -1;
  int output_ = -1;
  long peak_kilobytes_ = 0;
};

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;

  [[nodiscard]] std::vector<Flat> results() const { return parse_json_lines(out); }
  // One field of every result, joined by spaces; "-" where it is absent.
  [[nodiscard]] std::string column(const std::string& name) const;
};

// In scripts, $PS is the command, $C is its --curve option and $V is the folder of vectors.
// The machine's own GPU drivers are out of its sight.
class Cli : public testing::Test {
 protected:
  Cli();
  ~Cli() override;

  [[nodiscard]] std::string script(const std::string& text) const;
  [[nodiscard]] Outcome sh(const std::string& text) const;
  void put(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string get(const std::string& name) const { return read_file(folder_ / name); }
  // Each line of a folder's `args` is an exit code, and the arguments that give it. Returns their count.
  int expect_as_listed(const std::filesystem::path& folder, const std::string& flags = "");
  // Lets later scripts see the emulated device of this back end. Returns false if there is none.
  bool use_emulator(const std::string& backend);

  std::filesystem::path folder_;

 private:
  std::string driver_;  // the assignment that names the emulator's library
};

// Each record has one result, in order, with the fields of its `expect`.
void expect_all_as_promised(const std::vector<Flat>& vectors, const Outcome& outcome);

// The line of a vector file with this id.
std::string vector_line(const std::string& file, const std::string& id);

}  // namespace pairslice::test
