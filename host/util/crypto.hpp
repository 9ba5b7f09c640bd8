// Hashing and randomness: the scalar parts of a job.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "core/curve/curve.hpp"
#include "pairslice/records.hpp"

struct evp_md_ctx_st;

namespace pairslice::host {

class Sha256 {
 public:
  using Digest = std::array<std::uint8_t, 32>;

  Sha256();
  void add(std::span<const std::uint8_t> bytes);
  void add(std::string_view text);
  [[nodiscard]] Digest so_far() const;
  // Also starts the next hash.
  Digest finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

// expand_message_xmd (RFC 9380, 5.3.1), for up to 8160 bytes. A tag over 255 bytes is hashed
// (5.3.3).
Bytes expand_message(std::span<const std::uint8_t> message, std::string_view tag, std::size_t length,
                     core::HashFunction function = core::HashFunction::kSha256);

// The hash of the parts, joined.
Sha256::Digest digest_of(core::HashFunction function,
                         std::initializer_list<std::span<const std::uint8_t>> parts);

Bytes sha256(std::string_view text);
// The hash of the parts, joined.
Bytes sha256(std::initializer_list<std::span<const std::uint8_t>> parts);

// These bytes come from the operating system's generator.
Bytes random_bytes(std::size_t length);

}  // namespace pairslice::host
