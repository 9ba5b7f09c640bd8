// The whole search for k: collectors on threads and devices, their trails, and the stores of this and other
// runs.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <set>

#include "host/rho/collider.hpp"
#include "host/rho/point_collector.hpp"
#include "host/rho/store.hpp"

namespace pairslice::host::rho {

struct SearchOptions {
  std::string store;                // a folder; empty for none
  std::optional<std::string> seed;  // otherwise from the operating system
  unsigned threads = 1;             // on the CPU
  bool falls_back = false;          // the others go on without a device that fails
  // These run on any thread. Once cancelled() is true, it stays so.
  std::function<bool()> cancelled = [] { return false; };
  std::function<void(const std::string&)> warn = [](const std::string& /*message*/) {};
};

struct SearchState {
  std::uint64_t points = 0;  // those of stores included
  std::uint64_t steps = 0;   // of this run
  std::uint64_t abandoned = 0;
  std::set<std::string> backends;  // that took steps
  Collider::Counts counts;
  std::optional<Integer> k;
};

class Search {
 public:
  // Opens the store, and takes in what it has.
  Search(const Challenge& challenge, const Plan& plan, SearchOptions options);

  // Takes in another store's trails, and adds the new ones to its own.
  void merge(const Store& other);
  // Until k is known or the search is cancelled. `watch` runs on this thread, several times a second.
  void hunt(const std::vector<Method>& methods, const std::function<void(const SearchState&)>& watch);

  [[nodiscard]] SearchState state() const;

 private:
  void read(const Store& store, bool keep);
  // Under `adding_`.
  void add(std::vector<Trail> trails, bool keep);
  void work(const Method& method, double lanes, std::uint64_t first_seed);
  void leave(const Method& method, std::exception_ptr error);

  const Challenge& challenge_;
  const Plan& plan_;
  SearchOptions options_;
  std::atomic<bool> ending_ = false;

  std::mutex adding_;  // a replay holds it for long
  std::optional<Store> store_;
  Collider collider_;

  mutable std::mutex mutex_;
  std::condition_variable left_;
  SearchState standing_;
  std::size_t working_ = 0;
  std::exception_ptr error_;
};

}  // namespace pairslice::host::rho
