// Finds where a JSON object or array ends, a byte at a time, and notices damage as early as it can.
#pragma once

#include <cstdint>

namespace pairslice::host {

// Checks brackets and quotes only. The parser checks the rest.
class JsonScanner {
 public:
  static constexpr std::size_t kMaxDepth = 64;
  enum class Step : std::uint8_t { kMore, kDone, kBroken };

  // The first byte must open the value.
  Step feed(int c) {
    if (!in_string_) return feed_structure(c);
    if (c == '\n' || c == '\r' || c < 0) return Step::kBroken;
    in_string_ = escaped_ || c != '"';
    escaped_ = !escaped_ && c == '\\';
    return Step::kMore;
  }

  [[nodiscard]] bool in_string() const { return in_string_; }
  // Whether bytes other than quotes, backslashes and line breaks would change nothing, and need not be fed.
  [[nodiscard]] bool in_plain_text() const { return in_string_ && !escaped_; }
  [[nodiscard]] std::size_t depth() const { return depth_; }
  // Whether a name of the outermost object may start here.
  [[nodiscard]] bool awaits_outer_name() const {
    return depth_ == 1 && !in_string_ && (last_ == '{' || last_ == ',');
  }
  [[nodiscard]] bool too_deep() const { return too_deep_; }

 private:
  Step feed_structure(int c) {
    if (c == ' ' || c == '\t' || c == '\n' || c == '\r') return Step::kMore;
    const int before = last_;
    last_ = c;
    if (c < 0 || (before == '"' && c != ':' && c != ',' && c != '}' && c != ']')) return Step::kBroken;
    if (c == '"') in_string_ = true;
    if (c == '{' || c == '[') {
      const bool expected = depth_ == 0 || before == ':' || before == '[' || (before == ',' && !inside('{'));
      if (!expected) return Step::kBroken;
      if (depth_ < kMaxDepth) objects_ = objects_ << 1 | (c == '{' ? 1 : 0);
      too_deep_ = ++depth_ > kMaxDepth || too_deep_;
    }
    if (c == '}' || c == ']') {
      if (inside(c == '}' ? '[' : '{')) return Step::kBroken;
      if (depth_ <= kMaxDepth) objects_ >>= 1;
      if (--depth_ == 0) return Step::kDone;
    }
    return depth_ == 0 ? Step::kBroken : Step::kMore;
  }

  // Whether the innermost bracket is known to be `open`. Past kMaxDepth they are only counted.
  [[nodiscard]] bool inside(char open) const {
    return depth_ == 0 || (depth_ <= kMaxDepth && (objects_ & 1) == (open == '{' ? 1 : 0));
  }

  std::uint64_t objects_ = 0;  // a stack of bits: 1 for an object, 0 for an array
  std::size_t depth_ = 0;
  int last_ = 0;  // the last byte outside strings that was not white space
  bool in_string_ = false;
  bool escaped_ = false;
  bool too_deep_ = false;
};

}  // namespace pairslice::host
