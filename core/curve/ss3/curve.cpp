// Records ss3-509's algorithms as programs over the rows of core/curve/ss3/layout.hpp.
#include "core/curve/ss3/curve.hpp"

#include <array>

#include "core/curve/ss3/codec.hpp"
#include "core/curve/ss3/hash.hpp"
#include "core/curve/ss3/pairing.hpp"
#include "core/curve/ss3/scalars.hpp"
#include "core/curve/supersingular/programs.hpp"
#include "core/ir/lasting.hpp"

namespace pairslice::core::ss3 {
namespace {

// The generator is the hash of the empty message under the tag PAIRSLICE-GENERATOR. These are its x and y.
constexpr std::array<std::uint64_t, Layout::kAffine> kGenerator{
    0xfef37e4f6fcf4fe9, 0xfae7ebe01b6ecdb8, 0x5da9ff4d3fbaffff, 0xf2c3bf36d6766dd7, 0xa6c477917f39ecbf,
    0x62defffebc787e1f, 0x76f188ef81ed375c, 0x13ef3ffdfebe17b9, 0x8253124b0c094fc0, 0x20c422c01a4c0408,
    0x08095b490900de47, 0x7241002080460491, 0x000412102220e099, 0x029a3bf42c40141e, 0x1000804c01491600,
    0x1289278de2ae0110, 0x7b7d595be3d58c9e, 0xbff7743ffd7f2bfd, 0xca8dc7fd7bd9ab6f, 0xaf629c9fd7fbf7e9,
    0x9bf9f8f7ffd770ff, 0xbe5ffbcf16dfd5ff, 0xf737e77372d76719, 0x02bbf5879df7d9ff, 0x427140438315800e,
    0x093660307c5e08f8, 0x420544a862482a69, 0x2f00980945a02709, 0x929090e149c33084, 0x16199309069315a6,
    0xc026a43102856508, 0x0281b5859d6590c9};

struct Algorithms {
  using F = recording::TernaryElement;
  using Codec = ElementCodec;
  using Loop = MillerLoop<F>;

  static constexpr auto decode = ss3::decode<F>;
  static constexpr auto add = ss3::add<F>;
  static constexpr auto final_exponentiation = ss3::final_exponentiation<F>;

  static Point<F> hash(recording::Input in) {
    const F constant = in.element<F>(2 * Layout::kElement);
    const Point<F> first = map_to_curve(in.element<F>(0), constant);
    return clear_cofactor(add(first, map_to_curve(in.element<F>(Layout::kElement), constant)));
  }

  static Point<F> scalar_mul(const Affine<F>& p, recording::Input digits) {
    return ss3::scalar_mul(p, kRunTimeBound, [=](recording::Iteration j) {
      const auto plane = [=](int index) { return digits.bit(index * Layout::kDigitPlane, j); };
      return Digit<F::Mask>{plane(0), plane(1), plane(2), plane(3)};
    });
  }
};

Group make_group() {
  Group group = Programs<Algorithms>::group("1, 102 or 203");
  group.prepare_hash = prepare_hash;
  group.uniform_bytes = 2 * kHashBytes;
  group.generator.assign(kGenerator.begin(), kGenerator.end());
  return group;
}

}  // namespace

const Curve& curve() {
  return lasting([] {
    const Group& group = lasting([] { return make_group(); });
    return Curve{.name = kName,
                 .default_tag = "BLS_SIG_SS3-509_XMD:SHA-256_RO_NUL_",
                 .field = Gf3m509::kId,
                 .g1 = group,
                 .g2 = group,
                 .scalars = scalars(),
                 .pairing = Programs<Algorithms>::pairing()};
  });
}

}  // namespace pairslice::core::ss3
