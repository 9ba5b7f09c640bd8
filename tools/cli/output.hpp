// Standard output or a file. Every failure throws IoError.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pairslice::cli {

class Output {
 public:
  // Standard output for "" or "-". Refuses a file that is one of `inputs`. A new secret file is its owner's
  // alone.
  explicit Output(const std::string& path = "", const std::vector<std::string>& inputs = {},
                  bool secret = false);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output();

  virtual void write(std::string_view text);
  // Waits until what was written is on the disk.
  void sync();
  // Some file systems report a full disk only here.
  virtual void close();

  [[nodiscard]] bool is_terminal() const;

 protected:
  struct Unopened {};
  Output(Unopened /*tag*/, std::string name) : name_(std::move(name)) {}

  int descriptor_ = -1;

 private:
  void require(bool success) const;

  std::string name_;
};

// All of a command's standard output at once.
void print(std::string_view text);

// Throws UsageError if `path` names the same regular file as one of `inputs`.
void refuse_if_input(const std::string& path, const std::vector<std::string>& inputs);

}  // namespace pairslice::cli
