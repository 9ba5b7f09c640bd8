// The rows of one batch on their way to and from a stream.
#pragma once

#include <array>
#include <random>

#include "host/backend/device/encoding.hpp"

namespace pairslice::host::device {

// A stream's staging buffer. Each batch takes the room after the last one, so the rows of earlier batches
// stay for later ones to read. When it is full, a new generation starts from the beginning.
struct Arena {
  Word generation = 0;  // No other arena's is the same, and none in use is 0.
  std::size_t used = 0;

  // Returns where a batch of at most `bytes` starts.
  std::size_t make_room(std::size_t bytes, std::size_t size);
};

// Addresses are offsets in the staging buffer, in words.
class Stage {
 public:
  Stage(const Layout& layout, std::byte* pinned, Word generation, std::size_t base);

  // Adds the row to those that are uploaded, and returns its address.
  Word send(core::ConstRow row);
  // The same, unless `copy` says that the device has the row. If the row is `whole`, and not the start of a
  // longer one, that is noted for later batches. Other threads may use `copy` at the same time.
  Word find_or_send(core::ConstRow row, Whereabouts& copy, bool whole);
  void seat(std::size_t port, std::size_t lane, Word address) {
    addresses_[port * layout_.lanes + lane] = address;
  }
  // The bytes to upload.
  [[nodiscard]] std::size_t size() const { return size_; }

  // Queues the downloads, which follow the batch's last launch.
  void download(Stream& stream) const;
  // Whether the device still had the rows that it was asked for.
  [[nodiscard]] bool passes_spot_checks() const;
  [[nodiscard]] core::ConstRow output(std::size_t lane) const;
  [[nodiscard]] Whereabouts output_copy(std::size_t lane) const;

 private:
  struct Found {
    core::ConstRow row;
    Word address;
  };

  [[nodiscard]] Whereabouts whereabouts(Word address) const {
    return Whereabouts{generation_} << 32 | address;
  }

  const Layout& layout_;
  std::byte* pinned_;
  Word generation_;
  std::size_t base_;
  Word* addresses_;
  std::size_t size_;
  // A random choice of the rows from earlier batches.
  std::array<Found, kSpotChecks> spots_{};
  std::size_t found_ = 0;
  std::minstd_rand random_;
};

}  // namespace pairslice::host::device
