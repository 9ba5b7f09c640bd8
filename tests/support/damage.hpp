// Files of valid records and one invalid record, damaged at random.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "tests/support/data.hpp"

namespace pairslice::test {

class Damage {
 public:
  // Each of `valid` has a pubkey, a message and a signature. The planted record is the first with another
  // message.
  Damage(std::vector<Flat> valid, unsigned seed) : valid_(std::move(valid)), random_(seed) {}

  static constexpr const char* kPlantedMessage = "bad0";

  // The next file in which the planted record's text is intact, and not commented out.
  std::string next() {
    while (true) {
      std::string planted;
      std::string text = make_file(planted);
      for (std::size_t edits = 1 + pick(3); edits != 0; --edits) edit(text);
      const std::size_t at = text.find(planted);
      if (at == std::string::npos) continue;
      const std::string line = "\n" + text.substr(0, at);
      const std::string before = line.substr(line.find_last_of("\r\n") + 1);
      const std::size_t mark = std::min(before.find('#'), before.find("//"));
      const bool commented_out =
          planted[0] == '{' && mark != std::string::npos &&
          (before.find_first_not_of("#/, \t[", mark) == std::string::npos || opens_list(before, mark));
      if (!commented_out) return text;
    }
  }

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }

  // A comment's mark before a list takes out all its records.
  static bool opens_list(const std::string& before, std::size_t mark) {
    const std::size_t next = before.find_first_not_of("#/, \t", mark);
    return next != std::string::npos && before[next] == '[';
  }

  // JSON Lines, arrays on one line and on many, pretty-printed JSON, and CSV with its notes in three places.
  std::string make_file(std::string& planted) {
    const std::size_t form = pick(9);
    const std::size_t planted_at = pick(4);
    const bool fenced = pick(6) == 0;
    const bool csv = form >= 5;
    const std::string between = form == 1 ? "," : form == 2 || form == 3 ? ",\n" : "\n";
    std::string text = fenced ? "```\n" : pick(3) == 0 ? "# an export\n" : "";
    if (form >= 1 && form <= 3) text += form == 1 ? "[" : "[\n";
    if (csv)
      text += write(form,
                    {{"id", "id"}, {"pubkey", "pubkey"}, {"message", "message"}, {"signature", "signature"}},
                    "note") +
              "\n";
    for (std::size_t i = 0; i < 4; ++i) {
      Flat fields = valid_[i == planted_at ? 0 : pick(valid_.size())];
      fields["id"] = "r" + std::to_string(i);
      if (i == planted_at) fields["message"] = kPlantedMessage;
      const std::string record = write(form, fields, std::vector<const char*>{"", "a note", "x"}[pick(3)]);
      if (i == planted_at) planted = record;
      text += record + (i < 3 ? between : form == 1 ? "" : "\n");
      if (i < 3 && !csv && form != 1 && pick(4) == 0) text += "# next\n";
    }
    if (form >= 1 && form <= 3) text += "]\n";
    return text + (fenced ? "```\n" : "");
  }

  static std::string write(std::size_t form, const Flat& fields, const std::string& note) {
    std::vector<std::pair<std::string, std::string>> cells;
    for (const char* name : {"id", "pubkey", "message", "signature"})
      cells.emplace_back(name, fields.at(name));
    cells.insert(cells.begin() + (form == 6 ? 0 : form == 7 ? 2 : 4), {"note", note});
    std::string text;
    for (const auto& [name, value] : cells) {
      if (form >= 5) text += form == 8 ? "\"" + value + "\"," : value + ",";
      if (form < 5) text += (form >= 3 ? "\n  \"" : "\"") + name + "\":\"" + value + "\",";
    }
    text.pop_back();
    return form >= 5 ? text : "{" + text + (form >= 3 ? "\n}" : "}");
  }

  // Most edits go where the structure is, since most of a file is hex.
  std::size_t place(const std::string& text) {
    const std::size_t at = pick(text.size());
    const std::size_t near = text.find_first_of(pick(2) == 0 ? "\n" : "\n\",{}[]", at);
    return pick(8) == 0 || near == std::string::npos ? at : std::min(near + pick(2), text.size() - 1);
  }

  void edit(std::string& text) {
    constexpr std::string_view kCharacters = "\"\"\"\"\n\r,{}[]#/`:\\ x";
    const std::size_t kind = pick(8);
    if (kind < 2) text.erase(place(text), 1);
    if (kind >= 2 && kind < 4) text.insert(place(text), 1, kCharacters[pick(kCharacters.size())]);
    if (kind == 4) {
      const std::size_t at = place(text);
      std::swap(text[at], text[pick(2) == 0 ? place(text) : (at + 1) % text.size()]);
    }
    if (kind < 5) return;
    std::vector<std::string> lines = split_lines(text);
    const auto line = lines.begin() + static_cast<std::ptrdiff_t>(pick(lines.size()));
    const std::string other = lines[pick(lines.size())];
    if (kind == 5 && lines.size() > 1) lines.erase(line);
    if (kind == 6) lines.insert(line, other);
    if (kind == 7) std::swap(*line, lines[pick(lines.size())]);
    text.clear();
    for (const std::string& one : lines) text += one + "\n";
  }

  std::vector<Flat> valid_;
  std::mt19937 random_;
};

}  // namespace pairslice::test
