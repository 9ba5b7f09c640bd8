// The real host code on the stand-in driver: staging, limits, and the guards against a faulty device.
#include <gmock/gmock.h>

#include <future>
#include <set>

#include "host/backend/device/cuda_images.hpp"
#include "host/backend/device/encoding.hpp"
#include "tests/kernels/primitives.hpp"
#include "tests/standin/standin.hpp"
#include "tests/support/bls.hpp"
#include "tests/support/data.hpp"
#include "tests/support/disguised.hpp"
#include "tests/support/emulators.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

// One for each example of `decode` and `finish`, and one for each of six other programs.
constexpr int kSelfTestBatches = 11;

std::shared_ptr<host::Backend> standin(const std::string& options, const std::string& name = "sliced_cuda") {
  const Setting devices("STANDIN_DEVICES", options);
  return make_backend(name);
}

template <class Work>
std::string failure(const Work& work) {
  try {
    work();
  } catch (const BackendError& error) {
    return error.what();
  }
  return "none";
}

// It is not among the canaries.
std::vector<std::uint64_t> minus_generator(const core::Curve& curve) {
  std::vector<std::uint64_t> row = curve.g1.generator;
  curve.g1.negate(row);
  return row;
}

host::Table decode_in_lanes(host::Backend& backend, const core::Curve& curve, std::size_t count) {
  const core::Group& group = curve.g1;
  host::Table parsed(group.decode.input_words[0]);
  group.codec().parse(group.codec().encode(minus_generator(curve)), parsed.append());
  host::Table output(group.decode.output_words[0], count);
  const core::InputPort in = host::broadcast(parsed[0], count).port;
  const core::OutputPort out = output.output();
  backend.run(group.decode, {&in, &out, 0, count, 0});
  return output;
}

class Cuda : public testing::Test {
 protected:
  host::Table launch(host::Backend& backend, std::size_t count) const {
    return decode_in_lanes(backend, curve_, count);
  }

  const core::Curve& curve_ = core::ss2::curve();
  const core::Program& decode_ = curve_.g1.decode;
  std::vector<std::uint64_t> point_ = minus_generator(curve_);
};

TEST_F(Cuda, NothingWakesTheDeviceBeforeItsFirstUse) {
  const auto backend = standin("units=3");
  EXPECT_EQ(backend->lanes(curve_.field), 3 * 32 - 3);
  EXPECT_EQ(standin::live_objects(), 0);
}

TEST_F(Cuda, UnusableDevicesSayWhy) {
  for (const auto& [options, cause] :
       std::map<std::string, std::string>{{"", "CUDA_ERROR_NO_DEVICE"},
                                          {"sm=70", "older than sm_75"},
                                          {"prohibited=1", "compute mode"},
                                          {"memory=100000", "too little memory"}}) {
    EXPECT_THAT(failure([&, options = options] { standin(options); }), HasSubstr(cause));
  }
  const Setting version("STANDIN_VERSION", "10020");
  EXPECT_THAT(failure([] { standin("units=1"); }), HasSubstr("the driver supports CUDA 10.2"));
}

TEST_F(Cuda, ACardWithoutACubinNeedsTheToolkitsOwnDriver) {
  const host::device::CudaImages images{12050, 75, {80, 90}};
  EXPECT_EQ(images.obstacle(90, 12040), "");
  EXPECT_EQ(images.obstacle(86, 12040), "");
  EXPECT_EQ(images.obstacle(75, 12050), "");
  EXPECT_THAT(images.obstacle(75, 12040), HasSubstr("needs a driver for CUDA 12.5 instead of 12.4"));
  EXPECT_THAT(images.obstacle(120, 12040), HasSubstr("no cubin"));
}

TEST_F(Cuda, AutoWarnsOnceOfHardwareThatItCannotUse) {
  const auto warnings = [](const char* variable, const char* value) {
    const Setting setting(variable, value);
    std::vector<std::string> all;
    const host::Roster roster =
        host::select_backends("auto", {}, "", [&](const std::string& text) { all.push_back(text); });
    for (int i = 0; i < 2; ++i) roster.search();
    return all;
  };
  EXPECT_THAT(warnings("STANDIN_VERSION", "10020"),
              testing::ElementsAre(HasSubstr("cuda cannot be used: the driver supports CUDA 10.2")));
  EXPECT_THAT(warnings("STANDIN_DEVICES", "units=1;sm=60"),
              testing::ElementsAre(HasSubstr("cuda1 cannot be used")));
  EXPECT_THAT(warnings("STANDIN_DEVICES", ""), testing::IsEmpty());
  EXPECT_THAT(warnings("PAIRSLICE_LIBCUDA", "./none"), testing::IsEmpty());
}

