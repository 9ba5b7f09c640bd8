#include "host/backend/device/executor.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/field/fields.hpp"
#include "core/ir/lasting.hpp"
#include "host/util/at_exit.hpp"
#include "host/util/crypto.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

// A program that is larger than its kernel expects gets fewer blocks in a batch. On a device with few blocks,
// this spare room lets such a program run at all. A loop of 16 pairs in a prime field needs the most.
std::size_t spare_bytes(const Kernel& kernel) {
  return std::size_t{core::is_prime(kernel.field) ? 1024U : 256U} << 10;
}

// The staging buffer has room for the rows of this many full batches. Its addresses count words in 32 bits.
constexpr std::size_t kBatchesKept = 3;
constexpr std::size_t kMostStaging = std::size_t{8} << 30;

// A job takes half of the device's free memory, and leaves the rest to other programs and a display.
constexpr std::size_t kMemoryDivisor = 2;

constexpr Word kPoison = ~Word{0};

std::size_t pinned_per_block(const Kernel& kernel) {
  return kernel.lanes * kernel.row_elements * kernel.row_words * sizeof(Word);
}
std::size_t scratch_per_block(const Kernel& kernel) {
  return kernel.slots * kernel.slot_words * sizeof(Word);
}

Word word_at(const std::byte* place, std::size_t index) {
  Word word = 0;
  std::memcpy(&word, place + index * sizeof(Word), sizeof word);
  return word;
}

// Fills the outputs with what no result can be: no element is all ones. Flags start as zeros instead, which
// refuse a point or a product.
void poison(std::byte* buffer, const Layout& layout, const Encoding& encoding, const Kernel& kernel) {
  std::vector<Word> row(layout.output_row / sizeof(Word));
  for (const std::size_t first : encoding.stored_elements())
    std::fill_n(&row[first], kernel.row_words, kPoison);
  for (std::size_t at = layout.outputs; at < layout.inputs; at += layout.output_row)
    std::memcpy(buffer + at, row.data(), layout.output_row);
}

bool has_poison(const std::byte* buffer, const Layout& layout, const Encoding& encoding,
                const Kernel& kernel) {
  for (std::size_t at = layout.outputs; at < layout.inputs; at += layout.output_row) {
    for (const std::size_t first : encoding.stored_elements()) {
      if (word_at(buffer + at, first + kernel.row_words - 1) == kPoison) return true;
    }
  }
  return false;
}

Buffers buffers_for(std::size_t blocks, const Kernel& kernel) {
  const std::size_t rows = blocks * pinned_per_block(kernel);
  const std::size_t spare = spare_bytes(kernel);
  return {rows + spare, kBatchesKept * rows + spare, blocks * scratch_per_block(kernel) + spare};
}

}  // namespace

std::size_t count_blocks(const Capacity& capacity, const Kernel& kernel) {
  const auto fitting = [](std::size_t room, std::size_t spare, std::size_t each) {
    return room > spare ? (room - spare) / each : 0;
  };
  const std::size_t staging = kBatchesKept * pinned_per_block(kernel);
  const std::size_t scratch = scratch_per_block(kernel);
  return std::min(
      {capacity.units * capacity.blocks_per_unit,
       fitting(capacity.memory / kMemoryDivisor / kStreams, 2 * spare_bytes(kernel), staging + scratch),
       fitting(std::min(capacity.largest_buffer, kMostStaging), spare_bytes(kernel),
               std::max(staging, scratch))});
}

// A compute unit runs four warps, or waves, side by side.
std::size_t count_least_blocks(const Capacity& capacity, const Kernel& kernel) {
  constexpr std::size_t kThreadsAtOnce = 128;
  return std::min(capacity.units * std::max<std::size_t>(kThreadsAtOnce / kernel.threads, 1),
                  count_blocks(capacity, kernel));
}

std::string Health::fail(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  if (reason_.empty()) reason_ = reason;
  return reason_;
}

void Health::check() const {
  const std::lock_guard lock(mutex_);
  if (!reason_.empty()) throw BackendError(reason_);
}

