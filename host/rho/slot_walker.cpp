#include "host/rho/slot_walker.hpp"

#include <cstring>

namespace pairslice::host::rho {
namespace {

using kernels::rho::kMasks;
using kernels::rho::kMoving;

constexpr std::size_t kRowBytes = sizeof(Element) + sizeof(std::uint64_t);

// The field of the kernels' polynomial basis. Any other of its degree maps to it through their common normal
// basis.
const Field& polynomial_field() {
  static const Field field({kernels::rho::kPolynomialDegree, 13, 2, 1, 0});
  return field;
}

// Bits of `value` go to one lane of consecutive words.
void scatter(std::byte* first, std::size_t word_bytes, std::size_t lane, const Element& value, int bits) {
  first += lane / 8;
  const std::byte mask = std::byte{1} << lane % 8;
  for (int i = 0; i < bits; ++i, first += word_bytes)
    *first = (*first & ~mask) | static_cast<std::byte>(value.bit(i)) << lane % 8;
}

}  // namespace

SlotWalker::SlotWalker(const Curve& curve, const kernels::rho::Layout& layout, Basis basis, int limit)
    : curve_(curve),
      layout_(layout),
      limit_(limit),
      kernel_field_(basis == Basis::kPolynomial ? &polynomial_field() : nullptr) {}

Setting SlotWalker::setting(std::size_t slices) const {
  return {curve_.field().degree(), kernel_field_ != nullptr ? Basis::kPolynomial : Basis::kNormal, curve_.a(),
          limit_, slices};
}

void SlotWalker::write(std::byte* slot, std::size_t lane, const Element& normal) const {
  const Element value = kernel_field_ != nullptr ? kernel_field_->from_normal(normal) : normal;
  if (layout_.mask_word == 0) {
    std::memcpy(slot + lane * kRowBytes, value.words.data(), sizeof value.words);
  } else {
    scatter(slot, layout_.lanes / 8, lane, value, curve_.field().degree());
  }
}

Element SlotWalker::read(const std::byte* slot, std::size_t lane) const {
  Element value;
  if (layout_.mask_word == 0) {
    std::memcpy(value.words.data(), slot + lane * kRowBytes, sizeof value.words);
  } else {
    for (int i = 0; i < curve_.field().degree(); ++i, slot += layout_.lanes / 8)
      value.words[i / 64] |= (std::to_integer<std::uint64_t>(slot[lane / 8]) >> lane % 8 & 1) << i % 64;
  }
  return curve_.field().from_normal(kernel_field_ != nullptr ? kernel_field_->to_normal(value) : value);
}

void SlotWalker::put(std::size_t lane, const Point& point) {
  const Field& field = curve_.field();
  std::byte* const x = points(lane / layout_.lanes);
  lane %= layout_.lanes;
  const Element normal = field.to_normal(point.x);
  write(x, lane, normal);
  write(x + layout_.slot_bytes, lane, field.to_normal(point.y));

  const int weight = normal.weight();
  const std::uint64_t masks = (jump_for(weight) - kernels::rho::kLeastJump) |
                              (stops_at(weight, limit_, field.degree()) ? 0 : 1 << kMoving);
  const std::size_t word_bytes = layout_.lanes / 8;
  if (layout_.mask_word == 0) {
    std::memcpy(x + lane * kRowBytes + sizeof(Element), &masks, sizeof masks);
  } else {
    scatter(x + layout_.mask_word * word_bytes, word_bytes, lane, {{masks}}, kMasks);
  }
}

Point SlotWalker::get(std::size_t lane) const {
  const std::byte* const x = points(lane / layout_.lanes);
  return {read(x, lane % layout_.lanes), read(x + layout_.slot_bytes, lane % layout_.lanes)};
}

std::vector<std::size_t> SlotWalker::stopped() const {
  std::vector<std::size_t> found;
  for (std::size_t first = 0, all = lanes(); first < all; first += layout_.lanes) {
    const std::byte* const x = points(first / layout_.lanes);
    const std::size_t count = std::min(layout_.lanes, all - first);
    if (layout_.mask_word == 0) {
      for (std::size_t lane = 0; lane < count; ++lane) {
        if ((x[lane * kRowBytes + sizeof(Element)] >> +kMoving & std::byte{1}) == std::byte{0})
          found.push_back(first + lane);
      }
      continue;
    }
    const std::byte* const moving = x + (layout_.mask_word + kMoving) * (layout_.lanes / 8);
    for (std::size_t lane = 0; lane < count; lane += 32) {
      std::uint32_t word = 0;
      std::memcpy(&word, moving + lane / 8, sizeof word);
      for (word = ~word; word != 0; word &= word - 1) found.push_back(first + lane + std::countr_zero(word));
    }
  }
  return found;
}

}  // namespace pairslice::host::rho
