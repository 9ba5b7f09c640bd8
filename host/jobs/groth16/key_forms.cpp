// Keys as snarkjs, bellman, gnark and arkworks write them.
#include <fmt/format.h>

#include "host/backend/registry.hpp"
#include "host/io/decompressor.hpp"
#include "host/io/text_stream.hpp"
#include "host/jobs/groth16/integers.hpp"
#include "host/jobs/groth16/key.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::groth16 {
namespace {

const core::Curve& prime_curve(const std::string& name) {
  const core::Curve& curve = find_curve(name);
  if (!curve.pairing.testing_loop)
    throw UsageError(fmt::format("groth16 is for bn254 and bls12-381, not {}", name));
  return curve;
}

void limit_points(std::uint64_t points) {
  if (points == 0) throw UsageError("the key has no IC[0]");
  if (points > kMostInputs + 1)
    throw UsageError(fmt::format("IC: a key may have at most {} inputs", kMostInputs));
}

class SnarkjsKey {
 public:
  explicit SnarkjsKey(const JsonNode& root) : root_(root) {}

  KeyParts read(const std::string& given_curve) {
    if (const JsonNode* const protocol = find("protocol");
        protocol != nullptr && !names(protocol->value.text, "groth16"))
      throw UsageError("protocol: the key is not for groth16");
    const JsonNode& alpha = require("vk_alpha_1");
    const core::Curve& curve = prime_curve(curve_name(given_curve));
    KeyParts parts{&curve, &curve.g1.precompile, &curve.g2.precompile};
    parts.g1.push_back(point(curve.g1, 1, alpha, "vk_alpha_1"));
    for (const char* name : {"vk_beta_2", "vk_gamma_2", "vk_delta_2"})
      parts.g2.push_back(point(curve.g2, 2, require(name), name));
    const JsonNode& ic = require("IC");
    if (ic.value.kind != RawKind::kList) throw UsageError("IC: expected a list of points");
    limit_points(ic.size);
    if (const JsonNode* const count = find("nPublic");
        count != nullptr && number_in(count->value) != ic.size - 1)
      throw UsageError(
          fmt::format("nPublic must be {}, since IC has {}", ic.size - 1, counted(ic.size, "point")));
    for (const JsonNode& node : ic) parts.g1.push_back(point(curve.g1, 1, node, name_in_g1(parts.g1.size())));
    return parts;
  }

 private:
  [[nodiscard]] const JsonNode* find(std::string_view name) const {
    bool repeated = false;
    const JsonNode* const found = root_.find(fold_name(name), &repeated);
    if (repeated) throw UsageError(fmt::format("{} is given more than once", name));
    return found;
  }

  [[nodiscard]] const JsonNode& require(std::string_view name) const {
    if (const JsonNode* const found = find(name)) return *found;
    throw UsageError(fmt::format("{} is missing; expected snarkjs's verification key", name));
  }

  [[nodiscard]] std::string curve_name(const std::string& given) const {
    const JsonNode* const node = find("curve");
    if (node == nullptr && given.empty())
      throw UsageError("the key does not name its curve, so give --curve");
    if (node == nullptr) return given;
    const std::string stated = fold_name(node->value.text);
    std::string own = stated == "bn128" || stated == "altbn128" || stated == "bn254" ? "bn254"
                      : stated == "bls12381"                                         ? "bls12-381"
                                                                                     : "";
    if (own.empty()) throw UsageError("curve: expected bn128, bn254 or bls12381");
    if (!given.empty() && find_curve(given).name != own)
      throw UsageError(fmt::format("curve: the key is for {}, not {}", own, given));
    return own;
  }

  static Bytes point(const core::Group& group, std::size_t degree, const JsonNode& node,
                     std::string_view name) {
    PointOrFault read = read_snarkjs_point(group, degree, node);
    if (const Fault* const fault = std::get_if<Fault>(&read))
      throw UsageError(
          fmt::format("{}: {}", name, fault->detail.empty() ? to_string(fault->reason) : fault->detail));
    return std::get<Bytes>(std::move(read));
  }

  const JsonNode& root_;
};

// One guess at the layout of a key in bytes.
struct Layout {
  core::ByteView bytes;
  std::string_view form;
  std::size_t g1;  // the bytes of a point; one of G2 has twice as many

  [[nodiscard]] bool is_arkworks() const { return form == "arkworks"; }
  [[nodiscard]] std::size_t count_at() const { return (is_arkworks() ? 7 : 9) * g1; }
  [[nodiscard]] std::size_t ic_at() const { return count_at() + (is_arkworks() ? 8 : 4); }

  // Nothing unless the file has room for that many points.
  [[nodiscard]] std::optional<std::size_t> count() const {
    if (bytes.size() < ic_at()) return std::nullopt;
    Bytes stated(bytes.begin() + static_cast<std::ptrdiff_t>(count_at()),
                 bytes.begin() + static_cast<std::ptrdiff_t>(ic_at()));
    if (is_arkworks()) std::ranges::reverse(stated);
    const std::uint64_t points = from_big_endian(stated);
    return points <= (bytes.size() - ic_at()) / g1 ? std::optional(points) : std::nullopt;
  }
  [[nodiscard]] core::ByteView rest() const { return bytes.subspan(ic_at() + count().value() * g1); }

