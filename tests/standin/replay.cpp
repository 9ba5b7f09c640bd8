#include "tests/standin/replay.hpp"

namespace standin {
namespace {

namespace core = pairslice::core;

// A batch's input and output rows.
class Rows {
 public:
  // A bit that a loop steps through may lie in any word that the loop reaches.
  Rows(const Batch& batch, std::size_t element_words) : words_(batch.words) {
    U32 longest_loop = 1;
    for (const abi::Instruction& in : batch.instructions()) {
      if (in.op == abi::kLoop) longest_loop = std::max(longest_loop, in.value);
      if (in.op == abi::kLoad && in.stride != 0) extend(in.rows, in.value + element_words);
      if (in.op == abi::kLoadBit) extend(in.rows, (in.value + in.step * (longest_loop - 1)) / 32 + 1);
      if (in.op != abi::kStore && in.op != abi::kStoreBit) continue;
      outputs_ = in.rows - (in.op == abi::kStore ? in.value : 0);
      stride_ = in.stride;
    }
  }

  void read_input(U32 lane, std::string& row) const {
    row.clear();
    for (const auto& [addresses, length] : ports_)
      row.append(reinterpret_cast<const char*>(words_ + words_[addresses + lane]), length * sizeof(U32));
  }
  void swap_inputs(U32 lane, U32 other) const {
    for (const auto& [addresses, length] : ports_)
      std::swap(words_[addresses + lane], words_[addresses + other]);
  }
  [[nodiscard]] std::span<U32> output(std::size_t lane) const {
    return {words_ + outputs_ + lane * stride_, stride_};
  }

 private:
  void extend(U32 addresses, std::size_t length) { ports_[addresses] = std::max(ports_[addresses], length); }

  U32* words_;
  std::map<U32, std::size_t> ports_;  // where a port's addresses are, and the words that are read of a row
  U32 outputs_ = 0;
  U32 stride_ = 0;
};

}  // namespace

core::FieldShape field_of(const Entry& entry) {
  for (const core::prime::PrimeField& field : core::prime::kFields) {
    if (entry.name.ends_with(field.name)) return core::shape_of(field.id);
  }
  return core::shape_of(entry.name.ends_with("gf3m509") ? core::FieldId::kGf3m509 : core::FieldId::kGf2m1223);
}

Batch::Batch(std::span<const Region> allocations, Arguments& arguments, U32 blocks)
    : words(reinterpret_cast<U32*>(
          allocations[*reinterpret_cast<const U64*>(arguments.at(0).data()) >> 32].data())),
      launch(*reinterpret_cast<abi::Launch*>(arguments.at(2).data())),
      lanes(blocks * abi::kLanes) {}

// They end before the constants and the addresses, or at the zeros that pad them.
std::span<const abi::Instruction> Batch::instructions() const {
  constexpr std::size_t kWords = sizeof(abi::Instruction) / sizeof(U32);
  const auto* const code = reinterpret_cast<const abi::Instruction*>(words + launch.code);
  std::size_t size = 0;
  for (U32 end = launch.receipts; launch.code + (size + 1) * kWords <= end && code[size].phases != 0;
       ++size) {
    const abi::Instruction& in = code[size];
    if (in.op == abi::kLoad) end = std::min(end, in.stride == 0 ? words[in.rows] : in.rows);
  }
  return {code, size};
}

void Replay::launch(const Entry& entry, const Grid& grid, std::span<const Region> allocations,
                    Arguments& arguments) {
  const Batch batch(allocations, arguments, grid.blocks);
  abi::Launch& launch = batch.launch;
  U32* const receipts = batch.words + launch.receipts;
  for (U32 block = 0; block < grid.blocks; ++block) receipts[block] += launch.phases;
  if (launch.start.next != 0) return;

  const std::span code = batch.instructions();
  std::vector<U32> identity;
  for (const abi::Instruction& in : code) identity.insert(identity.end(), {in.op, in.target, in.value});
  Results& known = programs_[identity];
  launch.phases = 0;
  for (abi::Cursor at{}; at.next < code.size(); abi::advance_or_skip(&at, &code[at.next]))
    launch.phases += code[at.next].phases;

  const Rows rows(batch, 2 * field_of(entry).words);
  std::vector<std::vector<U32>*> results;
  std::vector<U32> fresh;
  std::string row;
  for (U32 lane = 0; lane < batch.lanes; ++lane) {
    rows.read_input(lane, row);
    const auto [found, is_new] = known.try_emplace(row);
    results.push_back(&found->second);
    if (is_new) fresh.push_back(lane);
  }
  // New rows are moved to the front, and only those lanes run.
  for (U32 lane = 0; lane < fresh.size(); ++lane) rows.swap_inputs(lane, fresh[lane]);
  const auto blocks = static_cast<U32>((fresh.size() + abi::kLanes - 1) / abi::kLanes);
  const std::vector<U32> signed_receipts(receipts, receipts + blocks);
  // A block of as many threads as lanes is vertical, and can do without its idle threads.
  const U32 threads = grid.threads == abi::kLanes ? std::min<U32>(grid.threads, fresh.size()) : grid.threads;
  run_grid(entry, {blocks, threads, grid.shared_bytes}, allocations,
           std::vector<Region>(arguments.begin(), arguments.end()));
  std::ranges::copy(signed_receipts, receipts);
  for (U32 lane = 0; lane < fresh.size(); ++lane)
    results[fresh[lane]]->assign(rows.output(lane).begin(), rows.output(lane).end());
  for (U32 lane = 0; lane < batch.lanes; ++lane) std::ranges::copy(*results[lane], rows.output(lane).begin());
}

}  // namespace standin
