// BN254, also called bn128 and alt_bn128: the curve of Ethereum's first pairing precompile, EIP-197.
#include "core/curve/bn254/curve.hpp"

#include "core/curve/families/families.hpp"
#include "core/curve/weierstrass/definition.hpp"
#include "core/curve/weierstrass/svdw.hpp"
#include "core/ir/lasting.hpp"

namespace pairslice::core::bn254 {
namespace {

using namespace weierstrass;

// clang-format off
constexpr Card kCard{
    .name = kName,
    .seed = {4965661367192848881, /*negative=*/false},
    .p = kField,
    .r = FieldId::kGfr254,
    .b = 3,
    .twist = Twist::kDivisive,
    .xi = 9,
    .security_bits = 100,
    .g1 = {from_hex("1"),
           from_hex("2")},
    .g2 = {{{from_hex("1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"),
             from_hex("198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2")},
            {from_hex("12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa"),
             from_hex("90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b")}}}};
// clang-format on

Definition definition() {
  return {.card = kCard,
          .family = families::kBn,
          .encodings = {{"ethereum", formats::kEip197},
                        {"gnark", formats::kGnark},
                        {"arkworks", formats::kArkworks}},
          .precompile = {"EIP-197", formats::kEip197},
          .precompile_takes_no_pairs = true,
          // This is the suite of drand's evmnet.
          .hash_to_g1 = {"BN254G1_XMD:KECCAK-256_SVDW_RO_", HashFunction::kKeccak256,
                         [](const Fp& u0, const Fp& u1) { return map_by_svdw(1, u0, u1); }}};
}

}  // namespace

const Curve& curve() {
  return lasting([] { return DefinedCurve(definition()); }).curve();
}

}  // namespace pairslice::core::bn254
