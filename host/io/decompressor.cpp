#include "host/io/decompressor.hpp"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <new>

#include "pairslice/errors.hpp"

namespace pairslice::host {

class Decompressor::Codec {
 public:
  explicit Codec(std::string_view format) : name(format) {}
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  // Takes bytes off `input`, which may be empty, and returns how many it wrote. It may write some and fail.
  virtual std::size_t step(std::string_view& input, std::span<char> output) = 0;

  std::string_view name;
  bool complete = false;  // the input may end here
  std::string failure;
};

namespace {

constexpr std::size_t kArchiveReadBytes = std::size_t{64} << 10;
constexpr std::string_view kGzipMagic = "\x1F\x8B";
constexpr std::string_view kZstdMagic = "\x28\xB5\x2F\xFD";

// Whether `head` agrees with one of the sixteen magic numbers of a skippable frame, as far as both go. pzstd
// starts with such a frame.
bool may_be_skippable(std::string_view head) {
  return head.empty() ||
         ((head[0] & 0xF0) == 0x50 && std::string_view("\x2A\x4D\x18").starts_with(head.substr(1, 3)));
}

std::string explain_zstd(std::size_t status) {
  const char* const reason = ZSTD_getErrorName(status);
  switch (ZSTD_getErrorCode(status)) {
    case ZSTD_error_memory_allocation: throw std::bad_alloc();
    case ZSTD_error_frameParameter_windowTooLarge:
      return "the zstd archive needs a window over 128 MiB; pipe it through zstd -dc --long=31";
    case ZSTD_error_dictionary_wrong:
      return fmt::format("the zstd archive needs a dictionary ({}); pipe it through zstd -dc -D FILE",
                         reason);
    case ZSTD_error_prefix_unknown:
    case ZSTD_error_corruption_detected:
    case ZSTD_error_checksum_wrong: return fmt::format("the zstd archive is damaged: {}", reason);
    default: return fmt::format("the zstd archive cannot be read: {}", reason);
  }
}

class Gzip final : public Decompressor::Codec {
 public:
  Gzip() : Codec("gzip") {
    constexpr int kGzipHeader = 16;
    if (inflateInit2(&stream_, kGzipHeader + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

  std::size_t step(std::string_view& input, std::span<char> output) override {
    if (complete) {
      input.remove_prefix(std::min(input.find_first_not_of('\0'), input.size()));  // a block device's padding
      if (input.empty()) return 0;
      inflateReset(&stream_);
    }
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(output.data());
    stream_.avail_out = static_cast<uInt>(output.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    complete = status == Z_STREAM_END;
    if (!complete && status != Z_OK && status != Z_BUF_ERROR)
      failure = fmt::format("the gzip archive is damaged: {}", stream_.msg ? stream_.msg : zError(status));
    input.remove_prefix(input.size() - stream_.avail_in);
    return output.size() - stream_.avail_out;
  }

 private:
  z_stream stream_{};
};

class Zstd final : public Decompressor::Codec {
 public:
  Zstd() : Codec("zstd") {
    if (!context_) throw std::bad_alloc();
  }

  std::size_t step(std::string_view& input, std::span<char> output) override {
    if (complete && input.empty()) return 0;
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{output.data(), output.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_.get(), &out, &in);
    complete = status == 0;
    if (ZSTD_isError(status) != 0) failure = explain_zstd(status);
    input.remove_prefix(in.pos);
    return out.pos;
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

// Only the start of a magic number waits for more, so a short line from a slow pipe passes at once.
Decompressor::Decompressor(ByteSource& source) : source_(source), buffer_(kArchiveReadBytes, 0) {
  const auto undecided = [&](std::string_view magic) {
    return pending_.size() < magic.size() && magic.starts_with(pending_);
  };
  while (!ended_ && (undecided(kGzipMagic) || undecided(kZstdMagic) ||
                     (pending_.size() < 4 && may_be_skippable(pending_)))) {
    const std::size_t count = source_.read(std::span(buffer_).subspan(pending_.size()));
    pending_ = std::string_view(buffer_).substr(0, pending_.size() + count);
    ended_ = count == 0;
  }
  if (pending_.starts_with(kGzipMagic)) codec_ = std::make_unique<Gzip>();
  if (pending_.starts_with(kZstdMagic) || (pending_.size() >= 4 && may_be_skippable(pending_)))
    codec_ = std::make_unique<Zstd>();
}

Decompressor::~Decompressor() = default;

std::size_t Decompressor::read(std::span<char> buffer) {
  if (!codec_) {
    if (pending_.empty()) return ended_ ? 0 : source_.read(buffer);
    const std::size_t count = pending_.copy(buffer.data(), buffer.size());
    pending_.remove_prefix(count);
    return count;
  }
  while (codec_->failure.empty()) {
    if (const std::size_t count = codec_->step(pending_, buffer); count != 0) return count;
    if (!pending_.empty() || !codec_->failure.empty()) continue;
    if (ended_ && codec_->complete) return 0;
    if (ended_) throw IoError(fmt::format("the {} archive is truncated", codec_->name));
    pending_ = std::string_view(buffer_).substr(0, source_.read(buffer_));
    ended_ = pending_.empty();
  }
  throw IoError(codec_->failure);
}

}  // namespace pairslice::host
