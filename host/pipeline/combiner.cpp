#include "host/pipeline/combiner.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <iterator>
#include <span>

namespace pairslice::host {

// While a call is taken, only its leader touches `records`, `outcome` and `error`.
struct Combiner::Call {
  enum State : std::uint8_t { kWaiting, kTaken, kDone };

  Job job;
  const Settings& reading;
  std::vector<Record> records;
  std::size_t items;
  State state = kWaiting;
  Call* next = nullptr;  // in its batch
  Outcome outcome = {};
  std::exception_ptr error = nullptr;
  std::condition_variable changed = {};
};

Combiner::Outcome Combiner::run(const Task& task, std::vector<Record> records, std::size_t items,
                                const Stop& stop, const Process& process) {
  constexpr std::chrono::milliseconds kLookAtStop{20};
  Call call{task.job, task.schema.reading.identity, std::move(records), items};
  call.job.interrupt = nullptr;
  std::unique_lock lock(mutex_);
  waiting_.push_back(&call);
  while (call.state != Call::kDone) {
    if (call.state == Call::kWaiting && stop.is_due()) {
      std::erase(waiting_, &call);
      offer_seat();
      throw Interrupted();
    }
    if (call.state == Call::kWaiting && free_seats_ != 0 && waiting_.front() == &call) {
      lead(lock, stop, process);
    } else {
      call.changed.wait_for(lock, kLookAtStop);
    }
  }
  lock.unlock();
  if (call.error) std::rethrow_exception(call.error);
  stop.throw_if_due();
  return std::move(call.outcome);
}

void Combiner::offer_seat() {
  if (free_seats_ != 0 && !waiting_.empty()) waiting_.front()->changed.notify_one();
}

void Combiner::lead(std::unique_lock<std::mutex>& lock, const Stop& stop, const Process& process) {
  // Longer batches would gain little, and keep their calls waiting.
  constexpr std::size_t kMostItems = 128;
  Call* const first = waiting_.front();
  Call* last = nullptr;
  for (std::size_t items = 0; Call* const call : waiting_) {
    if (call != first &&
        (items + call->items > kMostItems || call->job != first->job || call->reading != first->reading))
      continue;
    items += call->items;
    call->state = Call::kTaken;
    if (last != nullptr) last->next = call;
    last = call;
  }
  std::erase_if(waiting_, [](const Call* call) { return call->state == Call::kTaken; });
  --free_seats_;
  offer_seat();
  lock.unlock();

  try {
    std::vector<Record> records;
    for (Call* call = first; call != nullptr; call = call->next)
      std::ranges::move(call->records, std::back_inserter(records));
    // The leader's cancellation must not end the others' calls.
    Outcome all = process(std::move(records), first == last ? stop : Stop());
    std::size_t given = 0;
    for (Call* call = first; call != nullptr; call = call->next) {
      call->outcome.backends = all.backends;
      while (call->outcome.results.size() < call->records.size())
        call->outcome.results.push_back(std::move(all.results.at(given++)));
    }
  } catch (...) {
    for (Call* call = first; call != nullptr; call = call->next) call->error = std::current_exception();
  }

  lock.lock();
  ++free_seats_;
  for (Call* call = first; call != nullptr; call = call->next) {
    call->state = Call::kDone;
    call->changed.notify_one();
  }
  offer_seat();
}

}  // namespace pairslice::host
