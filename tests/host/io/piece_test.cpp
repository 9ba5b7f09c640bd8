// Reading a file in pieces and in chunks, against reading all of it.
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "host/io/file_piece.hpp"
#include "host/io/writer.hpp"
#include "host/jobs/table.hpp"
#include "tests/support/chunks.hpp"

namespace pairslice::test {
namespace {

using namespace std::string_literals;
using host::InputFormat;

const host::Schema& schema() { return host::schema_of(Operation::kHash); }

std::string rough_lines(unsigned seed, std::size_t size) {
  static const std::vector<std::string> parts{R"({"message":"00"})",
                                              R"({"id":"a","message_text":"b"})",
                                              "\n",
                                              "\n",
                                              "\n",
                                              "\r\n",
                                              "\r",
                                              " ",
                                              ",",
                                              "{",
                                              "}",
                                              "[",
                                              "]",
                                              "\"",
                                              "# note",
                                              "\xEF\xBB\xBF",
                                              "\xFF\xFE",
                                              "\x1F\x8B",
                                              "a\0b\0"s,
                                              "\x1A",
                                              "message"};
  std::mt19937 random(seed);
  std::string text;
  while (text.size() < size) text += parts[random() % parts.size()];
  return text;
}

class Pieces : public testing::Test {
 protected:
  ~Pieces() override { std::filesystem::remove(path_); }

  std::optional<std::uint64_t> first_cut_of(const std::string& text,
                                            InputFormat format = InputFormat::kAuto) {
    std::ofstream(path_, std::ios::binary) << text;
    return host::first_cut(path_, schema(), format);
  }

  // The results of the pieces that end at `cuts`, and of the rest.
  [[nodiscard]] std::string read(std::vector<std::uint64_t> cuts, host::OutputFormat format,
                                 bool split) const {
    const host::ResultWriter writer(schema(), format, true);
    std::string text;
    std::uint64_t lines = 0;
    std::uint64_t records = 0;
    cuts.push_back(host::Piece::kToTheEnd);
    for (std::uint64_t begin = 0; const std::uint64_t end : cuts) {
      host::PieceReader reader({path_, std::exchange(begin, end), end}, schema(), InputFormat::kAuto);
      while (std::optional<Record> record = reader.reader().next()) {
        Result result{record->origin, Status::kOk, record->fault, record->fields};
        result.origin.record = ++records;
        result.origin.line += lines;
        result.origin.file = "a,\"b\"";
        if (split) writer.append_place(text, result.origin);
        split ? writer.append_rest(text, result) : writer.append(text, result);
      }
      lines += reader.lines();
    }
    return text;
  }

  std::string path_ =
      std::filesystem::temp_directory_path() / ("pairslice-piece-" + std::to_string(getpid()));
};

TEST_F(Pieces, GiveTheRecordsOfTheWhole) {
  const std::string good = "{\"message\":\"01\"}\n";
  const std::string filler = "#" + std::string(70000, '-') + "\n";
  for (unsigned seed = 0; seed < 12; ++seed) {
    const std::string head = seed % 3 == 0 ? "" : seed % 3 == 1 ? "ge\":\"00\"}\n{\"broken\n" : filler;
    const std::string text = head + good + filler + rough_lines(seed, 3000) + filler + rough_lines(~seed, 99);
    const std::uint64_t least = first_cut_of(text).value();
    std::vector<std::uint64_t> cuts{least};
    std::mt19937 random(seed);
    while (cuts.back() < text.size())
      cuts.push_back(cuts.back() + 1 + random() % (text[cuts.back()] == '-' ? 2000 : 9));
    const auto format = seed % 2 == 0 ? host::OutputFormat::kJsonLines : host::OutputFormat::kCsv;
    const std::string whole = read({}, format, false);
    EXPECT_GT(whole.size(), 3000U);
    EXPECT_EQ(read(cuts, format, true), whole) << seed;
  }
}

TEST_F(Pieces, OnlyPlainJsonLinesIsCut) {
  for (const std::string& text : {"[\n{},\n{}\n]\n"s, "{\n}\n{}\n"s, "message\n00\n"s, "{\0}\0\n\0"s, "\n"s})
    EXPECT_FALSE(first_cut_of(text)) << text;
  EXPECT_FALSE(first_cut_of("{}\n{}\n", InputFormat::kJson));
  EXPECT_TRUE(first_cut_of("[\n{},\n{}\n]\n", InputFormat::kJsonLines));
}

TEST(Chunks, HoldTheRecordsOfTheWhole) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const std::array starts{"message\n", "{}\n", "[\n", "id,message\n"};
    const std::string text = starts.at(seed % 4) + rough_lines(seed, seed < 8 ? 200000 : 900);
    const std::vector<std::string> whole =
        describe_records(schema(), InputFormat::kAuto, text, text.size(), false);
    EXPECT_GT(whole.size(), 1);
    for (const std::size_t piece : {text.size(), std::size_t{61}})
      ASSERT_EQ(describe_records(schema(), InputFormat::kAuto, text, piece, true), whole) << seed;
  }
}

std::vector<host::Chunk> chunks_of(const std::string& text) {
  host::MemorySource bytes(text);
  host::TextStream stream(bytes);
  std::vector<host::Chunk> chunks;
  host::read_chunks(*host::open_reader(stream, schema(), InputFormat::kAuto),
                    [&](host::Chunk chunk) { chunks.push_back(std::move(chunk)); });
  return chunks;
}

TEST(Chunks, LeavePlainLinesUncut) {
  for (const auto& [header, row] : {std::pair{"", "{\"message\":\"00\"}\n"},
                                    {"", "{\"message\":\"00\"},\r\n"},
                                    {"id,message\r", "a,00\r"},
                                    {"id;message\n", "\"a\"\";b\";\"00\"\n"}}) {
    std::string text = header;
    for (int i = 0; i < 20000; ++i) text += row;
    std::size_t cut_early = 0;
    std::size_t all = 0;
    for (host::Chunk& chunk : chunks_of(text)) {
      cut_early += chunk.cuts.size();
      chunk.cut_lines();
      all += chunk.cuts.size();
      EXPECT_LE(chunk.cuts.size(), 513);
    }
    EXPECT_EQ(cut_early, 1) << row;
    EXPECT_EQ(all, 20000) << row;
  }
}

TEST(Chunks, TakeALineOfAnyLength) {
  const std::string text = "{}\n{\"message\":\"" + std::string(1 << 20, '0') + "\"}\n{\"message\":\"" +
                           std::string(200000, '1') + "\"}\n{}";
  const std::vector<std::string> chunked = describe_records(schema(), InputFormat::kAuto, text, 5000, true);
  EXPECT_EQ(chunked.size(), 4 + 1);
  EXPECT_EQ(chunked, describe_records(schema(), InputFormat::kAuto, text, 5000, false));
}

}  // namespace
}  // namespace pairslice::test
