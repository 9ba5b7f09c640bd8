#include "bitslice/generator/matrix.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace pairslice::generator {

Vector unit(int size, int index) {
  Vector result(size);
  result.at(index) = 1;
  return result;
}

Vector plus(int p, Vector a, const Vector& b, int factor) {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t i = 0; i < b.size(); ++i) a[i] = (a[i] + (factor + p) * b[i]) % p;
  return a;
}

Vector slice(const Vector& a, int first, int count) { return {a.begin() + first, a.begin() + first + count}; }

void append(Vector& a, const Vector& b) { std::ranges::copy(b, std::back_inserter(a)); }

Vector Matrix::operator()(const Vector& input) const {
  Vector output;
  for (const Vector& row : rows)
    output.push_back(std::inner_product(row.begin(), row.end(), input.begin(), 0) % p);
  return output;
}

Matrix with_columns(int p, const std::vector<Vector>& columns) {
  Matrix matrix{p, std::vector<Vector>(columns.at(0).size())};
  for (const Vector& column : columns) {
    for (std::size_t i = 0; Vector & row : matrix.rows) row.push_back(column.at(i++));
  }
  return matrix;
}

Matrix matrix_of(int p, int inputs, const std::function<Vector(const Vector&)>& map) {
  std::vector<Vector> columns(inputs);
  for (int i = 0; i < inputs; ++i) columns[i] = map(unit(inputs, i));
  return with_columns(p, columns);
}

// This is Gaussian elimination. Each row is followed by the combination of a's rows that was added to it. No
// division is needed, since over GF(2) and GF(3) every element but zero is its own inverse.
Matrix left_factor(const Matrix& a, const Matrix& b) {
  const int width = a.inputs();
  const auto pivot_of = [](const Vector& row) {
    return std::ranges::find_if(row, std::identity()) - row.begin();
  };
  std::vector<Vector> echelon;
  const auto reduced = [&](Vector row, const Vector& combination) {
    append(row, combination);
    for (const Vector& other : echelon)
      row = plus(a.p, row, other, -row[pivot_of(other)] * other[pivot_of(other)] % a.p);
    return row;
  };
  for (int i = 0; i < a.outputs(); ++i) {
    const Vector row = reduced(a.rows[i], unit(a.outputs(), i));
    if (pivot_of(row) < width) echelon.push_back(row);
  }
  Matrix x{a.p, {}};
  for (const Vector& target : b.rows) {
    const Vector row = reduced(target, Vector(a.outputs()));
    if (pivot_of(row) < width) throw std::logic_error("a linear map loses what is needed");
    x.rows.push_back(plus(a.p, {}, slice(row, width, a.outputs()), -1));
  }
  return x;
}

Matrix inverse(const Matrix& a) { return left_factor(a, matrix_of(a.p, a.inputs(), std::identity())); }

}  // namespace pairslice::generator
