// The one writer of results, for --output, --resume and Dask. It destroys nothing but earlier output, and
// keeps runs apart.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "host/util/files.hpp"

namespace pairslice::host {

struct OutputRules {
  std::vector<std::string> inputs;  // these are never written, even with `force`
  // Whether a file that starts so may be replaced. Without this, only an empty one may.
  std::function<bool(std::string_view)> is_earlier = nullptr;
  bool force = false;
  bool secret = false;     // the file is its owner's alone
  bool staged = false;     // it grows as FILE.partial, and takes its name in close()
  bool resumable = false;  // the caller answers for FILE.checkpoint
  std::function<void(const std::string&)> warn = nullptr;
  std::function<void()> heed = nullptr;  // called when a signal cuts a wait short; it may throw
};

// What a file held stays until the first write(), and a file that was made for nothing is removed. Refusals
// throw UsageError, and failures IoError.
class OutputFile {
 public:
  // Standard output for "" or "-". Pipes and devices are written as they are, and never staged.
  OutputFile(const std::string& path, OutputRules rules);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // The next write() goes on after the first `size` bytes, and drops the rest.
  void keep(std::uint64_t size) {
    kept_ = size;
    started_ = false;
  }
  void write(std::string_view text);
  // Waits until what was written is on the disk. Throws if a staged file has lost its name.
  void sync();
  // The job is done. Some file systems report a full disk only here.
  void close();
  // Gives up the file and its lock, as the destructor does.
  void release();

  [[nodiscard]] bool started() const { return started_; }
  [[nodiscard]] bool is_terminal() const;

 private:
  void claim();
  void require_replaceable(const std::string& path, const Descriptor& file) const;
  [[nodiscard]] Descriptor claim_final() const;
  [[nodiscard]] bool is_at(const std::string& path) const;
  void remove_if_unused();
  void start();
  void require(bool success) const { require_call(success, "write", path_); }

  OutputRules rules_;
  std::string path_;   // of the file that is written
  std::string final_;  // of a staged one, or empty
  Descriptor file_;
  std::uint64_t kept_ = 0;
  bool claimed_ = false;  // it is a regular file that this run has opened by its name
  bool created_ = false;
  bool started_ = false;
};

// Throws UsageError if `path` names the same regular file as one of `inputs`.
void refuse_if_input(const std::string& path, const std::vector<std::string>& inputs);

}  // namespace pairslice::host
