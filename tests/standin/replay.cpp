#include "tests/standin/replay.hpp"

namespace standin {
namespace {

// A batch's input or output rows.
struct Rows {
  Rows(Region staging, abi::Op element, abi::Op bit) {
    U32 first = ~0U;
    for (const abi::Instruction& in : instructions_in(staging)) {
      if (in.op != element && in.op != bit) continue;
      first = std::min(first, in.rows);
      bytes = in.stride * sizeof(U32);
    }
    start = reinterpret_cast<char*>(staging.data()) + first * sizeof(U32);
  }

  std::string_view operator[](std::size_t lane) const { return {start + lane * bytes, bytes}; }
  void set(std::size_t lane, std::string_view row) const { std::ranges::copy(row, start + lane * bytes); }

  char* start = nullptr;
  std::size_t bytes = 0;
};

}  // namespace

// It ends before the first row that it loads, or at the zeros that pad it.
std::span<const abi::Instruction> instructions_in(Region staging) {
  const auto* const code = reinterpret_cast<const abi::Instruction*>(staging.data());
  std::size_t size = 0;
  for (std::size_t end = staging.size(); (size + 1) * sizeof *code <= end && code[size].phases != 0; ++size) {
    if (code[size].op == abi::kLoad) end = std::min(end, code[size].rows * sizeof(U32));
  }
  return {code, size};
}

void Replay::launch(const Entry& entry, U32 blocks, std::span<const Region> allocations,
                    std::vector<std::vector<std::byte>>& arguments) {
  const Region staging = allocations[*reinterpret_cast<const U64*>(arguments.at(0).data()) >> 32];
  auto& launch = *reinterpret_cast<abi::Launch*>(arguments.at(2).data());
  U32* const receipts = reinterpret_cast<U32*>(staging.data()) + launch.receipts;
  for (U32 block = 0; block < blocks; ++block) receipts[block] += launch.phases;
  if (launch.start.next != 0) return;

  const std::span code = instructions_in(staging);
  std::vector<U32> identity;
  for (const abi::Instruction& in : code) identity.insert(identity.end(), {in.op, in.target, in.value});
  Results& known = programs_[identity];
  launch.phases = 0;
  for (abi::Cursor at{}; at.next < code.size(); abi::advance(&at, &code[at.next]))
    launch.phases += code[at.next].phases;

  // New rows pass through the first block, which is then put back as it was.
  const Rows inputs(staging, abi::kLoad, abi::kLoadBit);
  const Rows outputs(staging, abi::kStore, abi::kStoreBit);
  const std::string first_block(inputs.start, kLanes * inputs.bytes);
  const U32 receipt = receipts[0];
  std::vector<Results::iterator> results;
  std::vector<Results::iterator> fresh;
  for (U32 lane = 0; lane < blocks * kLanes; ++lane) {
    results.push_back(known.find(inputs[lane]));
    if (results.back() == known.end())
      fresh.push_back(results.back() = known.emplace(inputs[lane], "").first);
  }
  for (std::size_t done = 0; done < fresh.size(); done += kLanes) {
    const std::size_t count = std::min<std::size_t>(kLanes, fresh.size() - done);
    for (std::size_t lane = 0; lane < count; ++lane) inputs.set(lane, fresh[done + lane]->first);
    run_grid(entry, 1, entry.most_threads, allocations,
             std::vector<Region>(arguments.begin(), arguments.end()));
    for (std::size_t lane = 0; lane < count; ++lane) fresh[done + lane]->second = outputs[lane];
  }
  inputs.set(0, first_block);
  receipts[0] = receipt;
  for (std::size_t lane = 0; lane < results.size(); ++lane) outputs.set(lane, results[lane]->second);
}

}  // namespace standin
