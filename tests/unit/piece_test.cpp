// Reading a file in pieces, and skipping records, against reading all of it.
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "host/formats/file_piece.hpp"
#include "host/formats/writer.hpp"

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
    const host::ResultWriter writer(Operation::kHash, format, true);
    std::string text;
    std::uint64_t lines = 0;
    std::uint64_t records = 0;
    cuts.push_back(host::Piece::kToTheEnd);
    for (std::uint64_t begin = 0; const std::uint64_t end : cuts) {
      host::PieceReader reader({path_, std::exchange(begin, end), end}, schema(), InputFormat::kAuto);
      while (std::optional<Record> record = reader.next()) {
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

TEST(Skipping, PassesOverExactlyOneRecord) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const std::string text = (seed % 3 == 0   ? "message\n"
                              : seed % 3 == 1 ? "{}\n"
                                              : "[\n") +
                             rough_lines(seed, 900);
    const auto lines = [&](bool skip_even) {
      host::MemorySource bytes(text);
      host::TextStream stream(bytes);
      const auto reader = host::open_reader(stream, schema(), InputFormat::kAuto);
      std::vector<std::uint64_t> found;
      while (skip_even ? reader->skip() : reader->next().has_value())
        found.push_back(reader->next().value_or(Record{}).origin.line);
      return found;
    };
    EXPECT_FALSE(lines(false).empty());
    EXPECT_EQ(lines(true), lines(false)) << seed;
  }
}

}  // namespace
}  // namespace pairslice::test
