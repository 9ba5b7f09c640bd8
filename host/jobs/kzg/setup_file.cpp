#include "host/jobs/kzg/setup_file.hpp"

#include <fmt/format.h>

#include "host/io/json_tree.hpp"
#include "host/jobs/kzg/setup.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::kzg {
namespace {

constexpr std::size_t kPowersInG2 = 65;
constexpr std::size_t kWordsOfText = 2 + 2 * KzgSetup::kLagrangePoints + kPowersInG2;

using Texts = std::vector<std::string_view>;

std::vector<Bytes> first_points(std::span<const std::string_view> texts, std::size_t count,
                                std::string_view name) {
  if (texts.size() < count)
    throw UsageError(fmt::format("{} must have {} points, not {}", name, count, texts.size()));
  std::vector<Bytes> points;
  for (const std::string_view text : texts.first(count)) {
    std::optional<Bytes> bytes = parse_hex(text);
    if (!bytes) throw UsageError(fmt::format("{}[{}]: {}", name, points.size(), explain_bad_hex(text)));
    points.push_back(std::move(*bytes));
  }
  return points;
}

SetupFile choose_points(std::span<const std::string_view> monomials, std::span<const std::string_view> g2,
                        std::span<const std::string_view> lagrange, bool with_lagrange) {
  SetupFile file{first_points(monomials, KzgSetup::kMonomials, "g1_monomial"),
                 first_points(g2, kPowersInG2, "g2_monomial")};
  file.g2.erase(file.g2.begin() + 2, file.g2.end() - 1);
  if (with_lagrange && lagrange.size() != KzgSetup::kLagrangePoints)
    throw UsageError(
        fmt::format("--recompute needs g1_lagrange, with 4096 points and not {}", lagrange.size()));
  if (with_lagrange) file.lagrange = first_points(lagrange, lagrange.size(), "g1_lagrange");
  return file;
}

Texts list_in(const JsonNode& root, std::string_view name) {
  bool repeated = false;
  const JsonNode* const list = root.find(name, &repeated);
  if (list == nullptr) return {};
  if (repeated || list->value.kind != RawKind::kList)
    throw UsageError(fmt::format("{} must be one list", name));
  Texts texts;
  for (const JsonNode& element : *list) texts.push_back(element.value.text);
  return texts;
}

}  // namespace

SetupFile read_setup_file(std::string_view text, bool with_lagrange) {
  text = trim(text);
  if (text.starts_with('{')) {
    JsonTree tree;
    if (const std::optional<Fault> fault = tree.parse(text)) throw UsageError(fault->detail);
    const Texts monomials = list_in(tree.root(), "g1_monomial");
    const Texts g2 = list_in(tree.root(), "g2_monomial");
    return choose_points(monomials, g2, list_in(tree.root(), "g1_lagrange"), with_lagrange);
  }
  Texts words;
  while (!text.empty() && words.size() <= kWordsOfText) {
    if (const std::string_view word = take_until(text, " \t\r\n"); !word.empty()) words.push_back(word);
  }
  if (words.size() < 2 || parse_number(words[0]) != KzgSetup::kLagrangePoints ||
      parse_number(words[1]) != kPowersInG2)
    throw UsageError("expected consensus-specs' JSON, or c-kzg's text, which starts with 4096 and 65");
  if (words.size() == kWordsOfText - KzgSetup::kLagrangePoints)
    throw UsageError(
        "this is c-kzg's older text, without the monomials of G1; take a current trusted_setup.txt");
  if (words.size() != kWordsOfText)
    throw UsageError(fmt::format("c-kzg's text must have {} points", kWordsOfText - 2));
  const std::span<const std::string_view> points = std::span(words).subspan(2);
  return choose_points(points.last(KzgSetup::kLagrangePoints),
                       points.subspan(KzgSetup::kLagrangePoints, kPowersInG2),
                       points.first(KzgSetup::kLagrangePoints), with_lagrange);
}

}  // namespace pairslice::host::kzg
