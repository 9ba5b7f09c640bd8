// The table of all jobs. The public Operation only indexes it.
#pragma once

#include "host/pipeline/task.hpp"

namespace pairslice::host {

inline constexpr std::string_view kBlsCurve = "bls12-381";

const JobType& job_type(Operation operation);
// The first operation of the command of this name. A sample's results are no verdicts, so it is not among
// them. Throws UsageError.
Operation operation_named(std::string_view command);
// The curve that the job names or implies, or empty.
std::string curve_name(const Job& job);
bool is_prime_curve(std::string_view name);

// With `prime`, records have the further forms that only curves over prime fields know.
const Schema& schema_of(Operation operation, bool prime = false);
const Schema& schema_of(const Job& job);

// Throws UsageError.
std::unique_ptr<const Task> open_task(const Job& job, const Settings& settings = {});

// Whether `head`, the start of a file, is what the command for `operation` writes.
bool is_output_of(Operation operation, std::string_view head);

}  // namespace pairslice::host
