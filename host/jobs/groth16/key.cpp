#include "host/jobs/groth16/key.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/io/byte_source.hpp"
#include "host/jobs/common/trusted_points.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"

namespace pairslice {
namespace host::groth16 {
namespace {

constexpr std::array kNamesInG2{"beta", "gamma", "delta"};

// With such a relation, anyone can make a valid proof of any inputs, or move a proof to others. A set-up
// without its second phase leaves γ and δ at the generator.
std::string forgeable_relation(const core::Group& group, const Table& points) {
  const auto share_x = [&](core::ConstRow a, core::ConstRow b) {
    return std::ranges::equal(a.first(group.coordinate_words / 2), b.first(group.coordinate_words / 2));
  };
  for (std::size_t i = kNamesInG2.size(); i-- > 0;) {
    for (std::size_t j = i; j-- > 0;) {
      if (share_x(points[i], points[j]))
        return fmt::format("{} is plus or minus {}", kNamesInG2[i], kNamesInG2[j]);
    }
  }
  return share_x(points[Groth16Key::kDelta], group.generator) ? "delta is plus or minus the generator" : "";
}

void add_warnings(Groth16Key& key, bool allow_forgeable) {
  if (const std::string relation = forgeable_relation(key.curve.g2, key.g2); !relation.empty()) {
    const std::string message = fmt::format("the key is forgeable: {}, so valid shows nothing", relation);
    if (!allow_forgeable) throw UsageError(message + "; for a test key, give --allow-forgeable-key");
    key.warnings.push_back(message);
  }
  std::vector<std::size_t> unbound;
  for (std::size_t input = 1; input <= key.inputs(); ++input) {
    if (key.curve.g1.is_infinity(key.g1[Groth16Key::kFirstIc + input])) unbound.push_back(input);
  }
  if (unbound.empty()) return;
  key.warnings.push_back(
      fmt::format("IC[{0}] is infinity, so input {0} is not bound by a proof{1}", unbound[0],
                  unbound.size() > 1 ? fmt::format("; nor are {} more", unbound.size() - 1) : ""));
}

std::string digest_of_points(const Groth16Key& key) {
  Sha256 hash;
  for (const Table* table : {&key.g1, &key.g2}) {
    for (std::size_t row = 0; row < table->size(); ++row)
      hash.add((table == &key.g1 ? key.curve.g1 : key.curve.g2).precompile.encode((*table)[row]));
  }
  return to_hex(hash.finish());
}

}  // namespace
}  // namespace host::groth16

std::shared_ptr<const Groth16Key> parse_groth16_key(std::string_view content,
                                                    const Groth16KeyOptions& options) {
  using namespace host::groth16;
  KeyParts parts = read_key_parts(content, options);
  const core::Curve& curve = *parts.curve;
  const std::size_t used = parts.g1.size();
  parts.g1.insert(parts.g1.end(), parts.g1_extra.begin(), parts.g1_extra.end());
  const auto name = [&](std::size_t i) {
    return i < used ? name_in_g1(i) : i == used ? "beta in G1" : "delta in G1";
  };
  host::LoneRunner lone(curve, options.interrupt);
  auto key = std::make_shared<Groth16Key>(
      Groth16Key{curve, host::decode_or_refuse(lone.runner, curve.g1, *parts.g1_codec, parts.g1, name),
                 host::decode_or_refuse(lone.runner, curve.g2, *parts.g2_codec, parts.g2,
                                        [](std::size_t i) { return kNamesInG2.at(i); }),
                 options.encoding});
  while (key->g1.size() > used) key->g1.remove_last();
  if (curve.g1.is_infinity(key->g1[Groth16Key::kAlpha])) throw UsageError("alpha: it is infinity");
  for (std::size_t i = 0; i < key->g2.size(); ++i) {
    if (curve.g2.is_infinity(key->g2[i]))
      throw UsageError(fmt::format("{}: it is infinity", kNamesInG2.at(i)));
    curve.g2.negate(key->g2[i]);
  }
  add_warnings(*key, options.allow_forgeable_key);
  key->digest = digest_of_points(*key);
  return key;
}

std::shared_ptr<const Groth16Key> load_groth16_key(const std::string& path,
                                                   const Groth16KeyOptions& options) {
  const std::atomic<bool> never = false;
  const auto in_file = [&](const std::exception& error) {
    return IoError(fmt::format("{}: {}", path, error.what()));
  };
  try {
    host::FileSource file(path, options.interrupt != nullptr ? *options.interrupt : never);
    return parse_groth16_key(host::read_up_to(file, host::groth16::kMostKeyBytes), options);
  } catch (const UsageError& error) {
    throw in_file(error);
  } catch (const IoError& error) {
    throw in_file(error);
  }
}

std::vector<std::string> groth16_warnings(const Groth16Key& key) { return key.warnings; }

}  // namespace pairslice