  // gnark goes on with the counts of what is committed to, or in older releases with one count and a key for
  // that.
  [[nodiscard]] bool fits() const {
    if (!count()) return false;
    const std::size_t size = rest().size();
    const auto zeros = [&](std::size_t length) { return from_big_endian(rest().first(length)) == 0; };
    return size == 0 || (form == "gnark" && ((size == 8 && zeros(8)) || (size == 4 + 4 * g1 && zeros(4))));
  }
  [[nodiscard]] bool has_commitments() const {
    if (form != "gnark" || count().value_or(0) == 0 || rest().size() < 8) return false;
    const std::uint64_t lists = from_big_endian(rest().first(4));
    return lists != 0 && lists <= rest().size() / 4;
  }
};

KeyParts read_bytes_of_key(core::ByteView bytes, const Groth16KeyOptions& options) {
  const core::Curve& curve = prime_curve(options.curve);
  const std::string form = fold_name(options.encoding);
  const auto codec = std::ranges::find(curve.g1.codecs, form, &core::Codec::name);
  if (codec == curve.g1.codecs.end() || form == "ethereum")
    throw UsageError(fmt::format("a key in bytes on {} needs --encoding {}gnark or arkworks", curve.name,
                                 curve.name == "bn254" ? "" : "bellman, "));
  const std::array layouts{Layout{bytes, form, codec->bytes}, Layout{bytes, form, 2 * codec->bytes}};
  if (layouts[0].fits() == layouts[1].fits()) {
    if (!layouts[0].fits() && std::ranges::any_of(layouts, &Layout::has_commitments))
      throw UsageError("the key has gnark's commitments, which are not supported");
    throw UsageError(
        fmt::format("its count of IC and its size of {} bytes fit {} points, as {} writes them", bytes.size(),
                    layouts[0].fits() ? "both compressed and whole" : "neither compressed nor whole", form));
  }
  const Layout& layout = layouts[layouts[0].fits() ? 0 : 1];
  limit_points(layout.count().value());

  KeyParts parts{&curve, &*codec, &curve.g2.codecs.at(codec - curve.g1.codecs.begin())};
  const auto take = [&](std::vector<Bytes>& into) {
    const core::ByteView point = bytes.first((&into == &parts.g2 ? 2 : 1) * layout.g1);
    into.emplace_back(point.begin(), point.end());
    bytes = bytes.subspan(point.size());
  };
  take(parts.g1);
  if (!layout.is_arkworks()) take(parts.g1_extra);
  take(parts.g2);
  take(parts.g2);
  if (!layout.is_arkworks()) take(parts.g1_extra);
  take(parts.g2);
  bytes = layout.bytes.subspan(layout.ic_at());
  while (parts.g1.size() <= layout.count().value()) take(parts.g1);
  return parts;
}

// Raw bytes may start as an archive or as text does, so whatever fails here is taken as it is.
std::string unpacked(std::string_view content, bool as_text) {
  std::string all;
  try {
    MemorySource source(content);
    Decompressor plain(source);
    if (as_text) {
      TextStream stream(plain);
      stream.peek(kMostKeyBytes);
      all = stream.view(kMostKeyBytes + 1);
    } else {
      all = read_up_to(plain, kMostKeyBytes);
    }
  } catch (const IoError&) {
    all = content;
  }
  if (all.size() > kMostKeyBytes)
    throw UsageError(fmt::format("a key may have at most {} MiB", kMostKeyBytes >> 20));
  return all;
}

}  // namespace

std::string name_in_g1(std::size_t index) {
  return index == Groth16Key::kAlpha ? "alpha" : fmt::format("IC[{}]", index - Groth16Key::kFirstIc);
}

KeyParts read_key_parts(std::string_view content, const Groth16KeyOptions& options) {
  std::string text = unpacked(content, true);
  const bool may_be_json = trim(text).starts_with('{');
  if (JsonTree tree; may_be_json && !tree.parse(trim(text)))
    return SnarkjsKey(tree.root()).read(options.curve);
  if (may_be_json && is_utf8(text)) throw UsageError("it is not valid JSON, or has too many values");
  if (options.curve.empty() || options.encoding.empty())
    throw UsageError("it is not snarkjs's JSON, and a key in bytes needs both --curve and --encoding");
  std::erase_if(text, [](char c) { return is_blank(c) || is_line_break(c); });
  if (const std::optional<Bytes> bytes = parse_hex(text)) return read_bytes_of_key(*bytes, options);
  const std::string raw = unpacked(content, false);
  return read_bytes_of_key({reinterpret_cast<const std::uint8_t*>(raw.data()), raw.size()}, options);
}

}  // namespace pairslice::host::groth16