TEST_F(Cuda, BatchesFitTheMemoryThatIsFree) {
  const Primitives primitives(400);
  const auto backend = standin("units=100 memory=90000000 busy=50000000");
  const std::size_t hoped = backend->lanes(curve_.field);
  EXPECT_LT(hoped, 100 * 32 - 3);
  EXPECT_EQ(primitives.on(*backend), primitives.expected());
  EXPECT_LT(backend->lanes(curve_.field), hoped);
  EXPECT_LE(standin::statistics(0).most_memory, 20000000);
  EXPECT_GT(standin::statistics(0).most_blocks, 1);
}

TEST_F(Cuda, AFullDeviceIsOutOfMemory) {
  EXPECT_THAT(failure([] { return Primitives(1).on(*standin("memory=90000000 busy=89900000")); }),
              HasSubstr("out of memory"));
}

TEST_F(Cuda, StreamsOverlapAndKeepTheirBatchesApart) {
  const auto backend = standin("slow=5");
  std::vector<std::future<bool>> threads;
  for (std::size_t count = 200; count < 203; ++count) {
    threads.push_back(std::async(std::launch::async, [&backend, count] {
      const Primitives primitives(count);
      return primitives.on(*backend) == primitives.expected();
    }));
  }
  for (auto& right : threads) EXPECT_TRUE(right.get());
  EXPECT_GT(standin::statistics(0).overlaps, 0);
}

TEST_F(Cuda, AnErrorFromAnyCallIsReportedAndLeaksNothing) {
  const Primitives primitives(1);
  for (std::size_t call = 1;; ++call) {
    const Setting failing("STANDIN_FAIL_CALL", std::to_string(call));
    std::vector<std::uint64_t> rows;
    const std::string error = failure([&] { rows = primitives.on(*standin("units=1")); });
    ASSERT_EQ(standin::live_objects(), 0) << call;
    if (error != "none") continue;
    // Only the polls that precede the streams' release may fail unheard.
    EXPECT_EQ(rows, primitives.expected());
    EXPECT_GE(call + host::kStreams, standin::calls() + 1);
    EXPECT_GT(call, 30);
    break;
  }
}

TEST_F(Cuda, TheSelfTestFillsEveryLaneInResumedLaunches) {
  const auto backend = standin("units=2");
  backend->start(curve_);
  const standin::Statistics seen = standin::statistics(0);
  EXPECT_EQ(seen.batches, kSelfTestBatches);
  EXPECT_EQ(seen.blocks, 2 * kSelfTestBatches);
  EXPECT_GT(seen.launches, seen.batches);
}

// The first batch of a job would not reach the second block.
TEST_F(Cuda, OneBadLaneAnywhereFailsTheSelfTest) {
  for (const std::string lane : {"0", "31", "32", "63"}) {
    EXPECT_THAT(failure([&] { return launch(*standin("units=2 fault=lane lane=" + lane), 1); }),
                HasSubstr("self-test wrong, in lane " + lane));
  }
}

TEST_F(Cuda, EveryBatchHasPoisonAndBothKindsOfCanaryInFreshLanes) {
  const auto backend = standin("units=1");
  const host::device::Layout layout(decode_,
                                    host::device::lower(decode_, kernels::device::kernels().front(), 0), 1);
  std::set<std::vector<std::size_t>> seatings;
  for (int batch = 0; batch < 8; ++batch) {
    const host::Table points = launch(*backend, 29);
    ASSERT_EQ(curve_.g1.codec().encode(points[28]), curve_.g1.codec().encode(point_));
    std::vector<std::byte> sent = standin::statistics(0).last_upload;
    // The lowest address is that of the first row sent.
    const std::span addresses(reinterpret_cast<const std::uint32_t*>(&sent[layout.addresses]) + 1, 32);
    host::RowIndices rows;
    for (const std::uint32_t address : addresses) rows.push_back((address - std::ranges::min(addresses)) / 2);
    const auto* const poison = reinterpret_cast<const std::uint64_t*>(&sent[layout.outputs]);

    host::Table decoded(points.width(), 32);
    const core::InputPort in{reinterpret_cast<std::uint64_t*>(&sent[layout.inputs]), 1, rows.data()};
    const core::OutputPort out = decoded.output();
    make_backend("portable")->run(decode_, {&in, &out, 0, 32, 0});
    std::vector<std::size_t> lanes;
    std::set<core::PointStatus> kinds;
    for (std::size_t lane = 0; lane < 32; ++lane) {
      const core::ConstRow row(poison + lane * points.width(), points.width());
      ASSERT_EQ(row[0], ~std::uint64_t{0});
      ASSERT_EQ(curve_.g1.status(row), core::PointStatus::kNotOnCurve);
      if (std::ranges::equal(decoded[lane], points[0])) continue;
      lanes.push_back(lane);
      kinds.insert(curve_.g1.status(decoded[lane]));
    }
    EXPECT_EQ(kinds.size(), 3);
    seatings.insert(lanes);
  }
  EXPECT_GE(seatings.size(), 5) << "of 4,960 possible";
}

