#include "bitslice/generator/small_field.hpp"

#include <algorithm>

namespace pairslice::generator {

SmallField SmallField::extended(const std::vector<Vector>& power) const {
  const int k = static_cast<int>(power.size());
  SmallField larger(p_);
  larger.products_.assign(power.size() * products_.size(), {});
  for (int i = 0; i < larger.degree(); ++i) {
    for (int j = 0; j < larger.degree(); ++j) {
      std::vector<Vector> terms(2 * k - 1, Vector(degree()));
      terms[i / degree() + j / degree()] = products_[i % degree()][j % degree()];
      for (int top = 2 * k - 2; top >= k; --top) {
        for (int low = 0; low < k; ++low)
          terms[top - k + low] = plus(p_, terms[top - k + low], multiply(terms[top], power[low]));
      }
      Vector& product = larger.products_[i].emplace_back();
      for (int low = 0; low < k; ++low) append(product, terms[low]);
    }
  }
  return larger;
}

Vector SmallField::multiply(const Vector& a, const Vector& b) const {
  Vector product(degree());
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size() && a[i] != 0; ++j) {
      if (b[j] != 0) product = plus(p_, std::move(product), products_.at(i).at(j), a[i] * b[j]);
    }
  }
  return product;
}

Vector SmallField::power(const Vector& a, int exponent) const {
  if (exponent == 0) return unit(degree(), 0);
  const Vector root = power(a, exponent / 2);
  const Vector square = multiply(root, root);
  return exponent % 2 == 0 ? square : multiply(square, a);
}

Vector SmallField::combine(const Vector& a, int width, const std::vector<Vector>& points) const {
  Vector sum;
  for (int j = 0; const Vector& point : points)
    sum = plus(p_, sum, multiply(slice(a, width * j++, width), point));
  return sum;
}

Vector SmallField::evaluate(const Vector& a, int width, const Vector& point) const {
  std::vector<Vector> powers{{1}};
  while (powers.size() * width < a.size()) powers.push_back(multiply(powers.back(), point));
  return combine(a, width, powers);
}

std::vector<std::vector<Vector>> SmallField::orbits(int order, int q) const {
  const Vector one = unit(degree(), 0);
  const auto has_order = [&](const Vector& a) {
    for (int k = 1; k < order; ++k) {
      if (order % k == 0 && power(a, k) == one) return false;
    }
    return power(a, order) == one;
  };
  Vector root = one;
  while (!has_order(root)) {
    for (std::size_t i = 0; (root.at(i) = (root.at(i) + 1) % p_) == 0;) ++i;
  }
  std::vector<std::vector<Vector>> found;
  std::vector<bool> seen(order);
  for (int k = 1; k < order; ++k) {
    if (seen[k] || !has_order(power(root, k))) continue;
    found.emplace_back();
    for (int e = k; !seen[e]; e = e * q % order) {
      seen[e] = true;
      found.back().push_back(power(root, e));
    }
  }
  return found;
}

Vector SmallField::conjugate(Vector a, int s) const {
  for (; s > 0; --s) a = power(a, p_);
  return a;
}

Matrix SmallField::splitting() const {
  return matrix_of(p_, degree() * degree(), [&](const Vector& a) {
    Vector copies;
    for (int s = 0; s < degree(); ++s) {
      std::vector<Vector> basis(degree());
      for (int j = 0; j < degree(); ++j) basis[j] = conjugate(unit(degree(), j), s);
      append(copies, combine(a, degree(), basis));
    }
    return copies;
  });
}

SmallField gf16() { return SmallField(2).extended({{1}, {1}}).extended({{0, 1}, {1}}); }
SmallField gf9() { return SmallField(3).extended({{2}, {0}}); }
SmallField gf27() { return SmallField(3).extended({{1}, {1}, {0}}); }
SmallField gf729() { return gf9().extended({{1}, {1}, {0}}); }

}  // namespace pairslice::generator