Executor::Executor(Device& device, const Kernel& kernel, Health& health)
    : kernel_(kernel),
      health_(health),
      module_(device.load(kernel)),
      capacity_(module_->capacity()),
      blocks_(count_blocks(capacity_, kernel)),
      sizes_(buffers_for(blocks_, kernel)) {
  if (blocks_ == 0) throw BackendError("it is out of memory");
  for (Queue& queue : queues_) queue.stream = module_->open_stream(sizes_);
}

Executor::~Executor() {
  if (std::ranges::all_of(queues_, [&](const Queue& queue) { return watchdog_.drain(*queue.stream); }))
    return;
  for (Queue& queue : queues_) core::abandon(queue.stream.release());
  core::abandon(module_.release());
}

// A curve's programs last, but a diagnostic one may not.
std::shared_ptr<const Lowered> Executor::lowered(const core::Program& program) {
  const auto make = [&] {
    return std::make_shared<const Lowered>(lower(program, kernel_, capacity_.local_bytes));
  };
  if (program.diagnostic) return make();
  const std::lock_guard lock(lowering_);
  std::shared_ptr<const Lowered>& known = lowered_[&program];
  return known ? known : known = make();
}

std::size_t Executor::blocks_for(const core::Program& program) {
  const std::shared_ptr<const Lowered> code = lowered(program);
  for (std::size_t blocks = blocks_; blocks > 0; --blocks) {
    const Layout layout(program, *code, blocks);
    if (layout.end <= sizes_.pinned && blocks * layout.scratch <= sizes_.scratch) return blocks;
  }
  throw BackendError("a program is too large for its buffers");
}

// A narrow launch counts as one that takes as long, unless others fill the device beside it.
Word Executor::run_launches(Stream& stream, Encoding& encoding, const Stage& stage, std::size_t blocks) {
  const AtExit leave([this] { --running_; });
  ++running_;
  Word phases = 0;
  while (!encoding.ended()) {
    double work = 0;
    const Launch launch = encoding.cut(rate_.launch_budget(), work);
    const std::size_t counted = std::max(blocks, count_least_blocks(capacity_, kernel_) / running_);
    const RateEstimator::Clock::time_point start = RateEstimator::Clock::now();
    stream.launch(launch, blocks);
    if (encoding.ended()) stage.download(stream);
    watchdog_.wait_for(stream, [&] { health_.check(); });
    rate_.record(start, RateEstimator::Clock::now(),
                 work * static_cast<double>(counted) / static_cast<double>(blocks_));
    phases += launch.phases;
  }
  return phases;
}

void Executor::run(const Batch& batch, const std::function<void(Stage&)>& fill,
                   const std::function<void(const Stage&)>& take) {
  const std::shared_ptr<const Lowered> code = lowered(batch.program);
  const Layout layout(batch.program, *code, batch.blocks);
  // Receipts start at fresh random values, so no copy of an earlier batch has the right ones.
  const Bytes nonces = random_bytes(batch.blocks * sizeof(Word));

  Queue& queue = queues_.at((batch.stream ? *batch.stream : turns_++) % kStreams);
  const std::lock_guard turn(queue.turn);
  health_.check();
  try {
    std::byte* const buffer = queue.stream->pinned();
    const std::size_t base = queue.arena.make_room(layout.end, sizes_.staging);
    Encoding encoding(*code, batch.bound, layout, base);
    encoding.write(buffer);
    Stage stage(layout, buffer, queue.arena.generation, base);
    fill(stage);
    queue.arena.used += stage.size();
    const auto* const expected = reinterpret_cast<const std::byte*>(nonces.data());
    std::memcpy(buffer + layout.receipts, expected, nonces.size());
    poison(buffer, layout, encoding, kernel_);

    queue.stream->upload(base, stage.size());
    const Word phases = run_launches(*queue.stream, encoding, stage, batch.blocks);

    for (std::size_t block = 0; block < batch.blocks; ++block) {
      if (word_at(buffer + layout.receipts, block) != word_at(expected, block) + phases)
        throw BackendError("it returned a stale or unfinished batch");
    }
    if (has_poison(buffer, layout, encoding, kernel_)) throw BackendError("it left a result unwritten");
    if (!stage.passes_spot_checks()) throw BackendError("it lost rows that it was to keep");
    health_.check();
    take(stage);
  } catch (const std::exception& error) {
    health_.fail(error.what());  // before the next batch can take the stream
    throw;
  }
}

}  // namespace pairslice::host::device
