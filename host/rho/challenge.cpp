#include "host/rho/challenge.hpp"

#include <fmt/format.h>

#include "host/io/json_object.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::rho {
namespace {

Bytes read_hex(const JsonObject& object, std::string_view name) {
  if (!object.require({name}).is_string()) object.refuse({name}, "is not hex in quotes");
  return *object.parsed({name}, parse_hex_number, "hex");
}

Field read_field(const JsonObject& object) {
  constexpr const char* kWhy = "is not a list of exponents";
  simdjson::dom::array list;
  if (object.require({"polynomial"}).get(list) != simdjson::SUCCESS) object.refuse({"polynomial"}, kWhy);
  std::vector<std::uint64_t> exponents;
  for (const simdjson::dom::element element : list) {
    const std::optional<std::uint64_t> exponent = parse_number(JsonObject::text_of(element));
    if (!exponent) object.refuse({"polynomial"}, kWhy);
    exponents.push_back(*exponent);
  }
  return Field(exponents);
}

Curve read_curve(const JsonObject& object) {
  Field field = read_field(object);
  const std::uint64_t a = parse_number(JsonObject::text_of(object.require({"a"}))).value_or(2);
  if (a > 1) object.refuse({"a"}, "is neither 0 nor 1");
  return {std::move(field), a == 1};
}

Point read_point(const JsonObject& object, std::string_view name, const Curve& curve) {
  const JsonObject coordinates = object.inner(name);
  const auto read = [&](std::string_view axis) {
    const int degree = curve.field().degree();
    const std::optional<Element> value = Element::from_big_endian(read_hex(coordinates, axis), degree);
    if (!value) coordinates.refuse({axis}, fmt::format("has more than {} bits", degree));
    return *value;
  };
  const Point point{read("x"), read("y")};
  if (!curve.contains(point)) object.refuse({name}, "is not on the curve");
  return point;
}

// If n² divided the curve's order, q might have order n and yet be no multiple of p.
Integer read_order(const JsonObject& object, const Curve& curve) {
  Integer n = Integer::from_big_endian(read_hex(object, "n"));
  const Integer all = curve.order();
  if (n == 0 || all % n != 0)
    object.refuse({"n"}, fmt::format("is a wrong order: it does not divide the curve's, {}", all.hex()));
  if (n == 2 || !n.is_prime()) object.refuse({"n"}, "is a wrong order: it is not an odd prime");
  if (all / n % n == 0) object.refuse({"n"}, "is a wrong order: its square divides the curve's");
  return n;
}

// The factor λ by which the Frobenius map multiplies p. It is one of (μ ± √-7) / 2 modulo n, where μ = ±1 is
// the map's trace.
Integer find_eigenvalue(const Curve& curve, const Integer& n, const Point& p) {
  const Integer root = ((Integer(0) - 7) % n).square_root(n).value();
  const Integer first = (curve.trace() + root) * ((n + 1) / 2) % n;
  return curve.multiply(first, p) == curve.frobenius(p, 1) ? first : (curve.trace() - first) % n;
}

}  // namespace

bool Challenge::in_subgroup(const Point& point) const {
  return has_all_odd_points ? curve.has_odd_order(point) : curve.multiply(order, point).infinite;
}

Bytes Challenge::identity() const {
  const auto hex = [](const Element& element) { return to_hex_number(element.big_endian()); };
  return sha256(fmt::format("{} {:d} {} {} {} {} {}", hex(curve.field().polynomial()), curve.a(), order.hex(),
                            hex(p.x), hex(p.y), hex(q.x), hex(q.y)));
}

Challenge read_challenge(std::string_view json) {
  simdjson::dom::parser parser;
  const JsonObject object(parser, json, "challenge");
  std::string name = object.text({"name"}).value_or("");
  Curve curve = read_curve(object);
  const Point p = read_point(object, "p", curve);
  const Point q = read_point(object, "q", curve);
  const Integer n = read_order(object, curve);
  if (!curve.multiply(n, p).infinite) object.refuse({"p"}, "does not have order n");
  if (!curve.multiply(n, q).infinite) object.refuse({"q"}, "does not have order n");
  const Integer eigenvalue = find_eigenvalue(curve, n, p);
  const bool whole = curve.order() == n * (curve.a() ? 2 : 4);
  return {std::move(name), std::move(curve), n, p, q, eigenvalue, whole};
}

}  // namespace pairslice::host::rho
