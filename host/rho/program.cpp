#include "host/rho/program.hpp"

#include <bit>
#include <utility>

namespace pairslice::host::rho {
namespace {

using namespace kernels::rho;
using Slot = unsigned;

constexpr unsigned kSharedSlots = 6;
constexpr unsigned kKeptPerSlice = 3;

class Builder {
 public:
  explicit Builder(const Setting& setting)
      : setting_(setting),
        normal_(setting.basis == Basis::kNormal),
        running_(count_point_slots(setting.slices)) {}

  // Slice i has the run d_i = x + σ^j(x) and the rise e_i = y + σ^j(y). Montgomery's trick keeps
  // w_i = e_i d_0 ... d_(i-1), so that one inverse of d_0 ... d_i gives both the slope e_i / d_i and the next
  // inverse. That is five products a step.
  Program step(unsigned slices) {
    Slot product = 0;
    for (unsigned i = 0; i < slices; ++i) {
      const Slice slice = slice_at(i);
      add({kJump, slice.run, slice.x, slice.x, 0, 1});
      const Slot run = factor(slice.run, slice.run_factor);
      if (i == 0) {
        add({kJump, normal_ ? first_ : slice.kept, slice.y, slice.x});
        if (normal_) factor(first_, slice.kept);
        product = slices == 1 ? slice.run : run;
        continue;
      }
      add({kJump, first_, slice.y, slice.x});
      add({kFactorProduct, slice.kept, product, factor(first_, second_)});
      add({i + 1 == slices ? kProduct : kFactorProduct, running_, product, run});
      product = running_;
    }
    const Slot inverse = factor(invert(product, normal_ ? first_ : running_), running_);
    for (unsigned i = slices; i-- > 0;) {
      const Slice slice = slice_at(i);
      add({kProduct, first_, inverse, slice.kept});
      if (i != 0) add({kFactorProduct, inverse, inverse, normal_ ? slice.run_factor : slice.run});
      follow(slice, first_);
    }
    return std::move(program_);
  }

  Program part(Part part) {
    const Slice slice = slice_at(0);
    switch (part) {
      case Part::kSquaring: add({kPower, first_, slice.x, 0, 0, 1}); break;
      case Part::kManySquarings: add({kPower, first_, slice.x, 0, 0, kManySquarings}); break;
      case Part::kJump: add({kJump, first_, slice.y, slice.x}); break;
      case Part::kMultiplication:
        add({kProduct, third_, factor(slice.x, first_), factor(slice.y, second_)});
        break;
      case Part::kAddition: add({kAdd, first_, slice.x, slice.y}); break;
      case Part::kInversion: invert(slice.x, running_); break;
      case Part::kConversion: in_normal_basis(slice.x, first_); break;
      case Part::kWeight: add({kWeigh, first_, slice.x}); break;
    }
    return std::move(program_);
  }

 private:
  struct Slice {
    Slot x, y, run, run_factor, kept;
  };

  [[nodiscard]] Slice slice_at(unsigned i) const {
    const Slot own = running_ + kSharedSlots + kKeptPerSlice * i;
    return {2 * i, 2 * i + 1, own, own + 1, own + 2};
  }

  void add(const Action& action) { program_.push_back(action); }

  // These two return where the result is: in `spare`, unless there is nothing to do.
  Slot factor(Slot element, Slot spare) {
    if (normal_) add({kToFactor, spare, element});
    return normal_ ? spare : element;
  }
  Slot in_normal_basis(Slot element, Slot spare) {
    if (!normal_) add({kToNormal, spare, element});
    return normal_ ? element : spare;
  }

  // Itoh and Tsujii's chain, as in Field::invert. `target` may be `a` or first_.
  Slot invert(Slot a, Slot target) {
    const auto ones = static_cast<unsigned>(setting_.degree - 1);
    const Slot base = factor(a, fifth_);
    Slot power = a;
    const auto extend = [&](unsigned count, Slot other) {
      add({kPower, first_, power, 0, 0, count});
      add({kProduct, fourth_, factor(first_, second_), other});
      power = fourth_;
    };
    for (int bit = static_cast<int>(std::bit_width(ones)) - 2; bit >= 0; --bit) {
      extend(ones >> (bit + 1), power == a ? base : factor(power, third_));
      if ((ones >> bit & 1) != 0) extend(1, base);
    }
    add({kPower, target, power, 0, 0, 1});
    return target;
  }

  // x3 = λ² + λ + d + a, and y3 = λ (x + x3) + x3 + y.
  void follow(const Slice& slice, Slot slope) {
    const unsigned ones = !setting_.a ? 0 : normal_ ? setting_.degree : 1;
    add({kPower, second_, slope, 0, 0, 1});
    add({kChord, second_, slope, slice.x, slice.run, ones});
    add({kWeigh, slice.x, in_normal_basis(slice.x, third_), 0, 0, static_cast<unsigned>(setting_.limit)});
    const Slot slope_factor = factor(slope, third_);
    add({kProduct, second_, slope_factor, factor(second_, first_)});
    add({kAdd, slice.y, slice.y, second_});
  }

  Setting setting_;
  bool normal_;
  Slot running_;  // the product of runs, and then its inverse
  Slot first_ = running_ + 1;
  Slot second_ = running_ + 2;
  Slot third_ = running_ + 3;
  Slot fourth_ = running_ + 4;
  Slot fifth_ = running_ + 5;
  Program program_;
};

}  // namespace

std::size_t count_slots(std::size_t slices) {
  return count_point_slots(slices) + kSharedSlots + kKeptPerSlice * slices;
}

Program step_program(const Setting& setting, std::size_t slices) { return Builder(setting).step(slices); }

Program part_program(const Setting& setting, Part part) { return Builder(setting).part(part); }

}  // namespace pairslice::host::rho
