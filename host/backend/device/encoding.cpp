#include "host/backend/device/encoding.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace pairslice::host::device {
namespace {

namespace abi = kernels::device;

constexpr std::size_t kRowWordBytes = sizeof(std::uint64_t);

}  // namespace

Layout::Layout(const core::Program& program, const Lowered& lowered, std::size_t block_count)
    : blocks(block_count),
      lanes(blocks * abi::kLanes),
      output_row(kRowWordBytes * program.output_words.at(0)),
      widest_input(kRowWordBytes * std::ranges::max(program.input_words)),
      addresses(aligned((lowered.instruction_words() + lowered.tables.size()) * sizeof(Word))),
      spot_checks(addresses + aligned((1 + program.input_words.size() * lanes) * sizeof(Word))),
      receipts(spot_checks + aligned(kSpotChecks * widest_input)),
      outputs(receipts + aligned(blocks * sizeof(Word))),
      inputs(outputs + lanes * output_row),
      end(inputs +
          lanes * kRowWordBytes * std::reduce(program.input_words.begin(), program.input_words.end())),
      scratch(aligned(lowered.scratch_words * sizeof(Word))) {}

Encoding::Encoding(const Lowered& lowered, std::size_t bound, const Layout& layout, std::size_t base)
    : lowered_(lowered),
      layout_(layout),
      instructions_(lowered.instructions),
      next_{.receipts = in_words(base + layout.receipts),
            .scratch_stride = in_words(layout.scratch),
            .code = in_words(base),
            .local_quads = static_cast<Word>(lowered.local_quads)} {
  for (abi::Instruction& in : instructions_) {
    if (in.op >= abi::kLoop && in.value == static_cast<Word>(core::kRunTimeBound)) {
      in.value = static_cast<Word>(bound);
    } else if (in.op == abi::kLoad || in.op == abi::kLoadBit) {
      const bool constant = in.stride == Lowered::kFromTables;
      in.rows = in_words(base + layout.addresses) +
                (constant ? 0 : 1 + in.stride * static_cast<Word>(layout.lanes));
      in.stride = constant ? 0 : 1;
    } else if (in.op == abi::kStore || in.op == abi::kStoreBit) {
      in.rows = in_words(base + layout.outputs) + (in.op == abi::kStore ? in.value : 0);
      in.stride = in_words(layout.output_row);
    }
    if (in.op == abi::kStore) stored_elements_.push_back(in.value);
  }
}

void Encoding::write(std::byte* pinned) const {
  std::fill_n(pinned, layout_.addresses, std::byte{0});
  std::byte* const tables = std::ranges::copy(std::as_bytes(std::span(instructions_)), pinned).out;
  std::ranges::copy(std::as_bytes(std::span(lowered_.tables)), tables);
  const Word constants = next_.code + in_words(tables - pinned);
  std::memcpy(pinned + layout_.addresses, &constants, sizeof constants);
}

Launch Encoding::cut(double budget, double& work) {
  Launch launch = next_;
  work = 0;
  do {
    const abi::Instruction& in = instructions_[next_.start.next];
    work += lowered_.work[next_.start.next];
    launch.phases += in.phases;
    abi::advance_or_skip(&next_.start, &in);
  } while (!ended() && work + lowered_.work[next_.start.next] <= budget);
  return launch;
}

}  // namespace pairslice::host::device
