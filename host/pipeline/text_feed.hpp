// Feeds the pipeline from readers, and numbers the records through all of them.
#pragma once

#include <atomic>
#include <future>

#include "host/io/chunk.hpp"
#include "host/pipeline/ends.hpp"

namespace pairslice::host {

// What an input held that gets no result, and that a summary counts.
struct Unjudged {
  std::uint64_t commented_out = 0;
  std::uint64_t empty_wrappers = 0;
};

// A chunk's thread cuts it, learns from the chunk before where its numbers start, and then parses only the
// records that are wanted. This object must outlive the job.
class TextFeed {
 public:
  // `wanted` chooses records by their numbers, on any thread. If it is empty, all are.
  explicit TextFeed(std::function<bool(std::uint64_t)> wanted = nullptr);

  // `file` goes into each record's Origin. `progress` measures how much input has been read. Returns false if
  // the reader had no record.
  bool read(Reader& reader, Feed& feed, const std::string& file = {},
            const std::function<std::uint64_t()>& progress = nullptr);

  // These three are for any thread, and tell about the chunks that have been numbered.
  [[nodiscard]] std::uint64_t records() const { return records_; }
  [[nodiscard]] std::uint64_t progress() const { return progress_; }
  [[nodiscard]] Unjudged unjudged() const { return {commented_out_, empty_wrappers_}; }

 private:
  struct Link;
  // The last record in the chunks so far. Its text is kept only for Schema::follow.
  struct Last {
    std::uint64_t number = 0;
    std::shared_ptr<const Dialect> dialect;
    Cut cut;
  };

  void count(const Reader::Counts& counts);

  std::vector<Record> parse(Link& link);

  std::function<bool(std::uint64_t)> wanted_;
  std::future<Last> last_;
  std::atomic<std::uint64_t> records_ = 0;
  std::atomic<std::uint64_t> progress_ = 0;
  std::atomic<std::uint64_t> commented_out_ = 0;
  std::atomic<std::uint64_t> empty_wrappers_ = 0;
};

}  // namespace pairslice::host
