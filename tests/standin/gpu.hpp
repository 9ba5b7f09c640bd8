// One imaginary device: its memory, its streams, and what is wrong with it.
#pragma once

#include <cuda.h>

#include <chrono>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>

#include "tests/standin/replay.hpp"
#include "tests/standin/standin.hpp"

namespace standin {

// Aborts unless the rule was kept.
void require(bool kept, const char* rule);

struct Stream {
  std::deque<std::function<CUresult()>> work;
  bool polled = false;
  std::chrono::steady_clock::time_point busy_until;
  std::string fault;  // of the batch queued last
};

// The caller holds `mutex`.
class Gpu {
 public:
  explicit Gpu(const std::string& options);

  [[nodiscard]] std::size_t option(const std::string& name) const { return std::stoull(options_.at(name)); }
  [[nodiscard]] std::size_t free_memory() const { return option("memory") - option("busy") - used_; }
  [[nodiscard]] std::size_t live_objects() const;
  [[nodiscard]] bool hangs() const { return options_.at("fault") == "hang"; }
  void start_fault() { faulty_from_ = 0; }

  CUresult allocate(CUdeviceptr* address, std::size_t bytes);
  void free(CUdeviceptr address);
  void* pin(std::size_t bytes);
  void unpin(void* memory);
  Stream& create_stream() { return streams_.emplace_back(); }
  Stream& stream(CUstream handle);
  void destroy(Stream& stream);

  void upload(Stream& stream, CUdeviceptr to, const void* from, std::size_t bytes);
  CUresult launch(Stream& stream, const Entry& entry, const Grid& grid, void** arguments);
  void download(Stream& stream, void* to, CUdeviceptr from, std::size_t bytes);
  // Runs one piece of the stream's work, but none when first asked.
  CUresult poll(Stream& stream);

  std::mutex mutex;
  int references = 0;
  int modules = 0;
  CUresult error = CUDA_SUCCESS;  // stays, once a kernel has failed
  Statistics statistics;

 private:
  [[nodiscard]] Region region(CUdeviceptr address, std::size_t bytes) const;
  void require_pinned(const void* memory, std::size_t bytes) const;
  void require_no_work() const;
  void tamper(const std::string& fault, const Entry& entry, const Batch& batch) const;

  std::map<std::string, std::string> options_;
  std::size_t faulty_from_;  // the number of a batch
  Replay replay_;
  std::chrono::steady_clock::time_point busy_until_;
  std::size_t used_ = 0;
  std::vector<std::vector<std::byte>> memory_{1};  // by region; none has the null address
  std::vector<Region> regions_{1};
  std::list<std::vector<std::byte>> pinned_;
  std::list<Stream> streams_;
};

}  // namespace standin
