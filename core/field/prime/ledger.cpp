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

// The multiple of p that keeps a sum positive. It is rounded up by at least p/50, which covers the carries
// that a kernel leaves out when it estimates a quotient.
int offset_for(const Bounds& bounds) { return static_cast<int>(bounds.below + 0.02) + 1; }

bool sum_in_range(const Bounds& bounds) {
  return offset_for(bounds) <= LazyLimits::kOffset &&
         bounds.above + offset_for(bounds) <= LazyLimits::kCombination;
}

void append_source(Instruction& in, int id, int factor) {
  in.factor[in.arity] = static_cast<std::int8_t>(factor);
  in.source[in.arity++] = id;
}

// The terms that are plainly added come first, since a kernel can start from one of those.
Element plain_first(Element form) {
  std::stable_partition(form.terms.begin(), form.terms.begin() + form.size,
                        [](const Element::Term& term) { return term.factor == 1; });
  return form;
}

}  // namespace

Ledger::Ledger(Recorder& recorder, const PrimeField& field)
    : recorder_(recorder), field_(field), constants_{Integer{1}} {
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

Bounds Ledger::reduced_bounds(const Element& wide, const Element& addend) const {
  Bounds total = bounds(addend);
  if (wide.size == 0) return total;
  total.above += bounds(wide).above / limits().radix + LazyLimits::kReduction;
  total.below += bounds(wide).below / limits().radix;
  return total;
}

bool Ledger::in_range(const Element& form) const {
  const Bounds all = bounds(form);
  if (!form.wide) return sum_in_range(all);
  // A wide value may change its sign, so both bounds keep to the limit of the lower one.
  return std::max(all.added, all.subtracted) <= limits().products &&
         std::max(all.above, all.below) / limits().radix + 1 < LazyLimits::kOffset;
}

// A wide form's factors are limited by its count of products.
bool Ledger::fits(const Element& form) const {
  return (form.wide || total_factor(form) <= LazyLimits::kFactors) && in_range(form);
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
  if (wide ? !in_range(Element::of(id, true)) : bounds.above > limits().element || bounds.below != 0)
    throw std::logic_error("a value passes the limits of lazy reduction");
}

void Ledger::forget() {
  values_.clear();
  wide_values_.clear();
}

Element Ledger::constant(const Integer& n) {
  if (!is_below(n, field_.p)) throw std::logic_error("a constant is not reduced");
  if (n == Integer{}) return Element::zero();
  const auto index = std::ranges::find(constants_, n) - constants_.begin();
  if (index == std::ssize(constants_)) constants_.push_back(n);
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
      const Residue row = field_.residue(constants_.at(Element::kOneId - id));
      const int word = recorder_.constant(std::span(row.words).first(field_.words));
      id = values_[form] = emit({.op = Op::kConstant, .value = word}, {}, {LazyLimits::kTrimmed});
    } else {
      id = values_[form] = form.wide ? sum(form, {}, most) : sum({}, form, most);
    }
  }
  return bounds_.at(id).above <= most || trim_at_source(id) ? id : sum({}, Element::of(id), most);
}

std::optional<int> Ledger::reduce_and_add(const Element& wide, const Element& addend) {
  if (!wide.wide || addend.wide || wide.size + addend.size > kMaxSources ||
      !sum_in_range(reduced_bounds(wide, addend)))
    return std::nullopt;
  return sum(wide, addend, limits().element);
}

Element Ledger::collapse(const Element& form) {
  if (!form.wide) return Element::of(value(form));
  if (total_factor(form) == 1) return form;
  if (!wide_values_.contains(form)) {
    Instruction in{.op = Op::kWideSum};
    const Element sorted = plain_first(form);
    for (const auto& [id, factor] : sorted.span()) append_source(in, id, factor);
    wide_values_[form] = emit(in, {}, bounds(form));
  }
  return Element::of(wide_values_.at(form), true);
}

int Ledger::sum(const Element& wide, const Element& addend, double most) {
  const auto largest = [&] {
    const Bounds all = reduced_bounds(wide, addend);
    return all.above + (all.below != 0 ? offset_for(all) : 0);
  };
  // Large terms are likely to be in other sums too, so they are trimmed instead of the sum, if that is
  // enough.
  const double share = most / std::max(total_factor(addend), 1);
  for (const Element::Term& term : addend.span()) {
    if (wide.size == 0 && share >= 2 && largest() > most && term.id >= 0 && bounds_.at(term.id).above > share)
      trim_at_source(term.id);
  }

  const Bounds all = reduced_bounds(wide, addend);
  Instruction in{
      .op = wide.size == 0 ? Op::kCombine : Op::kReduce, .trims = largest() > most, .step = wide.size};
  in.value = in.trims || all.below != 0 ? offset_for(all) : 0;
  for (const Element& part : {plain_first(wide), plain_first(addend)}) {
    for (const auto& [id, factor] : part.span())
      append_source(in, id < 0 ? value(Element::of(id)) : id, factor);
  }
  return emit(in, {}, {in.trims ? LazyLimits::kTrimmed : largest()});
}

// Makes the instruction that computed a value trim it, if it can. Whatever has used the value since relied
// only on an upper bound, which still holds.
bool Ledger::trim_at_source(int id) {
  Instruction& in = recorder_.definition(id);
  if (in.op != Op::kCombine && in.op != Op::kReduce) return false;
  if (bounds_.at(id).above <= LazyLimits::kTrimmed) return true;
  in.trims = true;
  in.value = std::max(in.value, 1);
  bounds_.at(id) = {LazyLimits::kTrimmed};
  return true;
}

}  // namespace pairslice::core::prime
