// In Solidity's ABI, five byte strings are five words with their offsets, and then for each a word with its
// length and its bytes, padded to whole words.
#include "host/jobs/ethereum/deposit_log.hpp"

#include <fmt/format.h>

#include "host/jobs/ethereum/deposit_ledger.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {

std::optional<Fault> unpack_deposit_log(const Bytes& data, std::vector<Bytes>& fields) {
  constexpr std::size_t kWord = 32;
  constexpr std::size_t kEventBytes = 576;
  constexpr std::array<std::size_t, 5> kLengths{48, 32, 8, 96, 8};  // The last is the deposit's index.
  constexpr std::array<std::uint8_t, 4> kCallSelector{0x22, 0x89, 0x51, 0x18};
  const auto refuse = [](std::string detail) {
    return Fault{Reason::kBadRecord, "data", 0, std::move(detail)};
  };
  if (first_bytes<4>(data) == kCallSelector)
    return refuse(
        "this is the call data of deposit(), which holds no amount; use the log of its DepositEvent");
  if (data.size() != kEventBytes)
    return refuse(fmt::format("a DepositEvent has {} bytes, not {}", kEventBytes, data.size()));

  const auto has_word = [&](std::size_t at, std::size_t value) {
    return std::ranges::equal(std::span(data).subspan(at, kWord), big_endian(value, kWord));
  };
  std::vector<Bytes> strings;
  for (std::size_t offset = kLengths.size() * kWord; const std::size_t length : kLengths) {
    if (!has_word(strings.size() * kWord, offset) || !has_word(offset, length))
      return refuse("its offsets and lengths are not those of a DepositEvent");
    const std::span bytes = std::span(data).subspan(offset + kWord, length);
    strings.emplace_back(bytes.begin(), bytes.end());
    offset += kWord + (length + kWord - 1) / kWord * kWord;
  }
  strings.pop_back();
  std::ranges::reverse(strings[kDepositAmount]);
  fields = std::move(strings);
  return std::nullopt;
}

}  // namespace pairslice::host
