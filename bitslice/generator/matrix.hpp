// Linear maps over GF(2) and GF(3).
#pragma once

#include <functional>
#include <vector>

namespace pairslice::generator {

// Entries are from 0 to p - 1.
using Vector = std::vector<int>;

Vector unit(int size, int index);
// a + factor b, where the shorter is padded with zeros.
Vector plus(int p, Vector a, const Vector& b, int factor = 1);
Vector slice(const Vector& a, int first, int count);
void append(Vector& a, const Vector& b);

// Output i is the inner product of the input with row i.
struct Matrix {
  int p = 2;
  std::vector<Vector> rows;

  [[nodiscard]] int inputs() const { return static_cast<int>(rows.at(0).size()); }
  [[nodiscard]] int outputs() const { return static_cast<int>(rows.size()); }
  [[nodiscard]] Vector operator()(const Vector& input) const;
};

// The matrix with these columns.
Matrix with_columns(int p, const std::vector<Vector>& columns);
Matrix matrix_of(int p, int inputs, const std::function<Vector(const Vector&)>& map);
// An x with x ∘ a = b. Throws if there is none.
Matrix left_factor(const Matrix& a, const Matrix& b);
Matrix inverse(const Matrix& a);

}  // namespace pairslice::generator
