#include "core/ir/op_facts.hpp"

#include <array>

namespace pairslice::core {
namespace {

using enum ValueKind;

constexpr unsigned kSmall = kBinaryFields | kTernaryFields;
constexpr unsigned kAll = kSmall | kPrimeFields;

constexpr OpFacts::Cost kFree{};
constexpr OpFacts::Cost kHalf{.half_multiplications = 1};
constexpr OpFacts::Cost kWhole{.half_multiplications = 2};
constexpr OpFacts::Cost kLinear{.linear = 1};
constexpr OpFacts::Cost kTransfer{.transfers = 1};

constexpr auto kFacts = std::to_array<OpFacts>({
    {Op::kLoad, "load", kAll, kElement, 0, "", kTransfer},
    {Op::kStore, "store", kAll, kNone, 1, "e", kTransfer},
    {Op::kLoadBit, "load_bit", kAll, kMask, 0, "", kFree},
    {Op::kStoreBit, "store_bit", kAll, kNone, 1, "m", kFree},
    {Op::kSum, "sum", kAll, kElement, 0, "eeee", kLinear},
    {Op::kMultiply, "multiply", kSmall, kElement, 2, "ee", kWhole},
    {Op::kFrobenius, "frobenius", kSmall, kElement, 1, "e", kLinear, true},
    {Op::kRoot, "root", kSmall, kElement, 1, "e", kLinear},
    {Op::kSelect, "select", kAll, kElement, 3, "mee", kLinear},
    {Op::kIsZero, "is_zero", kAll, kMask, 1, "e", kLinear},
    {Op::kCoefficient, "coefficient", kBinaryFields, kMask, 1, "e", kFree},
    {Op::kSign, "sign", kTernaryFields | kPrimeFields, kMask, 1, "e", kLinear},
    {Op::kAddMonomial, "add_monomial", kSmall, kElement, 2, "em", kLinear},
    {Op::kLogic, "logic", kAll, kMask, 0, "mm", kFree},
    {Op::kConstant, "constant", kPrimeFields, kElement, 0, "", kTransfer},
    {Op::kCombine, "combine", kPrimeFields, kElement, 0, "eeeeee", kLinear},
    {Op::kSquare, "square", kPrimeFields, kElement, 1, "e", kWhole, true},
    {Op::kProduct, "product", kPrimeFields, kWide, 2, "ee", kHalf},
    // This is the cost of a square, which has two sources. A product of four takes a third half.
    {Op::kComplexProduct, "complex_product", kPrimeFields, kWide, 2, "eeee", kWhole},
    {Op::kWideSum, "wide_sum", kPrimeFields, kWide, 1, "wwwwww", kLinear},
    {Op::kReduce, "reduce", kPrimeFields, kElement, 1, "wwwwww", kHalf},
    // A product in the tower takes about one multiplication for each coordinate that is gathered.
    {Op::kSpread, "spread", kSmall, kNone, 1, "e", kFree},
    {Op::kTowerProduct, "tower_product", kSmall, kNone, 0, "", kHalf},
    {Op::kGather, "gather", kSmall, kElement, 0, "", kWhole},
    {Op::kLoop, "loop", kAll, kNone, 0, "", kFree},
    {Op::kEnd, "end", kAll, kNone, 0, "", kFree},
});

static_assert([] {
  for (std::size_t i = 0; i < kFacts.size(); ++i) {
    if (kFacts[i].op != static_cast<Op>(i)) return false;
  }
  return kFacts.back().op == Op::kEnd;
}());

}  // namespace

const OpFacts& facts_of(Op op) { return kFacts.at(static_cast<std::size_t>(op)); }

ValueKind source_kind(const Instruction& in, int index) {
  if (in.op == Op::kReduce && index >= in.step) return kElement;
  return static_cast<ValueKind>(std::string_view("emw").find(facts_of(in.op).sources.at(index)));
}

}  // namespace pairslice::core
