#include "core/ir/lasting.hpp"

#include <pthread.h>

#include <mutex>
#include <new>

namespace pairslice::core {
namespace {

// A recursive mutex would not do, since a child cannot unlock one that its parent's thread has locked.
constinit std::mutex making;
constinit thread_local unsigned depth = 0;
constinit std::atomic<unsigned> forks = 0;

void enter() {
  if (depth++ == 0) making.lock();
}

void leave() {
  if (--depth == 0) making.unlock();
}

[[gnu::constructor]] void watch_forks() {
  pthread_atfork(enter, leave, [] {
    ++forks;
    leave();
  });
}

}  // namespace

unsigned fork_count() { return forks; }

FirstUse::FirstUse() { enter(); }
FirstUse::~FirstUse() { leave(); }

void abandon(const void* object) {
  struct Link {
    const void* object;
    const Link* next;
  };
  static constinit std::atomic<const Link*> last = nullptr;
  if (auto* const link = new (std::nothrow) Link{object, nullptr}) link->next = last.exchange(link);
}

}  // namespace pairslice::core
