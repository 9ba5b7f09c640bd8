#include "host/backend/device/executor.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/field/fields.hpp"
#include "core/ir/lasting.hpp"
#include "host/util/crypto.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

// A program that is larger than its kernel expects gets fewer blocks in a batch. On a device with few blocks,
// this spare room lets such a program run at all. A loop of 16 pairs in a prime field needs the most.
std::size_t spare_bytes(const Kernel& kernel) {
  return std::size_t{core::is_prime(kernel.field) ? 1024U : 256U} << 10;
}

// A job takes half of the device's free memory, and leaves the rest to other programs and a display.
constexpr std::size_t kMemoryDivisor = 2;

constexpr Word kPoison = ~Word{0};

std::size_t staging_per_block(const Kernel& kernel) {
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
  for (std::size_t at = layout.outputs; at < layout.end; at += layout.output_row)
    std::memcpy(buffer + at, row.data(), layout.output_row);
}

bool has_poison(const std::byte* buffer, const Layout& layout, const Encoding& encoding,
                const Kernel& kernel) {
  for (std::size_t at = layout.outputs; at < layout.end; at += layout.output_row) {
    for (const std::size_t first : encoding.stored_elements()) {
      if (word_at(buffer + at, first + kernel.row_words - 1) == kPoison) return true;
    }
  }
  return false;
}

Rows rows_at(std::byte* place, std::size_t row_bytes) {
  return {reinterpret_cast<std::uint64_t*>(place), row_bytes / sizeof(std::uint64_t)};
}

}  // namespace

std::size_t count_blocks(const Capacity& capacity, const Kernel& kernel) {
  const auto fitting = [](std::size_t room, std::size_t spare, std::size_t each) {
    return room > spare ? (room - spare) / each : 0;
  };
  const std::size_t staging = staging_per_block(kernel);
  const std::size_t scratch = scratch_per_block(kernel);
  return std::min(
      {capacity.units * capacity.blocks_per_unit,
       fitting(capacity.memory / kMemoryDivisor / kStreams, 2 * spare_bytes(kernel), staging + scratch),
       fitting(capacity.largest_buffer, spare_bytes(kernel), std::max(staging, scratch))});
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

// Streams take turns, so that a fault in either one's memory shows early.
class Executor::Lease {
 public:
  explicit Lease(Executor& owner) : owner_(owner) {
    std::unique_lock lock(owner.mutex_);
    owner.returned_.wait(lock, [&] { return !owner.idle_.empty(); });
    stream = std::move(owner.idle_.front());
    owner.idle_.pop_front();
  }
  ~Lease() {
    const std::lock_guard lock(owner_.mutex_);
    owner_.idle_.push_back(std::move(stream));
    owner_.returned_.notify_one();
  }

  std::unique_ptr<Stream> stream;

 private:
  Executor& owner_;
};

Executor::Executor(Device& device, const Kernel& kernel, Health& health)
    : kernel_(kernel),
      health_(health),
      module_(device.load(kernel)),
      capacity_(module_->capacity()),
      blocks_(count_blocks(capacity_, kernel)),
      staging_bytes_(blocks_ * staging_per_block(kernel) + spare_bytes(kernel)),
      scratch_bytes_(blocks_ * scratch_per_block(kernel) + spare_bytes(kernel)) {
  if (blocks_ == 0) throw BackendError("it is out of memory");
  while (idle_.size() < kStreams) idle_.push_back(module_->open_stream(staging_bytes_, scratch_bytes_));
}

Executor::~Executor() {
  if (std::ranges::all_of(idle_, [&](const auto& stream) { return watchdog_.drain(*stream); })) return;
  for (auto& stream : idle_) core::abandon(stream.release());
  core::abandon(module_.release());
}

std::size_t Executor::blocks_for(const core::Program& program) const {
  for (std::size_t blocks = blocks_; blocks > 0; --blocks) {
    const Layout layout(program, kernel_, blocks);
    if (layout.end <= staging_bytes_ && blocks * layout.scratch <= scratch_bytes_) return blocks;
  }
  throw BackendError("a program is too large for its buffers");
}

Word Executor::run_launches(Stream& stream, Encoding& encoding, const Layout& layout) {
  const auto layers = [&](std::size_t blocks) {
    const std::size_t rounded_up = (blocks + capacity_.units - 1) / capacity_.units;
    return static_cast<double>(rounded_up);
  };
  const double load = layers(layout.blocks) / layers(blocks_);
  Word phases = 0;
  stream.upload(layout.end);
  while (!encoding.ended()) {
    double work = 0;
    const Launch launch = encoding.cut(rate_.launch_budget(), work);
    const RateEstimator::Clock::time_point start = RateEstimator::Clock::now();
    stream.launch(launch, layout.blocks);
    if (encoding.ended()) stream.download(layout.receipts, layout.end - layout.receipts);
    watchdog_.wait_for(stream, [&] { health_.check(); });
    rate_.record(start, RateEstimator::Clock::now(), load * work);
    phases += launch.phases;
  }
  return phases;
}

void Executor::run(const core::Program& program, std::size_t bound, std::size_t blocks,
                   const std::function<void(Rows)>& fill, const std::function<void(Rows)>& take) {
  const Layout layout(program, kernel_, blocks);
  Encoding encoding(program, bound, kernel_, layout);
  // Receipts start at fresh random values, so no copy of an earlier batch has the right ones.
  const Bytes nonces = random_bytes(blocks * sizeof(Word));

  const Lease lease(*this);
  health_.check();
  try {
    std::byte* const buffer = lease.stream->pinned();
    std::fill_n(buffer, layout.inputs, std::byte{0});
    std::ranges::copy(std::as_bytes(encoding.instructions()), buffer);
    std::ranges::copy(std::as_bytes(std::span(program.listing().constants)), buffer + layout.constants);
    fill(rows_at(buffer + layout.inputs, layout.input_row));
    const auto* const expected = reinterpret_cast<const std::byte*>(nonces.data());
    std::memcpy(buffer + layout.receipts, expected, nonces.size());
    poison(buffer, layout, encoding, kernel_);

    const Word phases = run_launches(*lease.stream, encoding, layout);

    for (std::size_t block = 0; block < blocks; ++block) {
      if (word_at(buffer + layout.receipts, block) != word_at(expected, block) + phases)
        throw BackendError("it returned a stale or unfinished batch");
    }
    if (has_poison(buffer, layout, encoding, kernel_)) throw BackendError("it left a result unwritten");
    health_.check();
    take(rows_at(buffer + layout.outputs, layout.output_row));
  } catch (const std::exception& error) {
    health_.fail(error.what());  // before the next batch can take the stream
    throw;
  }
}

}  // namespace pairslice::host::device
