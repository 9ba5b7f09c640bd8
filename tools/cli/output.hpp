// Standard output or a file. Every failure throws IoError.
#pragma once

#include <string>
#include <string_view>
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
  ~Output();

  void write(std::string_view text);
  // Some file systems report a full disk only here.
  void close();

  [[nodiscard]] bool is_terminal() const;

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  int descriptor_ = -1;
};

}  // namespace pairslice::cli
