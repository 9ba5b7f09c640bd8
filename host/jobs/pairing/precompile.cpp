#include "host/jobs/pairing/precompile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

namespace pairslice::host {
namespace {

constexpr std::size_t kElementBytes = 64;
constexpr std::size_t kPadding = 16;

bool is_zero(std::span<const std::uint8_t> bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

// Its coordinates are plain integers, real parts first, and all zeros is infinity. Whatever would read as a
// flag is too large for a coordinate.
std::optional<Bytes> to_uncompressed(std::span<const std::uint8_t> point) {
  const std::size_t count = point.size() / kElementBytes;
  Bytes bytes;
  for (std::size_t i = 0; i < count; ++i) {
    const auto element = point.subspan((i ^ (count / 2 - 1)) * kElementBytes, kElementBytes);
    if (!is_zero(element.first(kPadding)) || element[kPadding] >= 0x20) return std::nullopt;
    bytes.insert(bytes.end(), element.begin() + kPadding, element.end());
  }
  if (is_zero(point)) bytes[0] = 0x40;
  return bytes;
}

}  // namespace

void unpack_precompile(const Schema& schema, Record& record) {
  const std::vector<Bytes> given = std::exchange(record.fields, {});
  const auto refuse = [&](Reason reason, std::string detail) {
    record.fault = Fault{reason, std::string(kInputField), 0, std::move(detail)};
  };
  std::span<const std::uint8_t> input = given.at(0);
  if (input.size() > kMaxPairs * kPrecompilePairBytes) return refuse(Reason::kTooLarge, "");
  if (input.empty() || input.size() % kPrecompilePairBytes != 0) {
    return refuse(Reason::kBadLength,
                  fmt::format("it has {} bytes, and needs {} for each of one or more pairs", input.size(),
                              kPrecompilePairBytes));
  }
  while (!input.empty()) {
    const std::size_t size = (record.fields.size() % 2 == 0 ? 2 : 4) * kElementBytes;
    std::optional<Bytes> point = to_uncompressed(input.first(size));
    if (!point) {
      record.fault = schema.fault(record.fields.size(), Reason::kBadEncoding);
      return;
    }
    record.fields.push_back(std::move(*point));
    input = input.subspan(size);
  }
}

}  // namespace pairslice::host