TEST_F(Cuda, AProgramWithoutKnownAnswersIsRefused) {
  const core::Program copy = decode_;
  EXPECT_THROW(standin("units=1")->run(copy, {}), std::logic_error);
}

struct Fault {
  const char* name;
  const char* symptom;
};

class CudaFault : public testing::TestWithParam<Fault> {
  Setting timeout_{"PAIRSLICE_DEVICE_TIMEOUT", "0.2"};
};

// The fault starts after the self-test and a good batch of the same rows on each stream.
TEST_P(CudaFault, IsCaughtOnEveryKernelInTheBatchWhereItStartsAndIsFinal) {
  std::vector<std::string> names = cuda_forms();
  names.emplace_back("cuda");
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    const core::Curve& curve = host::find_curve(name == "cuda" ? "bn254" : "ss2-1223");
    const auto backend = standin(std::string("after=1000000 fault=") + GetParam().name, name);
    for (unsigned batch = 0; batch < host::kStreams; ++batch) decode_in_lanes(*backend, curve, 29);
    const std::size_t before = standin::statistics(0).batches;
    standin::start_fault(0);
    const std::string error = failure([&] { return decode_in_lanes(*backend, curve, 29); });
    EXPECT_THAT(error, testing::StartsWith("cuda0 (Stand-in 0, sm_90) failed: "));
    EXPECT_THAT(error, HasSubstr(GetParam().symptom));
    EXPECT_EQ(failure([&] { return decode_in_lanes(*backend, curve, 1); }), error);
    EXPECT_EQ(standin::statistics(0).batches, before + 1);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Of, CudaFault,
    testing::Values(
        Fault{"valid", "a canary wrong"}, Fault{"stale", "stale"}, Fault{"dropped", "stale"},
        Fault{"unwritten", "unwritten"},
        Fault{"overrun",
              "CUDA_ERROR_ILLEGAL_ADDRESS while running a kernel, after which CUDA needs a restart"},
        Fault{"memory", "CUDA_ERROR_OUT_OF_MEMORY"}, Fault{"lost", "CUDA_ERROR_ECC_UNCORRECTABLE"},
        Fault{"hang", "no answer"}),
    [](const auto& instance) { return instance.param.name; });

// A `check` of one pair is three batches, and the device turns at the last, which gives the verdict.
TEST_F(Cuda, ADeviceThatTurnsToAcceptingProductsYieldsNoValid) {
  const Bytes point = curve_.g1.codec().encode(point_);
  Engine engine = make_engine({standin("fault=valid after=" + std::to_string(kSelfTestBatches + 2))});
  EXPECT_THAT(
      failure([&] {
        engine.run({.operation = Operation::kCheck, .curve = "ss2-1223"}, {{.fields = {point, point}}});
      }),
      HasSubstr("a canary wrong"));
  EXPECT_EQ(standin::statistics(0).batches, kSelfTestBatches + 3);
}

TEST_F(Cuda, TheFasterOfTwoKernelsIsChosen) {
  if (!kHasClmad) GTEST_SKIP() << "this build has one";
  for (const auto& [hindered, chosen] :
       {std::pair{"1223", "run_gf2m1223_clmad"}, {"clmad", "run_gf2m1223"}}) {
    const auto backend = standin(std::string("slow=4 only=") + hindered, "cuda");
    backend->measure(curve_);
    EXPECT_EQ(standin::statistics(0).last_kernel, chosen);
  }
}

TEST_F(Cuda, ACardWithoutTheCarrylessKernelSaysWhyAndKeepsTheOther) {
  EXPECT_THAT(failure([] { standin("sm=75", "clmad_cuda"); }),
              HasSubstr(kHasClmad ? "older than sm_80" : "nvcc 13.3"));
  const Primitives primitives(3);
  EXPECT_EQ(primitives.on(*standin("sm=75", "cuda")), primitives.expected());
}

// Each size of shared memory gives other values the local slots, down to none at all.
TEST_F(Cuda, AnswersDoNotDependOnTheSizeOfSharedMemory) {
  const core::Curve& curve = host::find_curve("bn254");
  for (const std::string bytes : {"8192", "20000", "65536", "400000"})
    EXPECT_EQ(failure([&] { standin("shared=" + bytes, "cuda")->start(curve); }), "none") << bytes;
}

class CudaTables : public testing::Test {
 protected:
  static constexpr std::size_t kRows = 29;

