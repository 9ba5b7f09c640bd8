#include "tools/gpu/census/posed_gpu.hpp"

#include <cstring>
#include <ctime>
#include <utility>

#include "host/backend/device/trial.hpp"

namespace pairslice::census {

using namespace host::device;

namespace {

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace

double process_time() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }
double thread_time() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

// Batches run one at a time, so all streams share the pinned buffer.
class PosedGpu::Hardware final : public Device {
 public:
  Hardware(const Kernel& kernel, std::shared_ptr<host::Backend> cpu)
      : kernel_(kernel), cpu_(std::move(cpu)) {}

  [[nodiscard]] std::string obstacle(const Kernel& /*kernel*/) const override { return {}; }
  // A multiprocessor has 228 KB of shared memory, of which each block reserves 1 KB.
  [[nodiscard]] Capacity capacity(const Kernel& kernel) const override {
    constexpr std::size_t kMemory = std::size_t{78} << 30;
    return {132, kernel.blocks_per_unit, kMemory, kMemory, (228 << 10) / kernel.blocks_per_unit - (1 << 10)};
  }
  std::unique_ptr<Module> load(const Kernel& /*kernel*/) override { return std::make_unique<Loaded>(*this); }

  const core::Program* running = nullptr;
  std::size_t bound = 0;
  std::vector<NotedLaunch> launches;

 private:
  class Queue final : public Stream {
   public:
    Queue(Hardware& owner, std::size_t bytes)
        : owner_(owner), staging_(new std::uint64_t[bytes / sizeof(std::uint64_t)]) {}

    [[nodiscard]] std::byte* pinned() const override { return owner_.pinned_.data(); }
    void upload(std::size_t to, std::size_t size) override {
      owner_.launches.push_back({owner_.running, owner_.bound, 0, size});
      copy(staging() + to, pinned(), size);
    }
    void download(std::size_t to, std::size_t from, std::size_t size) override {
      owner_.launches.back().downloaded += size;
      copy(pinned() + to, staging() + from, size);
    }
    void launch(const Launch& launch, std::size_t blocks) override {
      for (Word& receipt : std::span(reinterpret_cast<Word*>(staging()) + launch.receipts, blocks))
        receipt += launch.phases;
      if (launch.start.next == 0) compute(launch.code * sizeof(Word), blocks);
    }
    bool idle() override { return true; }

   private:
    [[nodiscard]] std::byte* staging() const { return reinterpret_cast<std::byte*>(staging_.get()); }

    void copy(std::byte* to, const std::byte* from, std::size_t size) {
      const double start = thread_time();
      std::memcpy(to, from, size);
      owner_.launches.back().posing += thread_time() - start;
    }

    void compute(std::size_t base, std::size_t blocks) {
      const double start = thread_time();
      const core::Program& program = *owner_.running;
      const Layout layout(
          program, lower(program, owner_.kernel_, owner_.capacity(owner_.kernel_).local_bytes), blocks);
      const Word* const addresses = reinterpret_cast<const Word*>(staging() + base + layout.addresses) + 1;
      host::RowIndices rows(addresses, addresses + program.input_words.size() * layout.lanes);
      for (host::RowIndex& row : rows) row /= 2;
      std::vector<core::InputPort> ports;
      for (std::size_t first = 0; first < rows.size(); first += layout.lanes)
        ports.push_back({staging_.get(), 1, &rows[first]});
      const core::OutputPort out{&staging_[(base + layout.outputs) / sizeof(std::uint64_t)],
                                 program.output_words.at(0)};
      const double ready = thread_time();
      owner_.cpu_->run(program, {ports.data(), &out, 0, layout.lanes, owner_.bound});
      NotedLaunch& noted = owner_.launches.back();
      noted.blocks = blocks;
      noted.computing = thread_time() - ready;
      noted.posing += ready - start;
    }

    Hardware& owner_;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): most of it is never touched, and so takes no memory
    std::unique_ptr<std::uint64_t[]> staging_;
  };

  class Loaded final : public Module {
   public:
    explicit Loaded(Hardware& owner) : owner_(owner) {}
    [[nodiscard]] Capacity capacity() const override { return owner_.capacity(owner_.kernel_); }
    std::unique_ptr<Stream> open_stream(const Buffers& sizes) override {
      owner_.pinned_.resize(sizes.pinned);
      return std::make_unique<Queue>(owner_, sizes.staging);
    }

   private:
    Hardware& owner_;
  };

  const Kernel& kernel_;
  std::shared_ptr<host::Backend> cpu_;
  std::vector<std::byte> pinned_;
};

PosedGpu::PosedGpu(const Kernel& kernel, std::shared_ptr<host::Backend> cpu)
    : hardware_(std::make_unique<Hardware>(kernel, std::move(cpu))),
      executor_(std::make_unique<Executor>(*hardware_, kernel, health_)) {}

PosedGpu::~PosedGpu() = default;

std::size_t PosedGpu::lanes(core::FieldId /*field*/) const {
  return count_blocks(capacity(), executor_->kernel()) * kernels::device::kLanes - kMostExamples;
}

void PosedGpu::run(const core::Program& program, const core::Slice& slice, const host::Residence* residence) {
  const std::lock_guard lock(turn_);
  hardware_->running = &program;
  hardware_->bound = slice.bound;
  const double start = thread_time();
  run_with_canaries(*executor_, program, slice, nullptr, residence);
  seconds_ += thread_time() - start;
}

void PosedGpu::run(const core::Program& program, const core::Slice& slice) { run(program, slice, nullptr); }

void PosedGpu::run_resident(const core::Program& program, const core::Slice& slice,
                            const host::Residence& residence) {
  run(program, slice, &residence);
}

std::vector<NotedLaunch> PosedGpu::take_launches() { return std::exchange(hardware_->launches, {}); }

}  // namespace pairslice::census
