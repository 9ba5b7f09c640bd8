#include "core/field/prime/ledger.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace pairslice::core::prime {
namespace {

thread_local Ledger* current_ledger = nullptr;

int total_factor(const Element& form) {
  int total = 0;
  for (const Element::Term& term : form.span()) total += std::abs(term.factor);
  return total;
}

// The multiple of p that keeps a combination positive. It is rounded up by at least p/50, which keeps the top
// limb positive even before the carries.
int offset_for(const Bounds& bounds) {
  return bounds.below == 0 ? 0 : static_cast<int>(bounds.below + 0.02) + 1;
}

// Kernels take the terms that are added first.
template <class Visit>
void positive_first(const Element& form, const Visit& visit) {
  for (const bool positive : {true, false}) {
    for (const Element::Term& term : form.span()) {
      if ((term.factor > 0) == positive) visit(term);
    }
  }
}

}  // namespace

Ledger::Ledger(Recorder& recorder) : recorder_(recorder), constants_{Residue::of({1})} {
  if (current_ledger != nullptr) throw std::logic_error("recordings cannot nest");
  current_ledger = this;
}

Ledger::~Ledger() { current_ledger = nullptr; }

Ledger& Ledger::current() {
  if (current_ledger == nullptr) throw std::logic_error("nothing is being recorded");
  return *current_ledger;
}

Bounds Ledger::bounds(const Element& form) const {
  Bounds total;
  for (const auto& [id, factor] : form.span()) {
    Bounds term = id < 0 ? Bounds{LazyLimits::kTrimmed} : bounds_.at(id);
    if (factor < 0) term = {term.below, term.above, term.subtracted, term.added};
    const int size = std::abs(factor);
    total = {total.above + size * term.above, total.below + size * term.below,
             total.added + size * term.added, total.subtracted + size * term.subtracted};
  }
  return total;
}

bool Ledger::in_range(const Element& form) const {
  const Bounds all = bounds(form);
  if (form.wide) {
    return std::max(all.above, all.below) <= LazyLimits::kRadix &&
           std::max(all.added, all.subtracted) <= LazyLimits::kProducts;
  }
  return offset_for(all) <= LazyLimits::kOffset && all.above + offset_for(all) <= LazyLimits::kCombination;
}

bool Ledger::fits(const Element& form) const {
  return total_factor(form) <= (form.wide ? kMaxSources : LazyLimits::kFactors) && in_range(form);
}

int Ledger::emit(const Instruction& instruction, std::initializer_list<int> operands, const Bounds& bounds) {
  const int id = recorder_.emit(instruction, operands);
  vouch(id, bounds);
  return id;
}

void Ledger::vouch(int id, const Bounds& bounds) {
  if (bounds_.size() <= static_cast<std::size_t>(id)) bounds_.resize(2 * id + 1);
  bounds_[id] = bounds;
  const bool wide = bounds.added + bounds.subtracted != 0;
  if (wide ? !in_range(Element::of(id, true)) : bounds.above > LazyLimits::kElement || bounds.below != 0)
    throw std::logic_error("a value passes the limits of lazy reduction");
}

void Ledger::forget() {
  values_.clear();
  wide_values_.clear();
}

Element Ledger::constant(const Residue& residue) {
  if (residue == Residue{}) return Element::zero();
  const auto index = std::ranges::find(constants_, residue) - constants_.begin();
  if (index == std::ssize(constants_)) constants_.push_back(residue);
  return Element::of(Element::kOneId - static_cast<int>(index));
}

int Ledger::value(const Element& form, double most) {
  const bool plain = form.size == 1 && form.terms[0].factor == 1 && !form.wide;
  int id = form.terms[0].id;
  if (!plain || id < 0) {
    if (!fits(form)) throw std::logic_error("a form passes the limits of lazy reduction");
    if (const auto known = values_.find(form); known != values_.end()) {
      id = known->second;
    } else if (plain) {
      const int word = recorder_.constant(constants_.at(Element::kOneId - id).words);
      id = values_[form] = emit({.op = Op::kConstant, .value = word}, {}, {LazyLimits::kTrimmed});
    } else {
      id = values_[form] = form.wide ? reduce(form) : combine(form, most);
    }
  }
  return bounds_.at(id).above <= most ? id : combine(Element::of(id), most);
}

Element Ledger::collapse(const Element& form) {
  if (!form.wide) return Element::of(value(form));
  if (total_factor(form) == 1) return form;
  if (!wide_values_.contains(form)) wide_values_[form] = sum_wide(Op::kWideSum, form, bounds(form));
  return Element::of(wide_values_.at(form), true);
}

// Where the value may be negative, a kernel adds p.
int Ledger::reduce(const Element& form) {
  const Bounds all = bounds(form);
  return sum_wide(Op::kReduce, form,
                  {all.above / LazyLimits::kRadix + LazyLimits::kReduction + (all.below != 0 ? 1 : 0)});
}

int Ledger::sum_wide(Op op, const Element& form, const Bounds& result) {
  Instruction in{.op = op, .value = bounds(form).below != 0 ? 1 : 0};
  positive_first(form, [&](const Element::Term& term) {
    for (int k = std::abs(term.factor); k != 0; --k) in.source[in.arity++] = term.id;
    if (term.factor > 0) in.step = in.arity;
  });
  return emit(in, {}, result);
}

int Ledger::combine(const Element& form, double most) {
  const Bounds all = bounds(form);
  Instruction in{.op = Op::kCombine, .value = offset_for(all)};
  positive_first(form, [&](const Element::Term& term) {
    in.factor[in.arity] = static_cast<std::int8_t>(term.factor);
    in.source[in.arity++] = value(Element::of(term.id));
  });
  const double above = all.above + in.value;
  in.step = above > most ? 1 : 0;
  return emit(in, {}, {above > most ? LazyLimits::kTrimmed : above});
}

}  // namespace pairslice::core::prime
