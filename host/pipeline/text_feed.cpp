#include "host/pipeline/text_feed.hpp"

#include <utility>

#include "host/util/at_exit.hpp"

namespace pairslice::host {

// A chunk in the chain of numbers. One that is dropped unparsed breaks its promise, which frees the next.
struct TextFeed::Link {
  Chunk chunk;
  std::string file;
  std::uint64_t progress = 0;
  std::future<std::uint64_t> before;
  std::promise<std::uint64_t> last;
};

TextFeed::TextFeed(std::function<bool(std::uint64_t)> wanted) : wanted_(std::move(wanted)) {
  std::promise<std::uint64_t> none;
  none.set_value(0);
  last_ = none.get_future();
}

bool TextFeed::read(Reader& reader, Feed& feed, const std::string& file,
                    const std::function<std::uint64_t()>& progress) {
  const AtExit count([&] { commented_out_ += reader.counts().commented_out; });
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

std::vector<Record> TextFeed::parse(Link& link) {
  std::vector<Cut>& cuts = link.chunk.cuts;
  std::uint64_t number = 0;
  try {
    commented_out_ += link.chunk.cut_lines().commented_out;
    number = link.before.get();
  } catch (...) {
    link.last.set_exception(std::current_exception());
    throw;
  }
  records_ = number + cuts.size();
  progress_ = link.progress;
  link.last.set_value(number + cuts.size());

  RecordParser parser(*link.chunk.dialect);
  std::vector<Record> records;
  records.reserve(cuts.size());
  for (Cut& cut : cuts) {
    ++number;
    if (wanted_ && !wanted_(number)) continue;
    Record& record = records.emplace_back(parser.parse(std::move(cut)));
    record.origin.record = number;
    record.origin.file = link.file;
  }
  return records;
}

}  // namespace pairslice::host
