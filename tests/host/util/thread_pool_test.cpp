#include "host/util/thread_pool.hpp"

#include <gtest/gtest.h>

#include <future>
#include <latch>

namespace pairslice::test {
namespace {

using namespace std::chrono_literals;

TEST(ThreadPool, IdleThreadsHelpWithOneLaunch) {
  host::ThreadPool pool(3);
  std::latch together(3);  // opens only if all three items run at once
  std::promise<void> done;
  pool.post([&] {
    pool.share(3, [&](std::size_t /*item*/) { together.arrive_and_wait(); });
    done.set_value();
  });
  EXPECT_EQ(done.get_future().wait_for(60s), std::future_status::ready);
}

TEST(ThreadPool, SharedWorkPassesOnItsException) {
  host::ThreadPool pool(3);
  EXPECT_THROW(pool.share(50, [](std::size_t item) { static_cast<void>(std::vector<int>(30).at(item)); }),
               std::out_of_range);
}

TEST(ThreadPool, DoesEachSharedItemOnceBesideOtherTasks) {
  std::vector<std::vector<int>> runs(200, std::vector<int>(50));
  std::atomic<int> running = 0;
  {
    host::ThreadPool pool(4);
    for (std::size_t task = 0; task < runs.size(); ++task) {
      pool.post([&, task] {
        EXPECT_LE(++running, 4);
        pool.share(
            50, [&](std::size_t item) { ++runs[task][item]; },
            static_cast<host::ThreadPool::Helpers>(task % 2));
        --running;
      });
    }
  }
  EXPECT_EQ(runs, std::vector(200, std::vector(50, 1)));
}

TEST(ThreadPool, MakesUpForTasksThatWait) {
  std::latch together(4);  // opens only if all three tasks run at once
  host::ThreadPool pool(1);
  pool.allow_waiting(2);
  for (int i = 0; i < 3; ++i) pool.post([&] { together.arrive_and_wait(); });
  together.arrive_and_wait();
  EXPECT_EQ(pool.size(), 1);
}

}  // namespace
}  // namespace pairslice::test
