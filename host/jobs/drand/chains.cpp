// The drand chains of pairslice/networks.hpp.
#include <fmt/format.h>

#include "core/ir/lasting.hpp"
#include "host/jobs/drand/chain_info.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"
#include "pairslice/networks.hpp"

namespace pairslice {

// The League of Entropy's, by their beacon IDs.
const std::vector<NamedChain>& chains() {
  const auto named = [](std::string_view name, const char* scheme, const char* key, const char* group_hash,
                        const char* hash) {
    return NamedChain{
        name, {host::parse_hex(key).value(), scheme, host::parse_hex(group_hash).value()}, hash};
  };
  return core::lasting([&] {
    return std::vector{
        named("default", "pedersen-bls-chained",
              "868f005eb8e6e4ca0a47c8a77ceaa5309a47978a7c71bc5cce96366b5d7a569937c529eeda66c7293784a9402801af"
              "31",
              "176f93498eac9ca337150b46d21dd58673ea4e3581185f869672e59fa4cb390a",
              "8990e7a9aaed2ffed73dbd7092123d6f289930540d7651336225dc172e51b2ce"),
        named(
            "quicknet", "bls-unchained-g1-rfc9380",
            "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
            "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45"
            "a",
            "", "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"),
        named(
            "fastnet", "bls-unchained-on-g1",
            "a0b862a7527fee3a731bcb59280ab6abd62d5c0b6ea03dc4ddf6612fdfc9d01f01c31542541771903475eb1ec6615f8d"
            "0df0b8b6dce385811d6dcf8cbefb8759e5e616a3dfd054c928940766d9a5b9db91e3b697e5d70a975181e007f87fca5"
            "e",
            "", "dbd506d6ef76e5f386f41c651dcb808c5bcbd75471cc4eafa3f4df7ad4e4c493"),
        named("evmnet", "bls-bn254-unchained-on-g1",
              "07e1d1d335df83fa98462005690372c643340060d205306a9aa8106b6bd0b3820557ec32c2ad488e4d4f6008f89a34"
              "6f18492092ccc0d594610de2732c8b808f0095685ae3a85ba243747b1b2f426049010f6b73a0cf1d389351d5aaaa10"
              "47f6297d3a4f9749b33eb2d904c9d9ebf17224150ddd7abd7567a9bec6c74480ee0b",
              "", "04f1e9062b8a81f848fded9c12306733282b2727ecced50032187751166ec8c3"),
        named("testnet-unchained-3s", "pedersen-bls-unchained",
              "8200fc249deb0148eb918d6e213980c5d01acd7fc251900d9260136da3b54836ce125172399ddc69c4e3e11429b62c"
              "11",
              "", "7672797f548f3f4748ac4bf3352fc6c6b6468c9ad40ad456a397545c6e2df5bf")};
  });
}

Chain find_chain(std::string_view name) {
  for (const NamedChain& named : chains()) {
    if (host::names(host::names(name, "mainnet") ? "default" : name, named.name) ||
        host::names(host::digits_of(name), named.hash))
      return named.chain;
  }
  throw UsageError(fmt::format("unknown chain '{}'; choose from {}", name, host::join_names(chains())));
}

Chain parse_chain(std::string_view json) {
  const host::ChainInfo info = host::read_chain_info(json);
  if (!info.hash) return info.chain;
  if (!info.period || !info.genesis_time || info.chain.group_hash.empty())
    throw UsageError("the chain's hash cannot be checked without its period, genesis_time and groupHash");
  const std::string id = info.beacon_id == "default" ? "" : info.beacon_id;
  const Bytes hash =
      host::sha256({host::big_endian(*info.period, 4), host::big_endian(*info.genesis_time),
                    info.chain.public_key, info.chain.group_hash, Bytes(id.begin(), id.end())});
  if (hash != *info.hash) throw UsageError("the chain's hash does not fit its other fields");
  return info.chain;
}

}  // namespace pairslice
