#include "host/jobs/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/field/fields.hpp"
#include "core/ir/lasting.hpp"
#include "host/backend/registry.hpp"
#include "host/io/earlier_output.hpp"
#include "host/jobs/beacon_chain/jobs.hpp"
#include "host/jobs/drand/jobs.hpp"
#include "host/jobs/ethereum/jobs.hpp"
#include "host/jobs/groth16/jobs.hpp"
#include "host/jobs/kzg/jobs.hpp"
#include "host/jobs/pairing/jobs.hpp"
#include "host/jobs/sample/jobs.hpp"
#include "host/jobs/signature/jobs.hpp"

namespace pairslice::host {
namespace {

constexpr std::array kJobs{&kPairJob,
                           &kCheckJob,
                           &kVerifyJob,
                           &kHashJob,
                           &kSignJob,
                           &kKeygenJob,
                           &kSamplePairJob,
                           &kSampleCheckJob,
                           &kSampleVerifyJob,
                           &kProvePossessionJob,
                           &kVerifyPossessionJob,
                           &kDepositJob,
                           &kBeaconJob,
                           &kDecodeKeyJob,
                           &kBeaconChainJob,
                           &kSampleBeaconChainJob,
                           &kGroth16Job,
                           &kSampleGroth16Job,
                           &kKzgJob,
                           &kSampleKzgJob};

std::size_t index_of(Operation operation) {
  const auto* const found = std::ranges::find(kJobs, operation, &JobType::operation);
  if (found == kJobs.end()) throw UsageError("there is no such operation");
  return found - kJobs.begin();
}

}  // namespace

const JobType& job_type(Operation operation) { return *kJobs.at(index_of(operation)); }

Operation operation_named(std::string_view command) {
  std::vector<std::string_view> known;
  for (const JobType* type : kJobs) {
    if (type->command.empty() || type->command == "sample") continue;
    if (type->command == command) return type->operation;
    if (std::ranges::count(known, type->command) == 0) known.push_back(type->command);
  }
  throw UsageError(fmt::format("unknown job '{}'; choose from {}", command, fmt::join(known, ", ")));
}

std::string curve_name(const Job& job) {
  if (!job.curve.empty()) return job.curve;
  if (const auto own_curve = job_type(job.operation).own_curve) return std::string(own_curve(job));
  return std::string(job.scheme.empty() ? "" : kBlsCurve);
}

bool is_prime_curve(std::string_view name) {
  const auto found = std::ranges::find(core::curves(), name, &core::CurveEntry::name);
  return found != core::curves().end() && core::is_prime(found->field);
}

const Schema& schema_of(Operation operation, bool prime) {
  const auto& all = core::lasting([] {
    std::array<std::array<Schema, 2>, kJobs.size()> schemas;
    for (std::size_t i = 0; i < kJobs.size(); ++i)
      schemas[i] = {kJobs[i]->schema(false), kJobs[i]->schema(true)};
    return schemas;
  });
  return all.at(index_of(operation))[prime ? 1 : 0];
}

const Schema& schema_of(const Job& job) { return schema_of(job.operation, is_prime_curve(curve_name(job))); }

std::unique_ptr<const Task> open_task(const Job& job, const Settings& settings) {
  const JobType& type = job_type(job.operation);
  if (job.operation == Operation::kGroth16 && !job.groth16.key) throw UsageError("groth16 needs a key");
  const core::Curve& curve = find_curve(curve_name(job));
  if (type.own_curve != nullptr && curve.name != type.own_curve(job))
    throw UsageError(fmt::format("that is for {}, not {}", type.own_curve(job), curve.name));
  return type.open({job, curve, schema_of(job), settings});
}

bool is_output_of(Operation operation, std::string_view head) {
  return std::ranges::any_of(kJobs, [&](const JobType* type) {
    return type->command == job_type(operation).command && is_output_of(schema_of(type->operation), head);
  });
}

}  // namespace pairslice::host
