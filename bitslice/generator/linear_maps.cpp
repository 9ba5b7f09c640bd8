#include "bitslice/generator/linear_maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "core/field/gf3m509.hpp"

namespace pairslice::generator {
namespace {

using Field = core::Gf3m509;
constexpr int kDegree = Field::kDegree;

// The sum over n < count of ±array[source + n step] z^(power + n stride).
struct Copy {
  bool negative;
  char array;
  int power, stride, source, step, count;
};

// The words ±array[source + k step], which count for each k in [first, last).
struct Term {
  bool negative;
  char array;
  int source, step, first, last;
};

// out[target + k stride] = the sum of the terms, for k < count.
struct Sweep {
  int target, stride, count;
  std::vector<Term> terms;
};

struct Function {
  std::string name;
  bool reads_quotient;
  std::vector<Sweep> sweeps;
};

// The first `size` coefficients of the sum of `copies`, whose strides are 1 or `stride`.
std::vector<Sweep> gather(const std::vector<Copy>& copies, int size, int stride) {
  std::vector<Sweep> sweeps;
  for (int target = 0; target < stride; ++target) {
    Sweep sweep{target, stride, (size - target + stride - 1) / stride, {}};
    for (const Copy& copy : copies) {
      if ((target - copy.power) % copy.stride != 0) continue;
      const int n = (target - copy.power) / copy.stride;
      const int pace = stride / copy.stride;
      Term term{copy.negative, copy.array, copy.source + n * copy.step, pace * copy.step, 0, sweep.count};
      while (n + term.first * pace < 0) ++term.first;
      while (n + (term.last - 1) * pace >= copy.count) --term.last;
      if (term.first < term.last) sweep.terms.push_back(term);
    }
    std::ranges::stable_sort(sweep.terms, {}, &Term::negative);
    sweeps.push_back(sweep);
  }
  return sweeps;
}

// With z^m = g, and 1 / (1 - g z^-m) = the sum of s_e z^-e, the quotient is h_j = the sum of s_e c_(m + j +
// e). The remainder is c + g h, below z^m.
void add_map(std::vector<Function>& functions, const std::string& name, const std::vector<Copy>& c) {
  int length = 0;
  for (const Copy& copy : c) length = std::max(length, copy.power + (copy.count - 1) * copy.stride + 1);
  std::vector<int> series(length - kDegree);
  std::vector<Copy> quotient;
  for (int e = 0; e < length - kDegree; ++e) {
    series[e] = e == 0 ? 1 : 0;
    for (const auto [power, negative] : Field::kOverflow) {
      if (e >= kDegree - power)
        series[e] = (series[e] + (negative ? 2 : 1) * series[e - kDegree + power]) % 3;
    }
    if (series[e] == 0) continue;
    for (Copy copy : c) {
      copy.negative = copy.negative != (series[e] == 2);
      copy.power -= kDegree + e;
      quotient.push_back(copy);
    }
  }
  const int size = std::min(kDegree, length - kDegree);
  std::vector<Copy> remainder = c;
  for (const auto [power, negative] : Field::kOverflow)
    remainder.push_back({negative, 'h', power, 1, 0, 1, size});
  functions.push_back({name + "_quotient", false, gather(quotient, size, c[0].stride)});
  functions.push_back({name + "_remainder", true, gather(remainder, kDegree, c[0].stride)});
}

std::vector<Function> functions() {
  std::vector<Function> all;
  add_map(all, "product", {{false, 'a', 0, 1, 0, 1, 2 * kDegree - 1}});
  add_map(all, "cube", {{false, 'a', 0, 3, 0, 1, kDegree}});
  // a = a0^3 + z a1^3 + z^2 a2^3, where a_i has every third coefficient.
  const auto third = [](int i, Field::Term by) {
    return Copy{by.negative, 'a', by.power, 1, i, 3, (kDegree - i + 2) / 3};
  };
  std::vector root{third(0, {0, false})};
  for (const Field::Term term : Field::kRootOfZ) root.push_back(third(1, term));
  for (const Field::Term term : Field::kRootOfZ2) root.push_back(third(2, term));
  add_map(all, "root", root);
  return all;
}

std::string operand(const Term& term) {
  return fmt::format("{}[{} + {} * k]", term.array, term.source, term.step);
}

// Prints a loop for each stretch of k over which the same terms apply.
std::string loops(const Sweep& sweep) {
  std::set<int> ends{sweep.count};
  for (const Term& term : sweep.terms) ends.insert({term.first, term.last});
  std::string text;
  for (int first = 0; const int last : ends) {
    std::string sum;
    for (const Term& term : sweep.terms) {
      if (term.first > first || term.last < last) continue;
      sum += (term.negative ? " - " : sum.empty() ? " " : " + ") + operand(term);
    }
    if (first != last) {
      text += fmt::format("    for (std::ptrdiff_t k = {}; k < {}; ++k) out[{} + {} * k] ={};\n", first, last,
                          sweep.target, sweep.stride, sum.empty() ? " Trit{}" : sum);
    }
    first = last;
  }
  return text;
}

// The statement in which thread t writes k = first + t.
std::string round(const Sweep& sweep, int first, int threads) {
  const int last = std::min(first + threads, sweep.count);
  std::vector<Term> terms = sweep.terms;
  std::erase_if(terms, [=](const Term& term) { return term.last <= first || term.first >= last; });
  const auto is_partial = [=](const Term& term) { return term.first > first || term.last < last; };
  std::ranges::stable_sort(terms, {}, is_partial);

  const bool starts = !terms.empty() && !is_partial(terms[0]);
  std::string text = fmt::format("  k = (int)thread + {};\n  if (k < {}) {{\n    Pair t = {};\n", first, last,
                                 !starts             ? "trit(0, 0)"
                                 : terms[0].negative ? "negated(" + operand(terms[0]) + ")"
                                                     : operand(terms[0]));
  for (std::size_t i = starts ? 1 : 0; i < terms.size(); ++i) {
    const Term& term = terms[i];
    const std::string guard =
        is_partial(term) ? fmt::format("if (k >= {} && k < {}) ", term.first, term.last) : "";
    text += fmt::format("    {}t = {}(t, {});\n", guard, term.negative ? "minus" : "plus", operand(term));
  }
  return text + fmt::format("    out[{} + {} * k] = t;\n  }}\n", sweep.target, sweep.stride);
}

}  // namespace

std::string cpu_maps() {
  std::string text = "\ntemplate <class Trit>\nstruct Gf3m509Maps {\n";
  for (const Function& function : functions()) {
    int additions = 0;
    text += fmt::format("  static void {}(Trit* __restrict out, const Trit* __restrict a{}) {{\n",
                        function.name, function.reads_quotient ? ", const Trit* __restrict h" : "");
    for (const Sweep& sweep : function.sweeps) {
      text += loops(sweep);
      additions -= sweep.count;
      for (const Term& term : sweep.terms) additions += term.last - term.first;
    }
    text += fmt::format("  }}\n  static constexpr std::size_t {}_additions() {{ return {}; }}\n",
                        function.name, additions);
  }
  return text + "};\n";
}

std::string device_maps(int threads) {
  std::string text;
  for (const Function& function : functions()) {
    text += fmt::format("DEVICE void {}(Word thread, LOCAL Pair* out, LOCAL const Pair* a{}) {{\n  int k;\n",
                        function.name, function.reads_quotient ? ", LOCAL const Pair* h" : "");
    for (const Sweep& sweep : function.sweeps) {
      for (int first = 0; first < sweep.count; first += threads) text += round(sweep, first, threads);
    }
    text += "}\n";
  }
  return text;
}

}  // namespace pairslice::generator
