// The Koblitz curve y² + xy = x³ + ax² + 1 and its walk, one point at a time.
#pragma once

#include "host/rho/field.hpp"
#include "host/rho/integer.hpp"

namespace pairslice::host::rho {

struct Point {
  Element x, y;
  bool infinite = false;

  bool operator==(const Point&) const = default;
};

inline constexpr Point kInfinity{.infinite = true};

// The jump j of a step, from the weight of x, by the rule of kernels/rho/program.h.
int jump_for(int weight);
inline bool stops_at(int weight, int limit, int degree) { return weight <= limit || weight == degree; }

class Curve {
 public:
  Curve(Field field, bool a) : field_(std::move(field)), a_(a) {}

  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] bool a() const { return a_; }
  [[nodiscard]] Integer order() const;
  // μ in σ² - μσ + 2 = 0.
  [[nodiscard]] Integer trace() const { return a_ ? 1 : Integer(0) - 1; }

  [[nodiscard]] bool contains(const Point& p) const;
  // For a finite point of the curve.
  [[nodiscard]] bool has_odd_order(const Point& p) const;

  [[nodiscard]] static Point negate(const Point& p) { return {p.x, p.x ^ p.y, p.infinite}; }
  [[nodiscard]] Point frobenius(const Point& p, int count) const;
  [[nodiscard]] Point add(const Point& p, const Point& q) const;
  // p + q for each q, with one inversion.
  [[nodiscard]] std::vector<Point> add_each(const Point& p, std::span<const Point> all) const;
  [[nodiscard]] Point multiply(const Integer& k, const Point& p) const;
  // One step of the walk, for a finite point. Returns its j, or 0 if the point stops and so stays.
  int step(Point& p, int limit) const;

 private:
  [[nodiscard]] Point along(const Element& slope, const Point& p, const Point& q) const;

  Field field_;
  bool a_;
};

}  // namespace pairslice::host::rho
