#include "host/rho/search.hpp"

#include <fmt/format.h>

#include <thread>
#include <utility>

#include "host/rho/methods.hpp"
#include "host/util/at_exit.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::rho {

Search::Search(const Challenge& challenge, const Plan& plan, SearchOptions options)
    : challenge_(challenge),
      plan_(plan),
      options_(std::move(options)),
      collider_(challenge, plan, [this] { return ending_ || options_.cancelled(); }) {
  if (!options_.store.empty())
    read(store_.emplace(options_.store, challenge, plan, Store::Access::kAppend, options_.warn), false);
}

void Search::merge(const Store& other) {
  read(other, true);
  if (store_) store_->sync();
}

void Search::read(const Store& store, bool keep) {
  constexpr std::size_t kAtOnce = 4096;
  const std::lock_guard lock(adding_);
  std::vector<Trail> trails;
  const std::uint64_t damaged = store.read([&](const Trail& trail) {
    trails.push_back(trail);
    if (trails.size() < kAtOnce) return true;
    add(std::exchange(trails, {}), keep);
    return !options_.cancelled();
  });
  add(std::move(trails), keep);
  if (damaged != 0) options_.warn(fmt::format("{}: skipped damaged records: {}", store.path(), damaged));
}

void Search::add(std::vector<Trail> trails, bool keep) {
  std::erase_if(trails, [&](const Trail& trail) { return !collider_.add(trail); });
  {
    const std::lock_guard lock(mutex_);
    standing_.points = collider_.points();
    standing_.counts = collider_.counts();
    standing_.k = collider_.k();
  }
  if (collider_.k()) ending_ = true;
  if (keep && store_) store_->append(trails);
}

SearchState Search::state() const {
  const std::lock_guard lock(mutex_);
  return standing_;
}

void Search::work(const Method& method, double lanes, std::uint64_t first_seed) {
  PointCollector collector(challenge_, plan_, method.open(plan_.limit, lanes), first_seed);
  while (!ending_ && !options_.cancelled()) {
    PointCollector::Catch caught = collector.round();
    {
      const std::lock_guard lock(mutex_);
      standing_.backends.insert(method.about.name);
      standing_.steps += caught.steps;
      standing_.abandoned += caught.abandoned;
    }
    if (caught.trails.empty()) continue;
    const std::lock_guard lock(adding_);
    add(std::move(caught.trails), true);
  }
}

void Search::leave(const Method& method, std::exception_ptr error) {
  const std::lock_guard lock(mutex_);
  --working_;
  left_.notify_one();
  try {
    if (error) std::rethrow_exception(error);
  } catch (const BackendError& failure) {
    const std::string message = describe_failure(method, failure);
    if (options_.falls_back && !method.about.is_cpu() && working_ != 0)
      return options_.warn(message + "; going on without it");
    error = std::make_exception_ptr(BackendError(message));
  } catch (...) {
    error = std::current_exception();
  }
  if (!error_) error_ = error;
  ending_ = true;
}

void Search::hunt(const std::vector<Method>& methods, const std::function<void(const SearchState&)>& watch) {
  constexpr std::chrono::milliseconds kWatchInterval{200};
  constexpr int kWatchesPerSync = 50;
  if (ending_ || options_.cancelled()) return;
  std::vector<const Method*> workers;
  for (const Method& method : methods)
    workers.insert(workers.end(), method.about.is_cpu() ? options_.threads : 1, &method);
  // With the store's size in it, a rerun with the same seed takes new walks.
  const std::string origin =
      fmt::format("{} {}", options_.seed.value_or(to_hex(random_bytes(16))), store_ ? store_->records() : 0);
  {
    // Sets `ending_` before the threads are joined, whatever is thrown.
    std::vector<std::jthread> threads;
    const AtExit ender([this] { ending_ = true; });
    std::unique_lock lock(mutex_);
    working_ = workers.size();
    for (const Method* method : workers) {
      const Bytes digest = sha256(fmt::format("{} {}", origin, threads.size()));
      const double lanes = plan_.most_lanes() /
                           static_cast<double>(method->about.is_cpu() ? options_.threads : methods.size());
      threads.emplace_back([this, method, lanes, seed = from_big_endian(digest)] {
        std::exception_ptr error;
        try {
          work(*method, lanes, seed);
        } catch (...) {
          error = std::current_exception();
        }
        leave(*method, error);
      });
    }
    for (int watches = 1; !left_.wait_for(lock, kWatchInterval, [&] { return working_ == 0; }); ++watches) {
      const SearchState now = standing_;
      lock.unlock();
      watch(now);
      if (store_ && watches % kWatchesPerSync == 0) store_->sync();
      lock.lock();
    }
  }
  if (error_ && !collider_.k()) std::rethrow_exception(error_);
  if (store_) store_->sync();
}

}  // namespace pairslice::host::rho
