#include "host/jobs/ethereum/amounts.hpp"

#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

enum class AmountForm : std::uint8_t { kUnknown, kLog, kDecimal };

// The deposit contract logs an amount as 8 little-endian bytes. Their hex may have no letter, as that of 32
// ETH has none, and then reads as a decimal number too.
template <AmountForm kForm>
NumberOrWhy read_amount(std::string_view text) {
  const std::string_view digits = digits_of(text);
  const std::optional<Bytes> bytes = parse_hex_number(text);
  const bool prefixed = text.find_first_of("xX") != std::string_view::npos;
  if (bytes && digits.size() == 2 * kNumberBytes) {
    const std::optional<std::uint64_t> decimal = prefixed ? std::nullopt : parse_number(digits);
    if (!decimal || kForm == AmountForm::kLog) return from_big_endian(Bytes(bytes->rbegin(), bytes->rend()));
    if (kForm == AmountForm::kDecimal) return *decimal;
    return "sixteen digits may be the deposit contract's log form, which is little-endian hex: choose "
           "--amounts log or --amounts decimal";
  }
  if (bytes && prefixed && to_hex_number(*bytes).size() <= 2 * kNumberBytes) return from_big_endian(*bytes);
  if (const std::optional<std::uint64_t> number = parse_number(text)) return *number;
  const bool too_great = !digits.empty() && std::ranges::all_of(digits, is_digit);
  return too_great ? "expected a whole number below 2^64; amounts are in gwei, and this may be in wei"
                   : kNoNumber;
}

}  // namespace

FieldSpec amount_field(std::string_view form) {
  if (!form.empty() && form != "log" && form != "decimal") throw UsageError("amounts are log or decimal");
  return {"amount",
          FieldType::kNumber,
          kNumberBytes,
          false,
          form.empty()    ? read_amount<AmountForm::kUnknown>
          : form == "log" ? read_amount<AmountForm::kLog>
                          : read_amount<AmountForm::kDecimal>,
          "value"};
}

}  // namespace pairslice::host
