// The seeds of all trails, by a hash of their ends.
#pragma once

#include <vector>

#include "host/rho/trail.hpp"

namespace pairslice::host::rho {

// A hash table with open addressing and 16 bytes an entry. That is at most 30 bytes a trail, or 50 while it
// grows.
class Index {
 public:
  void insert(const Trail& trail);
  // Those with this end, and very rarely others.
  [[nodiscard]] std::vector<std::uint64_t> seeds_for(const Element& end) const;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return entries_.capacity() * sizeof(Entry); }

 private:
  struct Entry {
    std::uint64_t key = 0;  // 0 where there is none
    std::uint64_t seed = 0;
  };

  void place(const Entry& entry);
  [[nodiscard]] std::size_t after(std::size_t at) const { return at + 1 == entries_.size() ? 0 : at + 1; }

  std::vector<Entry> entries_ = std::vector<Entry>(16);
  std::size_t size_ = 0;
};

}  // namespace pairslice::host::rho
