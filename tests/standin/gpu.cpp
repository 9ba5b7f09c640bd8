#include "tests/standin/gpu.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <thread>
#include <utility>

#include "core/curve/ss2/layout.hpp"
#include "kernels/rho/kernel.hpp"

namespace standin {

using pairslice::core::ss2::Layout;

constexpr std::byte kNoise{0xA5};

void require(bool kept, const char* rule) {
  if (kept) return;
  std::fprintf(stderr, "stand-in driver: %s\n", rule);
  std::abort();
}

Gpu::Gpu(const std::string& options)
    : options_{{"units", "1"}, {"memory", "1000000000"}, {"busy", "0"},   {"sm", "90"},  {"prohibited", "0"},
               {"slow", "1"},  {"blocks", "1"},          {"replay", "0"}, {"fault", ""}, {"after", "0"},
               {"lane", "0"},  {"shared", "233472"},     {"start", "0"},  {"only", ""}} {
  std::istringstream words(options);
  for (std::string word; words >> word;)
    options_.at(word.substr(0, word.find('='))) = word.substr(word.find('=') + 1);
  faulty_from_ = option("after");
}

std::size_t Gpu::live_objects() const {
  const auto allocations = std::ranges::count_if(regions_, [](Region region) { return !region.empty(); });
  return references + modules + allocations + pinned_.size() + streams_.size();
}

CUresult Gpu::allocate(CUdeviceptr* address, std::size_t bytes) {
  require(bytes != 0, "an allocation is not empty");
  if (bytes > free_memory()) return CUDA_ERROR_OUT_OF_MEMORY;
  used_ += bytes;
  statistics.most_memory = std::max(statistics.most_memory, used_);
  *address = region_address(regions_.size());
  regions_.emplace_back(memory_.emplace_back(bytes, kNoise));
  return CUDA_SUCCESS;
}

void Gpu::require_no_work() const {
  for (const Stream& stream : streams_)
    require(stream.work.empty() || error != CUDA_SUCCESS, "nothing is freed while work is queued");
}

void Gpu::free(CUdeviceptr address) {
  require_no_work();
  require(static_cast<U32>(address) == 0 && !region(address, 1).empty(), "only allocations are freed");
  used_ -= std::exchange(regions_[address >> 32], {}).size();
  memory_[address >> 32].clear();
}

void* Gpu::pin(std::size_t bytes) { return pinned_.emplace_back(bytes, kNoise).data(); }

void Gpu::unpin(void* memory) {
  require_no_work();
  require(pinned_.remove_if([=](const auto& bytes) { return bytes.data() == memory; }) == 1,
          "only pinned memory is unpinned");
}

Stream& Gpu::stream(CUstream handle) {
  const auto found =
      std::ranges::find(streams_, handle, [](Stream& stream) { return reinterpret_cast<CUstream>(&stream); });
  require(found != streams_.end(), "a stream belongs to the current context");
  return *found;
}

void Gpu::destroy(Stream& stream) {
  require_no_work();
  streams_.remove_if([&](const Stream& other) { return &other == &stream; });
}

Region Gpu::region(CUdeviceptr address, std::size_t bytes) const {
  const U32 offset = address;
  require(address >> 32 < regions_.size() && offset + bytes <= regions_[address >> 32].size(),
          "a copy stays inside an allocation");
  return regions_[address >> 32].subspan(offset, bytes);
}

void Gpu::require_pinned(const void* memory, std::size_t bytes) const {
  const auto* const first = static_cast<const std::byte*>(memory);
  const auto holds = [&](const auto& all) {
    return first >= all.data() && first + bytes <= all.data() + all.size();
  };
  require(std::ranges::any_of(pinned_, holds), "a copy stays inside pinned memory");
}

void Gpu::upload(Stream& stream, CUdeviceptr to, const void* from, std::size_t bytes) {
  require_pinned(from, bytes);
  statistics.overlaps +=
      std::ranges::any_of(streams_, [](const Stream& other) { return !other.work.empty(); }) ? 1 : 0;
  stream.fault = statistics.batches++ >= faulty_from_ ? options_.at("fault") : "";
  statistics.uploaded += bytes;
  stream.work.emplace_back([this, from, to, target = region(to, bytes), fault = stream.fault] {
    if (fault != "stale") std::memcpy(target.data(), from, target.size());
    if (fault == "forget") std::fill(regions_[to >> 32].data(), target.data(), std::byte{0});
    statistics.last_upload.assign(target.begin(), target.end());
    return CUDA_SUCCESS;
  });
}

// Arguments are copied at once. The third is the Launch, whose cursor is zero at the start of a batch.
CUresult Gpu::launch(Stream& stream, const Entry& entry, const Grid& grid, void** arguments) {
  const U32 blocks = grid.blocks;
  require(blocks != 0 && grid.threads != 0 && grid.threads <= entry.most_threads,
          "a launch fits the kernel's bounds");
  if (stream.fault == "memory") return CUDA_ERROR_OUT_OF_MEMORY;
  std::vector<std::vector<std::byte>> copies;
  for (const std::size_t bytes : entry.parameter_bytes) {
    const auto* const first = static_cast<const std::byte*>(*arguments++);
    copies.emplace_back(first, first + bytes);
  }
  ++statistics.launches;
  statistics.last_kernel = entry.name;
  if (reinterpret_cast<const abi::Launch*>(copies.at(2).data())->start.next == 0) statistics.blocks += blocks;
  statistics.most_blocks = std::max<std::size_t>(statistics.most_blocks, blocks);

  if (option("replay") != 0) {
    const auto launch = *reinterpret_cast<const abi::Launch*>(copies[2].data());
    const std::size_t layers = (blocks + option("units") - 1) / option("units");
    busy_until_ = std::max(busy_until_, std::chrono::steady_clock::now()) +
                  std::chrono::nanoseconds(option("replay") * launch.phases * layers / option("blocks"));
    stream.busy_until = busy_until_;
    stream.work.emplace_back([=, this, &entry]() mutable {
      replay_.launch(entry, grid, regions_, copies);
      return CUDA_SUCCESS;
    });
    return CUDA_SUCCESS;
  }

  stream.work.emplace_back([=, this, &entry, fault = stream.fault]() mutable {
    if (fault == "lost") return CUDA_ERROR_ECC_UNCORRECTABLE;
    if (fault == "stale") return CUDA_SUCCESS;
    const std::vector<Region> parameters(copies.begin(), copies.end());
    const auto start = std::chrono::steady_clock::now();
    try {
      run_grid(entry, {fault == "overrun" ? 100000 : blocks, grid.threads, grid.shared_bytes}, regions_,
               parameters);
    } catch (const BadAccess&) {
      return CUDA_ERROR_ILLEGAL_ADDRESS;
    }
    tamper(fault, entry, {regions_, copies, blocks});
    const std::size_t slow = entry.name.ends_with(options_.at("only")) ? option("slow") : 1;
    std::this_thread::sleep_for((slow - 1) * (std::chrono::steady_clock::now() - start));
    return CUDA_SUCCESS;
  });
  return CUDA_SUCCESS;
}

// In a prime field, every flag accepts or is the opposite of one that does.
void Gpu::tamper(const std::string& fault, const Entry& entry, const Batch& batch) const {
  U32* const words = batch.words;
  if (fault == "flip") words[reinterpret_cast<const pairslice::kernels::rho::Schedule*>(words)->first] ^= 1;
  if (fault != "valid" && fault != "lane" && fault != "unwritten") return;
  const std::size_t lane = option("lane");
  const bool prime = pairslice::core::is_prime(field_of(entry).id);
  for (const abi::Instruction& in : batch.instructions()) {
    const int bit = static_cast<int>(in.value);
    const bool accepts =
        prime || bit == Layout::kIsOne || bit == Layout::kOnCurve || bit == Layout::kInSubgroup;
    for (U32 i = 0; fault == "valid" && in.op == abi::kStoreBit && accepts && i < batch.lanes; ++i)
      words[in.rows + i * in.stride + bit / 32] |= 1U << bit % 32;
    if (in.op != abi::kStore || lane >= batch.lanes) continue;
    U32* const element = words + in.rows + lane * in.stride;
    if (fault == "lane") element[0] |= 1U << 7;
    if (fault == "unwritten") std::fill_n(element, 2 * field_of(entry).words, ~0U);
  }
}

void Gpu::download(Stream& stream, void* to, CUdeviceptr from, std::size_t bytes) {
  require_pinned(to, bytes);
  stream.work.emplace_back([to, source = region(from, bytes), dropped = stream.fault == "dropped"] {
    if (!dropped) std::memcpy(to, source.data(), source.size());
    return CUDA_SUCCESS;
  });
}

CUresult Gpu::poll(Stream& stream) {
  const bool busy = std::chrono::steady_clock::now() < stream.busy_until;
  if (stream.work.empty()) return busy ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS;
  if (stream.fault == "hang" || !std::exchange(stream.polled, true)) return CUDA_ERROR_NOT_READY;
  error = stream.work.front()();
  stream.work.pop_front();
  stream.polled = !stream.work.empty();
  if (error != CUDA_SUCCESS) return error;
  return stream.work.empty() && !busy ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
}

}  // namespace standin
