#include "bitslice/generator/prime_header.hpp"

#include <fmt/format.h>

#include <vector>

#include "core/field/prime/table.hpp"

namespace pairslice::generator {

std::string prime_header(std::string_view name) {
  const auto* const field = std::ranges::find(core::prime::kFields, name, &core::prime::PrimeField::name);
  if (field == core::prime::kFields.end()) throw std::invalid_argument("there is no such prime field");
  std::vector<std::uint32_t> words(2 * static_cast<std::size_t>(field->words));
  for (int j = 0; std::uint32_t & word : words)
    word = static_cast<std::uint32_t>(core::prime::bits_from(field->p, 32 * j++));
  return fmt::format(
      "enum {{ kRowElement = {} }};\n"
      "DEVICE Word minus_inverse() {{ return {:#x}U; }}\n"
      "DEVICE Word prime_word(int j) {{\n"
      "  const Word words[kRowElement] = {{{:#x}U}};\n"
      "  return words[j];\n"
      "}}\n",
      words.size(), static_cast<std::uint32_t>(field->inverse), fmt::join(words, "U, "));
}

}  // namespace pairslice::generator