  [[nodiscard]] host::Table generators() const {
    host::Table table(group_.generator.size());
    while (table.size() < kRows) table.append(group_.generator);
    return table;
  }
  host::Table add(const host::Table& p, const host::Table& q) {
    return runner_.run(group_.add, {p.all(), q.all()});
  }
  std::size_t bytes_to_add(const host::Table& p, const host::Table& q) {
    const std::size_t before = standin::statistics(0).uploaded;
    add(p, q);
    return standin::statistics(0).uploaded - before;
  }

  const core::Curve& curve_ = host::find_curve("bn254");
  const core::Group& group_ = curve_.g1;
  host::Planner planner_{{standin("after=1000000 fault=forget", "cuda")}, curve_, ""};
  host::ThreadPool pool_{1};
  host::Runner runner_{planner_, pool_};
};

TEST_F(CudaTables, StayOnTheDeviceUntilTheHostChangesARow) {
  host::Table twice = add(generators(), generators());
  const std::size_t row_bytes = twice.width() * sizeof(std::uint64_t);
  const std::size_t resident = bytes_to_add(twice, twice);
  EXPECT_EQ(bytes_to_add(twice, generators()), resident + kRows * row_bytes);

  host::Table negated(twice.width());
  negated.append(twice);
  group_.negate(negated[7]);
  EXPECT_EQ(bytes_to_add(twice, negated), resident + row_bytes);
  const host::Table sums = add(twice, negated);
  for (std::size_t i = 0; i < kRows; ++i) EXPECT_EQ(group_.is_infinity(sums[i]), i == 7) << i;
}

TEST_F(CudaTables, AreSentAgainOnceOtherBatchesHaveTakenTheirRoom) {
  const host::Table twice = add(generators(), generators());
  const host::Table wanted = add(twice, twice);
  const std::size_t resident = bytes_to_add(twice, twice);
  std::size_t most = 0;
  for (int batch = 0; batch < 300; ++batch) most = std::max(most, bytes_to_add(twice, twice));
  EXPECT_EQ(most, resident + kRows * twice.width() * sizeof(std::uint64_t));
  const host::Table again = add(twice, twice);
  for (std::size_t i = 0; i < kRows; ++i) EXPECT_THAT(again[i], testing::ElementsAreArray(wanted[i]));
}

// The canaries are sent afresh with each batch, and so come out right.
TEST_F(CudaTables, ThatTheDeviceLosesAreNoticed) {
  const host::Table twice = add(generators(), generators());
  standin::start_fault(0);
  EXPECT_THAT(failure([&] { add(twice, twice); }), HasSubstr("lost rows"));
}

// The batch is large enough for buckets and for shared Miller loops. The second time the CPU takes the narrow
// launches, and a share of the others.
TEST_F(Cuda, AWeightedBatchNamesEachBadRecord) {
  std::vector<Record> records = signed_records(150);
  std::swap(records[17].fields[2], records[90].fields[2]);
  const core::Group& group = host::find_curve("bls12-381").g2;
  records[133].fields[2] = group.codec().outside_subgroup();
  std::string wanted(records.size(), 'v');
  wanted[17] = wanted[90] = 'i';
  wanted[133] = 'm';
  const auto backend = standin("units=1", "cuda");
  EXPECT_EQ(verdicts(make_engine({backend}, 1).run(bls_job(Operation::kVerify), records)), wanted);

  const double slice = backend->typical_rate(core::FieldId::kGfp381).multiply;
  const auto cpu = std::make_shared<Disguised>("c", 1, slice / 8);
  Engine shared = make_engine({cpu, backend}, 1);
  EXPECT_EQ(verdicts(shared.run(bls_job(Operation::kVerify), records)), wanted);
  EXPECT_THAT(shared.backends_used(), testing::UnorderedElementsAre("c", "cuda"));
}

TEST_F(Cuda, TheFasterOfTwoDevicesGetsMore) {
  const Setting devices("STANDIN_DEVICES", "slow=4;slow=1");
  Engine engine({.backend = "cuda-sliced"});
  const Job job{.operation = Operation::kHash, .curve = "ss2-1223"};
  std::vector<Record> records(700);
  for (std::size_t i = 0; i < records.size(); ++i) records[i].fields = {Bytes(i, 1)};
  const std::vector<Result> results = engine.run(job, records);
  const std::vector<Result> wanted = make_engine({make_backend("portable")}).run(job, records);
  for (std::size_t i = 0; i < records.size(); ++i) ASSERT_EQ(results.at(i).values, wanted[i].values) << i;
  const std::size_t slow = standin::statistics(0).batches - kSelfTestBatches;
  const std::size_t fast = standin::statistics(1).batches - kSelfTestBatches;
  EXPECT_GT(slow, 0);
  EXPECT_GT(fast, slow);
}

}  // namespace
}  // namespace pairslice::test
