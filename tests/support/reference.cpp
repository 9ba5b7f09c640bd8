#include "tests/support/reference.hpp"

#include <openssl/bn.h>

#include <array>
#include <bit>
#include <memory>

#include "core/curve/ss2/layout.hpp"
#include "core/field/field.hpp"

namespace pairslice::test {
namespace {

static_assert(core::BinaryField<Fq>);
static_assert(std::endian::native == std::endian::little);

constexpr std::array<int, 4> kModulus{1223, 255, 0, -1};
constexpr int kRowBytes = 160;

using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

BN_CTX* context() {
  static const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> shared(BN_CTX_new(), BN_CTX_free);
  return shared.get();
}

Number number(const Fq& a) {
  return {BN_lebin2bn(reinterpret_cast<const unsigned char*>(a.words.data()), kRowBytes, nullptr), BN_free};
}

Fq element(const BIGNUM* n) {
  Fq a;
  BN_bn2lebinpad(n, reinterpret_cast<unsigned char*>(a.words.data()), kRowBytes);
  return a;
}

}  // namespace

namespace reference {

Fq Fq::random(std::mt19937_64& random) {
  Fq a;
  for (std::uint64_t& word : a.words) word = random();
  a.words.back() &= 0x7F;
  return a;
}

Fq Fq::from_hex(const std::string& text) {
  BIGNUM* parsed = nullptr;
  BN_hex2bn(&parsed, text.c_str());
  return element(Number(parsed, BN_free).get());
}

Fq Fq::in_row(core::ConstRow row, std::size_t index) {
  const core::ConstRow part = row.subspan(20 * index, 20);
  return {{part.begin(), part.end()}};
}

// Euclid's algorithm, since OpenSSL's own inversion refuses a field this large.
Fq Fq::inverse() const {
  Number u = number(*this);
  Number v = number(add_monomial(add_monomial(one(), Bit{true}, 255), Bit{true}, 1223));
  Number g = number(one());
  Number h = number(zero());
  const Number shifted = number(zero());
  while (BN_num_bits(u.get()) > 1) {
    const int gap = BN_num_bits(u.get()) - BN_num_bits(v.get());
    if (gap < 0) {
      u.swap(v);
      g.swap(h);
    }
    for (const auto& [to, from] : {std::pair{u.get(), v.get()}, {g.get(), h.get()}}) {
      BN_lshift(shifted.get(), from, std::abs(gap));
      BN_GF2m_add(to, to, shifted.get());
    }
  }
  return element(g.get());
}

Fq operator+(Fq a, const Fq& b) {
  for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] ^= b.words[i];
  return a;
}

Fq operator*(const Fq& a, const Fq& b) {
  const Number n = number(a);
  BN_GF2m_mod_mul_arr(n.get(), n.get(), number(b).get(), kModulus.data(), context());
  return element(n.get());
}

Fq frobenius(Fq a, int count) {
  const Number n = number(a);
  for (int i = 0; i < count; ++i) BN_GF2m_mod_sqr_arr(n.get(), n.get(), kModulus.data(), context());
  a = element(n.get());
  return a;
}

// a = even^2 + z odd^2.
Fq root(const Fq& a) {
  static const Fq root_of_z = frobenius(add_monomial(Fq::zero(), Bit{true}, 1), 1222);
  std::array<Fq, 2> halves;
  for (int i = 0; i < 1223; ++i)
    halves.at(i % 2) = add_monomial(std::move(halves.at(i % 2)), coefficient(a, i), i / 2);
  return halves[0] + root_of_z * halves[1];
}

}  // namespace reference

RefPoint negated(const RefPoint& p) { return p ? RefPoint({p->x, p->y + Fq::one()}) : p; }

RefPoint sum(const RefPoint& p, const RefPoint& q) {
  if (!p || !q) return p ? p : q;
  if (p == negated(q)) return std::nullopt;
  const Fq slope = p == q ? p->x * p->x + Fq::one() : (p->y + q->y) * (p->x + q->x).inverse();
  const Fq x = slope * slope + p->x + q->x;
  return Finite{x, slope * (p->x + x) + p->y + Fq::one()};
}

RefPoint point_from_hex(const std::string& text) {
  return Finite{Fq::from_hex(text.substr(2, 306)), Fq::from_hex(text.substr(308, 306))};
}

RefPoint point_in_row(core::ConstRow affine) {
  if ((affine[core::ss2::Layout::kInfinity / 64] & 1) != 0) return std::nullopt;
  return Finite{Fq::in_row(affine, 0), Fq::in_row(affine, 1)};
}

void append_point(host::Table& affine, const RefPoint& p) {
  if (p) {
    append_elements(affine, {p->x, p->y});
  } else {
    affine.append()[core::ss2::Layout::kInfinity / 64] = 1;
  }
}

}  // namespace pairslice::test
