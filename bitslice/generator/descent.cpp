#include "bitslice/generator/descent.hpp"

#include <algorithm>

namespace pairslice::generator {
namespace {

Matrix factor_of(const Descent& descent, const std::vector<Vector>& form) {
  return matrix_of(descent.field.p(), descent.field.degree(), [&](const Vector& a) {
    return descent.subfield.combine(a, descent.subfield.degree(), form);
  });
}

// The matrix that turns the subfield's products into the whole product. Both are bilinear in the factors, so
// it is enough that the matrix works on pairs of basis elements.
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
  Matrix plain = left_factor(with_columns(field.p(), products), with_columns(field.p(), results));
  if (descent.wrap.empty()) return plain;
  return matrix_of(field.p(), 2 * plain.inputs(), [&](const Vector& halves) {
    Vector low;
    Vector high;
    for (std::size_t i = 0; i < halves.size(); ++i) (i % 2 == 0 ? low : high).push_back(halves[i]);
    return plus(field.p(), plain(low), field.multiply(plain(high), descent.wrap));
  });
}

// The circuit `leaf`, preceded by the sums that `factor` forms of its inputs.
Circuit with_factors(const Circuit& leaf, const Matrix& factor, int width) {
  Circuit circuit;
  std::vector<Wire> wires;
  for (Gate gate : leaf.gates) {
    for (Wire& operand : gate.operands) operand = wires[operand];
    if (gate.kind != GateKind::kInput) {
      wires.push_back(static_cast<Wire>(circuit.gates.size()));
      circuit.gates.push_back(gate);
      continue;
    }
    Wire sum = kZero;
    for (int j = 0; const int coefficient : factor.rows.at(gate.source.index / width)) {
      const Address term{gate.source.array, j++ * width + gate.source.index % width};
      if (coefficient != 0)
        sum = coefficient == 1 ? circuit.add(sum, circuit.input(term))
                               : circuit.subtract(sum, circuit.input(term));
    }
    wires.push_back(sum);
  }
  for (const Output& output : leaf.outputs)
    circuit.outputs.push_back({output.target, output.wire == kZero ? kZero : wires[output.wire]});
  return circuit;
}

// A routine that makes `calls`, and then recombines their products, which lie in the work area from `first`
// on.
RoutineId join(Library& library, const std::string& name, const Descent& descent, std::vector<Call> calls,
               int first) {
  const Matrix back = recombination(descent);
  const int width = descent.width;
  calls.push_back({library.linear(name + "_join", back, strided({kA, 0}, back.inputs(), width),
                                  strided({kOut, 0}, back.outputs(), width), columns(width)),
                   {kOut, 0},
                   {kWork, first}});
  return library.sequence(name, calls, first + back.inputs() * width);
}

int product_size(const Descent& descent) {
  return descent.subfield.degree() * descent.width * (descent.wrap.empty() ? 1 : 2);
}

}  // namespace

// The work area holds the sums of a, then those of b, and then their products.
RoutineId descend(Library& library, const std::string& name, const Descent& descent, RoutineId inner) {
  const int width = descent.width;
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
  const int size = sums.outputs() * width;
  const RoutineId expand = library.linear(name + "_sums", sums, strided({kA, 0}, sums.inputs(), width),
                                          strided({kOut, 0}, sums.outputs(), width), columns(width));
  std::vector<Call> calls{{expand, {kWork, 0}, {kA, 0}}, {expand, {kWork, size}, {kB, 0}}};
  for (int i = 0; const Address a : factors) {
    const Address b = a.array == kA ? Address{kB, a.index} : Address{kWork, size + a.index};
    calls.push_back({inner, {kWork, 2 * size + product_size(descent) * i++}, a, b});
  }
  return join(library, name, descent, calls, 2 * size);
}

// Sums that differ only by a shift of their inputs share a routine.
RoutineId descend(Library& library, const std::string& name, const Descent& descent, const Circuit& leaf) {
  std::vector<Call> calls;
  for (int i = 0; const std::vector<Vector>& form : descent.forms) {
    Matrix factor = factor_of(descent, form);
    int shift = 0;
    for (; std::ranges::none_of(factor.rows, [](const Vector& row) { return row[0] != 0; });
         shift += descent.width) {
      for (Vector& row : factor.rows) row.erase(row.begin());
    }
    calls.push_back({library.circuit("leaf", with_factors(leaf, factor, descent.width)),
                     {kWork, product_size(descent) * i++},
                     {kA, shift},
                     {kB, shift}});
  }
  return join(library, name, descent, calls, 0);
}

}  // namespace pairslice::generator
