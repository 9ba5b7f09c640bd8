// The bounds of every recorded value of GF(p), and the instructions that turn linear forms into values.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/field/prime/element.hpp"

namespace pairslice::core::prime {

// A value lies between -below and above: in multiples of p, or if it is wide, of p^2. A wide one is also a
// sum of `added` products less `subtracted` others, column by column.
struct Bounds {
  double above = 0, below = 0;
  int added = 0, subtracted = 0;
};

// While one exists, the elements of its thread record into it. A broken limit throws std::logic_error.
class Ledger {
 public:
  Ledger(Recorder& recorder, const PrimeField& field);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger();
  static Ledger& current();

  [[nodiscard]] Recorder& recorder() const { return recorder_; }
  [[nodiscard]] const PrimeField& field() const { return field_; }
  [[nodiscard]] const LazyLimits& limits() const { return field_.limits; }
  [[nodiscard]] Bounds bounds(const Element& form) const;
  // Whether a kernel can hold the form's value, however many instructions it takes; and whether one does.
  [[nodiscard]] bool in_range(const Element& form) const;
  [[nodiscard]] bool fits(const Element& form) const;

  // A value that is not wide, equal to `form` modulo p and at most `most` times p.
  int value(const Element& form, double most);
  int value(const Element& form) { return value(form, limits().element); }
  int operand(const Element& form) { return value(form, limits().operand); }
  // The value of wide + addend, if one instruction can compute it.
  std::optional<int> reduce_and_add(const Element& wide, const Element& addend);
  // The form as one term, wide if it was.
  Element collapse(const Element& form);

  Element constant(const Integer& n);
  // Returns the instruction's target, whose bounds the caller vouches for.
  int emit(const Instruction& instruction, std::initializer_list<int> operands, const Bounds& bounds);
  void vouch(int id, const Bounds& bounds);
  // At a loop's edge, what was computed may be out of reach or out of date.
  void forget();

 private:
  [[nodiscard]] Bounds reduced_bounds(const Element& wide, const Element& addend) const;
  int sum(const Element& wide, const Element& addend, double most);
  bool trim_at_source(int id);

  Recorder& recorder_;
  const PrimeField& field_;
  std::vector<Bounds> bounds_;  // by value
  std::vector<Integer> constants_;
  std::map<Element, int> values_;
  std::map<Element, int> wide_values_;
};

}  // namespace pairslice::core::prime
