// Planning on the CPU, and the cache of rates.
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "tests/support/disguised.hpp"

namespace pairslice::test {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

class Planning : public testing::Test {
 protected:
  ~Planning() override { fs::remove_all(directory_); }

  std::string plan(host::Planner& planner, std::size_t count) const {
    return describe(planner.plan(curve_.pairing.miller_loop, count, 0));
  }

  const core::Curve& curve_ = core::ss2::curve();
  std::shared_ptr<Disguised> narrow_ = std::make_shared<Disguised>("n", 1, 1000);
  std::shared_ptr<Disguised> wide_ = std::make_shared<Disguised>("w", 8, 2500);
  host::Backends both_{narrow_, wide_};
  std::string directory_ = fs::temp_directory_path() / ("pairslice-rates-" + std::to_string(getpid()));
};

TEST_F(Planning, SendsFullSlicesWideAndAShortTailNarrow) {
  host::Planner planner(both_, curve_, directory_);
  EXPECT_EQ(plan(planner, 0), "");
  EXPECT_EQ(plan(planner, 2), "n1 n1 ");
  EXPECT_EQ(plan(planner, 3), "w3 ");
  EXPECT_EQ(plan(planner, 17), "w8 w8 n1 ");
  EXPECT_EQ(planner.lanes(), 8);
  EXPECT_EQ(planner.used(), (std::vector<std::string>{"w", "n"}));
  EXPECT_EQ(narrow_->calls + wide_->calls, 0) << "a small job must not wait for calibration";
}

TEST_F(Planning, MeasuresOnceAJobIsLongAndKeepsTheRates) {
  host::Planner planner(both_, curve_, directory_);
  plan(planner, 100000);
  plan(planner, 1);
  EXPECT_GT(wide_->calls, 0);
  EXPECT_TRUE(host::RateCache(directory_, both_, curve_.field).load());
}

TEST_F(Planning, PrefersCachedRatesToTypicalOnes) {
  host::RateCache(directory_, both_, curve_.field).save({{1, 1, 1}, {1e6, 1, 1}});
  host::Planner planner(both_, curve_, directory_);
  EXPECT_EQ(plan(planner, 3), "n3 ") << "slices as quick as these go together";
  EXPECT_FALSE(host::RateCache(directory_, {wide_, narrow_}, curve_.field).load()) << "another fingerprint";
}

TEST_F(Planning, IgnoresAnOldDamagedOrUnwritableCache) {
  const host::RateCache cache(directory_, both_, curve_.field);
  cache.save({{1, 1, 1}, {1e6, 1, 12}});
  const fs::path file = fs::directory_iterator(directory_)->path();
  const std::string whole = read_file(file);
  EXPECT_TRUE(cache.load());
  fs::last_write_time(file, fs::last_write_time(file) - 25h);
  EXPECT_FALSE(cache.load()) << "too old";
  const std::string head = split_lines(whole)[0] + "\n";
  for (const std::string& text : {std::string(), whole.substr(0, whole.size() - 2), "x" + whole,
                                  head + "1 1 1\n0 1 1\n", head + "1 1 1\nnan 1 1\n"}) {
    std::ofstream(file) << text;
    EXPECT_FALSE(cache.load()) << text;
  }
  EXPECT_NO_THROW(host::RateCache(file / "below-a-file", both_, curve_.field).save({{1, 1, 1}, {1, 1, 1}}));
}

}  // namespace
}  // namespace pairslice::test
