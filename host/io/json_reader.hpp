// Cuts JSON Lines, JSON arrays and pretty-printed objects into records, and finds the next one after damage.
#pragma once

#include <string>

#include "host/io/reader.hpp"

namespace pairslice::host {

class JsonReader final : public Reader {
 public:
  enum class Layout : std::uint8_t {
    kUnknown,  // becomes kLines if the first whole record stands on one line, outside any array
    kLines,    // a line break always ends a record
    kFree,
  };

  JsonReader(TextStream& stream, std::shared_ptr<const Dialect> dialect, Layout layout)
      : Reader(stream, std::move(dialect)), layout_(layout) {}

  std::optional<Cut> cut() override;
  Lines take_lines() override;
  [[nodiscard]] bool reads_by_line() override;

 private:
  struct Extent {
    std::size_t length = 0;  // scanned and not yet consumed
    bool whole = false;
    bool one_line = true;
    std::optional<Fault> excess;  // the verdict on a value that passed a limit
  };

  // The state of a search for the record after a broken one.
  struct Search {
    std::string name;  // the broken record's first
    std::size_t lists = 0;
    int last = kEnd;  // the last byte that was not white space
    bool after_break = false;
    bool in_indent = false;
    bool in_comment = false;
  };

  // An object that is being streamed through.
  struct Wrapper {
    std::uint64_t line = 0;
    bool by_path = false;    // --records names its member that holds the records
    bool in_array = false;   // where it stands itself
    bool open = false;       // The reader is inside such a member.
    bool held = false;       // It has been.
    std::string names = {};  // of other members, for a message
  };
  struct Member {
    std::string name;
    std::size_t value = 0;  // an offset
  };
  enum class Holds : std::uint8_t { kNothing, kData, kPath };

  // These are in json_wrappers.cpp.
  std::size_t after_space(std::size_t offset);
  std::optional<Member> member_at(std::size_t offset);
  bool holds_records(const Member& member, bool by_path);
  [[nodiscard]] bool is_field(const Member& member) const;
  [[nodiscard]] std::size_t path_step() const;
  Holds probe();
  bool open_wrapper();
  void leave_wrapper();
  void leave_all_wrappers();
  void refuse_wrapper(Fault fault);
  void break_wrapper();
  void close_wrapper();
  bool skip_value();
  void enter_member(const Member& member);
  void read_member();

  [[nodiscard]] bool is_wary() const { return overruns_ >= 2 && stream_.position() < overrun_end_; }
  // With `only_out`, it also stops once it has left all wrappers.
  bool skip_between_records(bool only_out = false);
  [[nodiscard]] bool at_comment(std::size_t offset);
  bool skip_comment();
  [[nodiscard]] bool opens_array();
  Extent scan_value();
  [[nodiscard]] bool ends_cleanly(std::size_t end);
  Cut cut_value();
  void skip_junk();
  [[nodiscard]] bool starts_record(std::size_t line_start);
  [[nodiscard]] bool holds_record_start(std::size_t length);
  [[nodiscard]] std::string first_name(std::size_t offset);
  [[nodiscard]] bool opens_record(std::size_t offset, std::string_view usual_name = {});
  bool finds_record(Search& search, std::size_t offset);
  void resynchronize(std::size_t scanned);

  Layout layout_;
  bool in_array_ = false;
  const std::vector<std::string>& path_ = schema_.reading.records.steps;
  std::vector<Wrapper> wrappers_;
  bool awaits_object_ = false;  // The next byte opens the one object that a wrapper holds.
  std::optional<Cut> pending_;  // a fault of a wrapper
  std::size_t indent_ = 0;      // of the line on which the current record starts
  std::string text_;
  // How far the scans of broken records have run, and how many in a row began short of that.
  std::uint64_t overrun_end_ = 0;
  unsigned overruns_ = 0;
};

// Tells the start of JSON from a title such as [Export].
bool starts_json(TextStream& stream, std::size_t offset);
// The same for a whole input, where comments, blank lines and a code fence may come first.
bool is_json_text(TextStream& stream);
// The offset of the text after the code fence at `offset` and its language's name, or `offset` if there is
// none.
std::size_t after_fence(TextStream& stream, std::size_t offset);

}  // namespace pairslice::host
