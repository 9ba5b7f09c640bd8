#include "host/jobs/pairing/precompile.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace pairslice::host {

void unpack_precompile(const core::Curve& curve, Record& record) {
  const std::size_t pair_bytes = precompile_pair_bytes(curve);
  const std::vector<Bytes> given = std::exchange(record.fields, {});
  const auto refuse = [&](Reason reason, std::string detail) {
    record.fault = Fault{reason, std::string(kInputField), 0, std::move(detail)};
  };
  std::span<const std::uint8_t> input = given.at(0);
  if (input.size() > kMaxPairs * pair_bytes) return refuse(Reason::kTooLarge, "");
  if ((input.empty() && !curve.precompile_takes_no_pairs) || input.size() % pair_bytes != 0) {
    return refuse(Reason::kBadLength,
                  fmt::format("it has {} bytes, and needs {} for each {}", input.size(), pair_bytes,
                              curve.precompile_takes_no_pairs ? "pair" : "of one or more pairs"));
  }
  while (!input.empty()) {
    const std::size_t size = (record.fields.size() % 2 == 0 ? curve.g1 : curve.g2).precompile.bytes;
    record.fields.emplace_back(input.begin(), input.first(size).end());
    input = input.subspan(size);
  }
}

}  // namespace pairslice::host
