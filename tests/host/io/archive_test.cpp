// gzip and zstd input.
#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

#include <random>

#include "host/io/decompressor.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string gzip(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, text.size()) + 32, 0);
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string zstd(std::string text) {
  ZSTD_CCtx* context = ZSTD_createCCtx();
  ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(text.size()), 0);
  packed.resize(ZSTD_compress2(context, packed.data(), packed.size(), text.data(), text.size()));
  ZSTD_freeCCtx(context);
  return packed;
}

std::string unpack(const std::string& packed, std::size_t piece = std::string::npos,
                   std::size_t room = 4096) {
  host::MemorySource source(packed, piece);
  host::Decompressor bytes(source);
  std::string text;
  std::string chunk(room, 0);
  while (const std::size_t count = bytes.read(chunk)) text.append(chunk, 0, count);
  return text;
}

std::string digits(std::size_t count) {
  std::mt19937 random(count);
  std::string text;
  while (text.size() < count) text += std::to_string(random());
  return text;
}

TEST(Archives, ReadTheSameInPiecesOfAnySize) {
  const std::string text = digits(200000) + std::string(300000, 'a');
  for (const auto pack : {gzip, zstd}) {
    const std::string joined = pack(text) + pack("") + pack("end");
    for (const std::size_t piece : {1, 7, 1 << 20}) {
      for (const std::size_t room : {3, 1 << 16}) EXPECT_TRUE(unpack(joined, piece, room) == text + "end");
    }
  }
}

TEST(Archives, OtherBytesPassUnchanged) {
  for (const std::string text : {"", "P", "\x1F", "(", "P*M", "(\xB5/ and more", "{}\n"}) {
    EXPECT_EQ(unpack(text), text);
    EXPECT_EQ(unpack(text, 1, 1), text);
  }
}

TEST(Archives, PaddingAndSkippableFramesAreNoDamage) {
  EXPECT_EQ(unpack(gzip("text") + std::string(100, 0), 3), "text");
  for (char first = 0x50; first <= 0x5F; ++first)
    EXPECT_EQ(unpack(first + std::string("*M\x18\2\0\0\0ab", 9) + zstd("text"), 1), "text");
}

// The frame's header asks for dictionary 7.
TEST(Archives, ANeedForADictionaryIsNoDamage) {
  EXPECT_THAT([] { unpack(std::string("\x28\xB5\x2F\xFD\x01\0\7\1\0\0", 10)); },
              ThrowsMessage<IoError>(HasSubstr("needs a dictionary")));
}

TEST(Archives, EveryTruncationIsAnError) {
  for (const auto pack : {gzip, zstd}) {
    const std::string first = pack(digits(300));
    const std::string both = first + pack("more");
    for (std::size_t size = 4; size < both.size(); ++size) {
      if (size == first.size()) continue;
      EXPECT_THAT([&] { unpack(both.substr(0, size)); }, ThrowsMessage<IoError>(HasSubstr("truncated")))
          << size;
    }
  }
}

TEST(Archives, DamageIsAnError) {
  for (const auto pack : {gzip, zstd}) {
    const std::string whole = pack(digits(300));
    EXPECT_THAT([&] { unpack(whole + "{\"a\":1}\n"); }, ThrowsMessage<IoError>(HasSubstr("damaged")));
    for (std::size_t at = 20; at < whole.size(); at += 5) {
      std::string damaged = whole;
      damaged[at] ^= 0x55;
      EXPECT_THROW(unpack(damaged), IoError) << at;
    }
  }
}

}  // namespace
}  // namespace pairslice::test
