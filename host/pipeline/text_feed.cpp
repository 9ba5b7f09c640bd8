#include "host/pipeline/text_feed.hpp"

#include <utility>

#include "host/util/at_exit.hpp"

namespace pairslice::host {

// A chunk in the chain of numbers. One that is dropped unparsed breaks its promise, which frees the next.
struct TextFeed::Link {
  Chunk chunk;
  std::string file;
  std::uint64_t progress = 0;
  std::future<Last> before;
  std::promise<Last> last;
};

TextFeed::TextFeed(std::function<bool(std::uint64_t)> wanted) : wanted_(std::move(wanted)) {
  std::promise<Last> none;
  none.set_value({});
  last_ = none.get_future();
}

bool TextFeed::read(Reader& reader, Feed& feed, const std::string& file,
                    const std::function<std::uint64_t()>& progress) {
  const AtExit at_end([&] { count(reader.counts()); });
  return read_chunks(reader, [&](Chunk chunk) {
    const std::size_t bytes = chunk.bytes;
    auto link = std::make_shared<Link>();
    link->chunk = std::move(chunk);
    link->file = file;
    link->progress = progress ? progress() : 0;
    link->before = std::exchange(last_, link->last.get_future());
    feed.push([this, link = std::move(link)] { return parse(*link); }, bytes);
  });
}

void TextFeed::count(const Reader::Counts& counts) {
  commented_out_ += counts.commented_out;
  empty_wrappers_ += counts.empty_wrappers;
}

std::vector<Record> TextFeed::parse(Link& link) {
  std::vector<Cut>& cuts = link.chunk.cuts;
  const auto follow = link.chunk.dialect->schema.follow;
  Last last;
  try {
    count(link.chunk.cut_lines());
    last = link.before.get();
    records_ = last.number + cuts.size();
    progress_ = link.progress;
    link.last.set_value(cuts.empty() ? last
                        : follow == nullptr
                            ? Last{last.number + cuts.size()}
                            : Last{last.number + cuts.size(), link.chunk.dialect, cuts.back()});
  } catch (...) {
    link.last.set_exception(std::current_exception());
    throw;
  }

  const auto is_wanted = [&](std::uint64_t number) { return !wanted_ || wanted_(number); };
  Record before = last.dialect ? RecordParser(*last.dialect).parse(std::move(last.cut)) : Record();
  RecordParser parser(*link.chunk.dialect);
  std::vector<Record> records;
  records.reserve(cuts.size());
  for (std::uint64_t number = last.number; Cut & cut : cuts) {
    const bool wanted = is_wanted(++number);
    if (!wanted && (follow == nullptr || !is_wanted(number + 1))) continue;
    Record record = parser.parse(std::move(cut));
    record.origin.record = number;
    record.origin.file = link.file;
    if (follow != nullptr) follow(std::exchange(before, record), record);
    if (wanted) records.push_back(std::move(record));
  }
  return records;
}

}  // namespace pairslice::host
