#include "host/api/named_job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/api/option_values.hpp"
#include "host/jobs/common/key_file.hpp"
#include "host/jobs/table.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {
namespace {

// Each job takes the options that it knows out of a list, and any that is left over is an error.
class JobResolver {
 public:
  JobResolver(NamedOptions options, Job start, const std::atomic<bool>& cancelled)
      : options_(std::move(options)), made_{std::move(start)}, cancelled_(cancelled) {}

  NamedJob run(std::string_view name) {
    job_.operation = operation_named(name);
    const bool reads = !schema_of(job_.operation).inputs.empty();
    job_.curve = last("curve").value_or("");
    if (job_type(job_.operation).own_curve == nullptr) {
      job_.scheme = last("scheme").value_or("");
      job_.encoding = last("encoding").value_or("");
      if (reads) take_dst();
    }
    if (reads) {
      job_.exact = flag("exact");
      job_.latency = flag("latency");
      pass_on("set");
    }
    take_own_options();
    if (!options_.empty()) throw UsageError(fmt::format("{} has no option '{}'", name, options_[0].first));
    if (job_.keys && job_.operation != Operation::kVerify) throw UsageError("a table of keys is for verify");
    if (job_.beacon.context && job_.operation != Operation::kBeaconChain)
      throw UsageError("a beacon context is for beacon");
    if (job_.groth16.key && job_.operation != Operation::kGroth16)
      throw UsageError("that key is for groth16");
    if (job_.kzg.setup && job_.operation != Operation::kKzg) throw UsageError("a setup is for kzg");
    job_.curve = curve_name(job_);
    if (job_.curve.empty()) throw UsageError("the job needs a curve or a scheme");
    read_files(*open_task(job_, made_.settings));
    return std::move(made_);
  }

 private:
  std::vector<std::string> all(std::string_view option) {
    std::vector<std::string> values;
    std::erase_if(options_, [&](const auto& use) {
      if (names_field(use.first, option)) values.push_back(use.second);
      return names_field(use.first, option);
    });
    return values;
  }

  std::optional<std::string> last(std::string_view option) {
    const std::vector<std::string> values = all(option);
    return values.empty() ? std::nullopt : std::optional(values.back());
  }

  bool flag(std::string_view option) {
    const std::string value = last(option).value_or("false");
    if (!value.empty() && value != "true" && value != "false")
      throw UsageError(fmt::format("{} is true or false, not '{}'", option, value));
    return value != "false";
  }

  void pass_on(const std::string& option) {
    for (const std::string& use : all(option)) {
      if (use.find('\n') != std::string::npos) throw UsageError(option + " takes no line break");
      made_.settings["--" + option] += use + "\n";
    }
  }

  void take_dst() {
    job_.dst = last("dst");
    job_.empty_dst = flag("empty_dst");
  }

  void take_own_options() {
    switch (job_.operation) {
      case Operation::kVerify:
        if (flag("possession")) job_.operation = Operation::kVerifyPossession;
        if (job_.operation == Operation::kVerify) files_.keys = all("keys");
        return;
      case Operation::kSign:
        if (flag("possession")) job_.operation = Operation::kProvePossession;
        return;
      case Operation::kDeposit: return take_deposits();
      case Operation::kBeacon: return take_drand();
      case Operation::kBeaconChain: return take_beacon();
      case Operation::kGroth16: return take_groth16();
      case Operation::kKzg: return take_kzg();
      default: return;
    }
  }

  void take_deposits() {
    const std::optional<std::string> network = last("network");
    const std::optional<std::string> version = last("fork_version");
    if (network.has_value() == version.has_value()) throw UsageError("give either network or fork-version");
    job_.fork_version = network ? find_network(*network) : read_fork_version(version.value_or(""));
    if (const auto root = last("genesis_validators_root")) job_.validators_root = read_root(*root);
    take_dst();
    if (const std::optional<std::string> amounts = last("amounts")) {
      if (amounts != "log" && amounts != "decimal") throw UsageError("amounts is log or decimal");
      made_.settings["--amounts"] = *amounts;
    }
  }

  void take_drand() {
    const std::optional<std::string> chain = last("chain");
    if (!chain) throw UsageError("drand needs a chain");
    job_.chain = trim(*chain).starts_with('{') ? parse_chain(*chain) : read_chain(*chain, cancelled_);
  }

  void take_beacon() {
    const std::optional<std::string> network = last("network");
    const std::optional<std::string> config = last("config");
    const std::optional<std::string> root = last("genesis_validators_root");
    if (network && !config && !root) {
      job_.beacon.network = find_beacon_network(*network);
    } else if (!network && config && root) {
      job_.beacon.network =
          parse_beacon_config(read_description(*config, "network", cancelled_), read_root(*root));
    } else {
      throw UsageError("give either network, or config with genesis-validators-root");
    }
    for (const std::string& list : all("only")) {
      std::string_view rest = list;
      do {
        job_.beacon.only.emplace_back(take_until(rest, ","));
      } while (!rest.empty());
    }
    if (const std::optional<std::string> epoch = last("at_epoch")) {
      job_.beacon.at_epoch = parse_number(*epoch);
      if (!job_.beacon.at_epoch) throw UsageError("at-epoch is a whole number");
    }
    files_ = {all("keys"), all("committees"), all("sync_committees")};
  }

  // A key or a list of inputs may stand for its file.
  void take_groth16() {
    job_.encoding = last("encoding").value_or("");
    const Groth16KeyOptions how{job_.curve, job_.encoding, flag("allow_forgeable_key"), &cancelled_};
    if (const std::optional<std::string> inputs = last("public"))
      job_.groth16.public_inputs =
          trim(*inputs).starts_with('[') ? *inputs : read_public_inputs(*inputs, cancelled_);
    const std::optional<std::string> key = last("key");
    if (key.has_value() == (job_.groth16.key != nullptr)) throw UsageError("groth16 needs one key");
    if (!key) return;
    job_.groth16.key =
        trim(*key).starts_with('{') ? parse_groth16_key(*key, how) : load_groth16_key(*key, how);
    made_.warnings = groth16_warnings(*job_.groth16.key);
  }

  void take_kzg() {
    job_.kzg.recompute = flag("recompute");
    if (const std::optional<std::string> path = last("setup"))
      job_.kzg.setup = load_kzg_setup(*path, job_.kzg.recompute, &cancelled_);
  }

  // This comes last, so that a mistake in the options is told at once.
  void read_files(const Task& task) {
    if (files_.keys.empty() && files_.committees.empty() && files_.sync_committees.empty()) return;
    if (job_.keys || job_.beacon.context)
      throw UsageError("give files of keys or ones that are loaded, not both");
    if (job_.operation == Operation::kBeaconChain) {
      job_.beacon.context = load_beacon_context(files_, &cancelled_);
      return;
    }
    if (job_.curve != kBlsCurve)
      throw UsageError(fmt::format("keys is for {}, not {}", kBlsCurve, job_.curve));
    const auto table = std::make_shared<KeyTable>(task.group_of(FieldType::kPublicKey));
    read_key_files(files_.keys, *table, table->index, cancelled_);
    job_.keys = table;
  }

  NamedOptions options_;
  NamedJob made_;
  Job& job_ = made_.job;
  BeaconFiles files_;
  const std::atomic<bool>& cancelled_;
};

}  // namespace

NamedJob resolve_job(std::string_view name, const NamedOptions& options, Job start,
                     const std::atomic<bool>& cancelled) {
  return JobResolver(options, std::move(start), cancelled).run(name);
}

}  // namespace pairslice::host
