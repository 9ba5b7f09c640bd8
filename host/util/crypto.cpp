#include "host/util/crypto.hpp"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "core/ir/lasting.hpp"
#include "host/util/keccak.hpp"
#include "host/util/per_thread.hpp"

namespace pairslice::host {
namespace {

using Digest = Sha256::Digest;

void require(int status) {
  if (status == 1) return;
  std::array<char, 256> reason{};
  ERR_error_string_n(ERR_peek_error(), reason.data(), reason.size());
  ERR_clear_error();
  throw std::runtime_error(std::string("OpenSSL could not compute SHA-256: ") + reason.data());
}

// Only the search for the algorithm takes OpenSSL's locks, which a forked child might find held. Its own exit
// handler is left out, since a program's may still call this library.
const EVP_MD* algorithm() {
  return core::lasting([] {
    require(OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr));
    const EVP_MD* const found = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    require(found != nullptr ? 1 : 0);
    return found;
  });
}

// Making a context takes longer than a short hash, so each thread keeps one.
Digest hash(std::initializer_list<std::span<const std::uint8_t>> parts) {
  PerThread<Sha256> context;
  for (const auto part : parts) context->add(part);
  return context->finish();
}

std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  require(context_ ? EVP_DigestInit_ex(context_.get(), algorithm(), nullptr) : 0);
}

void Sha256::add(std::span<const std::uint8_t> bytes) {
  require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
}

void Sha256::add(std::string_view text) { add(bytes_of(text)); }

Digest Sha256::so_far() const {
  Sha256 copy;
  require(EVP_MD_CTX_copy_ex(copy.context_.get(), context_.get()));
  return copy.finish();
}

Digest Sha256::finish() {
  Digest digest{};
  require(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr));
  require(EVP_DigestInit_ex(context_.get(), nullptr, nullptr));
  return digest;
}

Digest digest_of(core::HashFunction function, std::initializer_list<std::span<const std::uint8_t>> parts) {
  return function == core::HashFunction::kSha256 ? hash(parts) : keccak256(parts);
}

Bytes expand_message(std::span<const std::uint8_t> message, std::string_view tag, std::size_t length,
                     core::HashFunction function) {
  if (length > 255 * sizeof(Digest)) throw std::logic_error("expand_message_xmd cannot give that many bytes");
  Bytes suffix(tag.begin(), tag.end());
  if (tag.size() > 255) {
    const Digest short_tag = digest_of(function, {bytes_of("H2C-OVERSIZE-DST-"), bytes_of(tag)});
    suffix.assign(short_tag.begin(), short_tag.end());
  }
  suffix.push_back(static_cast<std::uint8_t>(suffix.size()));

  const std::array<std::uint8_t, 3> sizes{static_cast<std::uint8_t>(length >> 8),
                                          static_cast<std::uint8_t>(length), 0};
  static constexpr std::array<std::uint8_t, kKeccakBlockBytes> kZeros{};
  const std::size_t block_bytes = function == core::HashFunction::kSha256 ? 64 : kKeccakBlockBytes;
  const Digest seed = digest_of(function, {std::span(kZeros).first(block_bytes), message, sizes, suffix});
  Bytes output;
  Digest block{};
  for (std::array<std::uint8_t, 1> index{1}; output.size() < length; ++index[0]) {
    for (std::size_t i = 0; i < block.size(); ++i) block[i] ^= seed[i];
    block = digest_of(function, {block, index, suffix});
    output.insert(output.end(), block.begin(), block.end());
  }
  output.resize(length);
  return output;
}

Bytes sha256(std::string_view text) { return sha256({bytes_of(text)}); }

Bytes sha256(std::initializer_list<std::span<const std::uint8_t>> parts) {
  const Digest digest = hash(parts);
  return {digest.begin(), digest.end()};
}

Bytes random_bytes(std::size_t length) {
  constexpr std::size_t kMostAtOnce = 256;
  Bytes bytes(length);
  for (std::size_t at = 0; at < length; at += kMostAtOnce) {
    if (getentropy(&bytes[at], std::min(kMostAtOnce, length - at)) != 0) {
      throw std::system_error(errno, std::generic_category(), "the system gave no random bytes");
    }
  }
  return bytes;
}

}  // namespace pairslice::host
