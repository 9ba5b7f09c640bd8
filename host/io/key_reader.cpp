#include "host/io/key_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "host/io/fields.hpp"
#include "host/util/hex.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

constexpr std::size_t kLongestLine = std::size_t{64} << 10;
constexpr std::size_t kMostTitles = 100;
constexpr std::string_view kSeparators = ",;\t|";

[[noreturn]] void refuse(std::uint64_t line, std::string_view what) {
  throw IoError(fmt::format("line {} {}, so every later index is in doubt", line, what));
}

// The one cell of a line, without the quotes and the empty cells that an export adds.
std::string cell_of(std::string_view line) {
  while (!line.empty() && kSeparators.find(line.back()) != std::string_view::npos)
    line = trim(line.substr(0, line.size() - 1));
  if (line.size() < 2 || !line.starts_with('"') || !line.ends_with('"')) return std::string(line);
  line = trim(line.substr(1, line.size() - 2));
  if (line.size() > 4 && line.starts_with("=\"\"")) line = line.substr(3, line.size() - 5);  // ="…" in quotes
  return std::string(line);
}

// As databases and data frames write a missing value.
bool is_null(std::string_view cell) {
  static constexpr std::array kWords{"", "null", "\\n", "na", "n/a", "nan", "none"};
  return std::ranges::any_of(kWords, [&](const char* word) { return names(cell, word); });
}

bool is_header(std::string_view line) {
  while (!line.empty()) {
    std::string name(take_until(line, kSeparators));
    std::erase_if(name, [](unsigned char c) { return std::isalpha(c) == 0; });
    std::ranges::transform(name, name.begin(), [](char c) { return static_cast<char>(c | 0x20); });
    if (name == "key" || name.ends_with("pubkey") || name.ends_with("publickey")) return true;
  }
  return false;
}

}  // namespace

// Two compressed keys on one line are as long as an uncompressed one, but each starts with the flag 0x80.
bool KeyReader::has_key_length(std::string_view cell) const {
  const std::string_view digits = digits_of(cell);
  if (digits.find_first_of(" ,;\t|") != std::string_view::npos) return false;
  return digits.size() == digits_ ||
         (digits.size() == 2 * digits_ && digits[0] < '8' && digits[digits_] < '8');
}

// A key that is commented out, or that a comment speaks of, follows a space or the comment's mark.
void KeyReader::read_comment(std::string_view line) const {
  const std::string_view last = line.substr(line.find_last_of("# \t") + 1);
  if (longest_hex_run(last) >= digits_ && std::isxdigit(static_cast<unsigned char>(last.back())) != 0 &&
      !has_key_length(last))
    refuse(line_, "has a key joined to a comment");
}

void KeyReader::read_title(std::string_view line) {
  if (started_ && is_header(line)) refuse(line_, "is a second header");
  // Short hex stands in for a missing key, but a lone number may be a count, or a data frame's name for a
  // column.
  const bool is_placeholder = parse_hex(line) && digits_of(line) != line;
  if (started_ || has_long_hex(line) || is_placeholder) {
    refuse(line_, fmt::format("is not one key of this scheme, which has {} hex digits, or {} uncompressed",
                              digits_, 2 * digits_));
  }
  if (++titles_ > kMostTitles)
    throw IoError(fmt::format("has no key in its first {} lines; it needs one on each line, in hex", line_));
  if (!after_header_ || is_header(line)) {
    after_header_ = is_header(line);
    gap_.reset();
  } else if (!gap_ && line.find_first_not_of("-=+|: ") != std::string_view::npos) {
    gap_ = {line_, "stands under the header, but is no key"};
  }
}

// A line that has been read already, and that is a compressed key and nothing else.
std::optional<Bytes> KeyReader::take_plain_key() {
  const std::size_t start = stream_.view(2) == "0x" ? 2 : 0;
  const std::string_view line = stream_.view(start + digits_ + 2);
  if (line.size() != start + digits_ + 2) return std::nullopt;
  const std::size_t end = start + digits_ + (line.ends_with("\r\n") ? 1 : 0);
  std::optional<Bytes> key = line[end] == '\n' ? parse_hex(line.substr(0, end)) : std::nullopt;
  if (!key || 2 * key->size() != digits_) return std::nullopt;
  stream_.pass_line(end + 1);
  return key;
}

std::optional<Record> KeyReader::next() {
  if (std::optional<Bytes> key = started_ && !gap_ ? take_plain_key() : std::nullopt) {
    Record record;
    record.fields.push_back(std::move(*key));
    return record;
  }
  while (!stream_.ends_at(0)) {
    line_ = stream_.line();
    const std::string whole(stream_.rest_of_line(0, kLongestLine));
    if (whole.size() == kLongestLine) refuse(line_, "is far longer than a key");
    stream_.consume(whole.size() + (stream_.matches(whole.size(), "\r\n") ? 2 : 1));
    std::string_view line = trim(whole);
    if (line.ends_with(static_cast<char>(kDosEndOfFile))) line.remove_suffix(1);
    if (line.starts_with('#')) {
      read_comment(line);
      continue;
    }
    if (line.starts_with(kCodeFence)) {
      if (!has_long_hex(line)) continue;
      line.remove_prefix(kCodeFence.size());
    }
    if (line.ends_with(kCodeFence)) line.remove_suffix(kCodeFence.size());

    // A blank line may set off a title. Under a header or a key it is how an export writes NULL.
    const std::string cell = cell_of(line);
    if (is_null(cell)) {
      const bool blank = line.find_first_not_of(kSeparators) == std::string_view::npos;
      if (!gap_ && (started_ || after_header_ || !blank)) gap_ = {line_, "is empty, but a key follows"};
      continue;
    }
    std::optional<Bytes> key = parse_hex(cell);
    if (!has_key_length(cell) || (!started_ && !key)) {
      read_title(line);
      continue;
    }
    if (gap_) refuse(gap_->first, gap_->second);
    started_ = true;
    return key ? Record{.fields = {std::move(*key)}} : unreadable(Reason::kBadHex, "");
  }
  return std::nullopt;
}

}  // namespace pairslice::host
