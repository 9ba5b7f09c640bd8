#include "bitslice/generator/karatsuba.hpp"

#include <algorithm>

namespace pairslice::generator {
namespace {

using Polynomial = std::vector<Wire>;

int length(const Polynomial& p) { return static_cast<int>(p.size()); }
Wire at(const Polynomial& p, int i) { return i >= 0 && i < length(p) ? p[i] : kZero; }

Polynomial read(Circuit& circuit, Address first, int count, int stride) {
  Polynomial p;
  for (int i = 0; i < count; ++i) p.push_back(circuit.input({first.array, first.index + i * stride}));
  return p;
}

void write(Circuit& circuit, const Polynomial& p, int count, int stride) {
  for (int i = 0; i < count; ++i) circuit.outputs.push_back({{0, i * stride}, at(p, i)});
}

struct Halves {
  Polynomial low, high, sum;
};

Halves split(Circuit& circuit, const Polynomial& p) {
  const int half = (length(p) + 1) / 2;
  Halves parts{{p.begin(), p.begin() + half}, {p.begin() + half, p.end()}, {}};
  for (int i = 0; i < half; ++i) parts.sum.push_back(circuit.subtract(parts.low[i], at(parts.high, i)));
  return parts;
}

// Joins the three products of halves as (1 + X)(low + X high) - X sum, with X = z^half.
Polynomial join(Circuit& circuit, const Halves& products, int half, int size) {
  Polynomial inner;
  for (int i = 0; i < size; ++i)
    inner.push_back(circuit.add(at(products.low, i), at(products.high, i - half)));
  Polynomial whole;
  for (int i = 0; i < size; ++i) {
    whole.push_back(circuit.subtract(circuit.add(inner[i], at(inner, i - half)), at(products.sum, i - half)));
  }
  return whole;
}

// Columns k and k + n meet in the join above, so they are built one after the other.
Polynomial schoolbook_product(Circuit& circuit, const Polynomial& a, const Polynomial& b) {
  const int n = length(a);
  Polynomial product(2 * n - 1, kZero);
  for (int first = 0; first < n; ++first) {
    for (int k = first; k < length(product); k += n) {
      for (int i = 0; i < n; ++i) product[k] = circuit.add(product[k], circuit.multiply(a[i], at(b, k - i)));
    }
  }
  return product;
}

Polynomial product(Circuit& circuit, const Polynomial& a, const Polynomial& b, int schoolbook) {
  if (length(a) <= schoolbook) return schoolbook_product(circuit, a, b);
  const Halves x = split(circuit, a);
  const Halves y = split(circuit, b);
  const Halves products{product(circuit, x.low, y.low, schoolbook),
                        product(circuit, x.high, y.high, schoolbook),
                        product(circuit, x.sum, y.sum, schoolbook)};
  return join(circuit, products, length(x.low), 2 * length(a) - 1);
}

void collect_factors(Circuit& circuit, const Polynomial& limbs, Polynomial& factors) {
  if (length(limbs) == 1) {
    factors.push_back(limbs[0]);
    return;
  }
  const Halves parts = split(circuit, limbs);
  for (const Polynomial* part : {&parts.low, &parts.high, &parts.sum})
    collect_factors(circuit, *part, factors);
}

// Reads products in the order of collect_factors. Each is a polynomial of two limbs.
Polynomial combine(Circuit& circuit, int levels, int limb, std::vector<Address>::const_iterator& factor) {
  if (levels == 0) return read(circuit, product_address(*factor++), 2, limb);
  const Halves products{combine(circuit, levels - 1, limb, factor),
                        combine(circuit, levels - 1, limb, factor),
                        combine(circuit, levels - 1, limb, factor)};
  return join(circuit, products, 1 << (levels - 1), 2 << levels);
}

}  // namespace

Circuit leaf_circuit(int size, int schoolbook) {
  Circuit circuit;
  const Polynomial a = read(circuit, {1, 0}, size, 1);
  const Polynomial b = read(circuit, {2, 0}, size, 1);
  write(circuit, product(circuit, a, b, schoolbook), 2 * size, 1);
  return circuit;
}

Expansion expand_circuit(Stage stage) {
  Expansion expansion;
  Circuit& circuit = expansion.circuit;
  Polynomial factors;
  collect_factors(circuit, read(circuit, {1, 0}, 1 << stage.levels, stage.limb), factors);
  for (const Wire factor : factors) {
    if (circuit.gates[factor].kind == GateKind::kInput) {
      expansion.factors.push_back(circuit.gates[factor].source);
    } else {
      expansion.factors.push_back({0, static_cast<int>(circuit.outputs.size()) * stage.limb});
      circuit.outputs.push_back({expansion.factors.back(), factor});
    }
  }
  return expansion;
}

Circuit combine_circuit(Stage stage) {
  Circuit circuit;
  const std::vector<Address> factors = expand_circuit(stage).factors;
  auto next = factors.begin();
  write(circuit, combine(circuit, stage.levels, stage.limb, next), 2 << stage.levels, stage.limb);
  std::erase_if(circuit.outputs, [&](const Output& output) {
    return circuit.gates[output.wire].kind == GateKind::kInput;  // the outermost limbs are right already
  });
  return circuit;
}

}  // namespace pairslice::generator
