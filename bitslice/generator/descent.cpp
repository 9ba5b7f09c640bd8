#include "bitslice/generator/descent.hpp"

#include <algorithm>

namespace pairslice::generator {
namespace {

Matrix factor_of(const Descent& descent, const std::vector<Vector>& form) {
  return matrix_of(descent.field.p(), descent.field.degree(), [&](const Vector& a) {
    return descent.subfield.combine(a, descent.subfield.degree(), form);
  });
}

// The products and the result are both bilinear, so it is enough that it works on pairs from the basis.
Matrix recombination(const Descent& descent) {
  const SmallField& field = descent.field;
  const int degree = field.degree();
  std::vector<Vector> products(static_cast<std::size_t>(degree) * degree);
  std::vector<Vector> results;
  for (const std::vector<Vector>& form : descent.forms) {
    const Matrix factor = factor_of(descent, form);
    for (int pair = 0; pair < degree * degree; ++pair) {
      append(products[pair], descent.subfield.multiply(factor(unit(degree, pair / degree)),
                                                       factor(unit(degree, pair % degree))));
    }
  }
  results.reserve(products.size());
  for (int pair = 0; pair < degree * degree; ++pair)
    results.push_back(field.multiply(unit(degree, pair / degree), unit(degree, pair % degree)));
  const Matrix plain = left_factor(with_columns(field.p(), products), with_columns(field.p(), results));
  if (descent.wrap.empty()) return plain;
  return matrix_of(field.p(), 2 * plain.inputs(), [&](const Vector& halves) {
    Vector low;
    Vector high;
    for (std::size_t i = 0; i < halves.size(); ++i) (i % 2 == 0 ? low : high).push_back(halves[i]);
    return plus(field.p(), plain(low), field.multiply(plain(high), descent.wrap));
  });
}

}  // namespace

// The work area has a's sums, b's sums, and the products.
RoutineId descend(Library& library, const std::string& name, const Descent& descent, RoutineId inner) {
  const int width = descent.width;
  const int degree = descent.field.degree();
  Matrix sums{descent.field.p(), {}};
  std::vector<Address> factors;  // in a, or among its sums
  for (const std::vector<Vector>& form : descent.forms) {
    const Matrix factor = factor_of(descent, form);
    const auto one = std::ranges::find(form, Vector{1});
    if (one != form.end() && std::ranges::count(form, Vector{0}) == std::ssize(form) - 1) {
      factors.push_back({kA, static_cast<int>(one - form.begin()) * factor.outputs() * width});
    } else {
      factors.push_back({kWork, sums.outputs() * width});
      std::ranges::copy(factor.rows, std::back_inserter(sums.rows));
    }
  }
  const Matrix back = recombination(descent);
  const int b_sums = sums.outputs() * width;
  const int products = 2 * b_sums;
  const int each = back.inputs() * width / static_cast<int>(factors.size());

  const RoutineId expand = library.linear(name + "_sums", sums, strided({kA, 0}, degree, width),
                                          strided({kOut, 0}, sums.outputs(), width), columns(width));
  std::vector<Call> calls{{expand, {kWork, 0}, {kA, 0}}, {expand, {kWork, b_sums}, {kB, 0}}};
  for (int i = 0; const Address a : factors) {
    const Address b = a.array == kA ? Address{kB, a.index} : Address{kWork, b_sums + a.index};
    calls.push_back({inner, {kWork, products + each * i++}, a, b});
  }
  const RoutineId join = library.linear(name + "_join", back, strided({kA, 0}, back.inputs(), width),
                                        strided({kOut, 0}, degree, width), columns(width));
  calls.push_back({join, {kOut, 0}, {kWork, products}});
  return library.sequence(name, calls, products + back.inputs() * width);
}

}  // namespace pairslice::generator
