// The command line.
#include <CLI/CLI.hpp>
#include <functional>
#include <sstream>

#include "host/api/option_values.hpp"
#include "host/jobs/table.hpp"
#include "host/util/failure.hpp"
#include "pairslice/diagnostics.hpp"
#include "tools/cli/arguments.hpp"
#include "tools/cli/beacon_arguments.hpp"
#include "tools/cli/groth16_arguments.hpp"
#include "tools/cli/outline.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/rho/arguments.hpp"

namespace pairslice::cli {
namespace {

class CommandLine {
 public:
  CommandLine() {
    for (const CurveInfo& curve : list_curves()) {
      curves_ += (curves_.empty() ? "" : ", ") + curve.name;
      if (!curve.warning.empty()) warnings_ += "Warning: " + curve.warning + ".\n";
    }
    records_.engine.cache_directory = bench_.selection.cache_directory = default_cache_directory();
    app_.set_version_flag("--version", "pairslice " + std::string(version()));
    app_.require_subcommand(0, 1);
    app_.footer(
        warnings_ +
        "Exit status: 0 all ok or valid; 1 some record invalid or malformed; 2 bad usage, input or output;\n"
        "3 back end unavailable or failed, or no memory or thread left; 130 or 143 interrupted.");

    add_reader("pair", Operation::kPair, "Compute the pairing gt of each record's p and q");
    add_reader("check", Operation::kCheck, "Check that the pairings of each record's pairs multiply to 1")
        .footer(
            "Instead of pairs, a record may have input: the hex input of Ethereum's pairing check, which is "
            "EIP-197's on bn254\n"
            "and EIP-2537's on bls12-381.");
    add_verify();
    add_deposits();
    add_beacon_options(add_reader("beacon", Operation::kBeaconChain,
                                  "Verify the signatures of Ethereum's beacon blocks and messages"),
                       records_);
    add_drand();
    add_groth16_options(add_reader("groth16", Operation::kGroth16, "Verify Groth16 proofs under one key"),
                        records_);
    add_kzg();
    add_reader("hash", Operation::kHash, "Hash each record's message to a point");
    add_possession(
        add_reader("sign", Operation::kSign,
                   "Sign each record's message with its secret (not constant-time: not for real keys)"),
        "Prove possession of each record's secret instead");
    add_keygen();
    add_sample();
    add_reports();
    add_bench();
    rho_.add_to(app_, action_);
    add_manuals();
  }

  ExitCode run(int argc, char** argv) {
    try {
      app_.parse(prepare_words(app_, {argv + std::min(argc, 1), argv + argc}));
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app_.exit(request, text);
      print(text.str());
      return kExitSuccess;
    } catch (const CLI::ParseError& error) {
      throw UsageError(std::string(error.what()) + " (see --help)");
    }
    if (!action_) throw UsageError("a command is required (see --help)");
    return action_();
  }

 private:
  CLI::App& add_command(const std::string& name, const std::string& help, std::function<ExitCode()> action) {
    return *app_.add_subcommand(name, help)->callback([this, action = std::move(action)] {
      action_ = action;
    });
  }

  // Without an operation, one of the command's arguments sets it.
  CLI::App& add_job(const std::string& name, std::optional<Operation> operation, const std::string& help) {
    CLI::App& command = add_command(name, help, [this, name, operation] {
      records_.command = name;
      records_.job.operation = operation.value_or(records_.job.operation);
      if (possession_)
        records_.job.operation =
            operation == Operation::kSign ? Operation::kProvePossession : Operation::kVerifyPossession;
      return run_records(records_);
    });
    if (!operation || host::job_type(*operation).own_curve == nullptr) {
      command
          .add_option("--curve", records_.job.curve,
                      "The curve: " + curves_ + ". Required, unless there is a --scheme")
          ->type_name("NAME");
      command
          .add_option("--scheme", records_.job.scheme,
                      "On bls12-381: min-pk-TAG or min-sig-TAG with TAG pop, nul or aug; or ethereum (the "
                      "default), filecoin or chia. On bn254: min-sig-nul")
          ->type_name("NAME");
      command
          .add_option("--encoding", records_.job.encoding,
                      "How points are written. On bn254: ethereum (the default), gnark or arkworks. On "
                      "bls12-381: bellman, gnark or arkworks, which are all the same")
          ->type_name("NAME");
    } else {
      command.add_option("--curve", records_.job.curve, "Not needed: the network or chain sets it")
          ->type_name("NAME");
    }
    add_engine(command, records_.engine);
    add_output(command, records_);
    return command;
  }

  void add_dst(CLI::App& command) {
    command.add_option_function<std::string>(
        "--dst", [this](const std::string& tag) { records_.job.dst = tag; },
        "Domain separation tag for hashing messages");
    command.add_flag("--empty-dst", records_.job.empty_dst, "Hash under no tag, which RFC 9380 forbids");
  }

  CLI::App& add_reader(const std::string& name, Operation operation, const std::string& help) {
    CLI::App& command = add_job(name, operation, help);
    add_input(command, records_);
    command.add_flag("--exact", records_.job.exact, "Check every record alone, without randomness");
    command.add_flag("--latency", records_.job.latency,
                     "One record at a time, split among the threads or the lanes");
    if (host::job_type(operation).own_curve == nullptr) add_dst(command);
    return command;
  }

  CLI::Option* add_possession(CLI::App& command, const std::string& help) {
    return command.add_flag("--possession", possession_, help);
  }

  void add_verify() {
    CLI::App& command =
        add_reader("verify", Operation::kVerify, "Verify each record's pubkey, message and signature");
    add_repeatable(
        command, "--keys", records_.keys,
        "One key a line, or the beacon API's validators, for records that have indices instead of pubkeys")
        ->type_name("FILE")
        ->excludes(
            add_possession(command, "Verify proofs of possession, from records of pubkey and signature"));
    command.footer(
        "On bls12-381, a record may be an aggregate: pubkeys with messages, or in a pop scheme pubkeys with "
        "one message.\n"
        "The latter is sound only for keys whose possession was proven, which --possession checks.\n"
        "So a list of keys is refused unless --scheme is given.");
  }

  void add_deposits() {
    CLI::App& command =
        add_reader("deposits", Operation::kDeposit, "Verify Ethereum deposits, as in deposit_data-*.json");
    CLI::App& network =
        *command.add_option_group("Network", "What the deposits must be signed for; the file has no say");
    Job& job = records_.job;
    network
        .add_option_function<std::string>(
            "--network", [&job](const std::string& name) { job.fork_version = find_network(name); },
            host::network_names())
        ->type_name("NAME");
    network
        .add_option_function<std::string>(
            "--fork-version",
            [&job](const std::string& hex) { job.fork_version = host::read_fork_version(hex); },
            "Any other network's genesis fork version")
        ->type_name("HEX");
    network.require_option(1);
    add_validators_root(command, job, "For a chain that signs deposits under one; default: zeros");
    add_dst(command);
    add_choice(
        command, "--amounts", records_.job_settings["--amounts"], {{"log", "log"}, {"decimal", "decimal"}},
        "How to read an amount of sixteen digits in text: as the deposit contract logs it, or in decimal");
  }

  void add_drand() {
    const auto set_chain = [this](const std::string& chain) {
      records_.job.chain = host::read_chain(chain, interrupted());
      records_.setting_files.push_back(chain);
    };
    add_reader("drand", Operation::kBeacon, "Verify drand beacons")
        .add_option_function<std::string>(
            "--chain", set_chain,
            host::chain_names() + "; the hash of one of those; or a file with the chain's info")
        ->type_name("NAME|FILE")
        ->required();
  }

  void add_kzg() {
    CLI::App& command =
        add_reader("kzg", Operation::kKzg, "Verify Ethereum's KZG proofs of points, blobs and cells");
    command
        .add_option("--setup", records_.setup, "consensus-specs' JSON or c-kzg's text; default: mainnet's")
        ->type_name("FILE");
    command.add_flag("--recompute", records_.job.kzg.recompute,
                     "Compare blobs with their commitments, without proofs");
    command.footer(
        "valid ties the data to the commitment beside it. Block headers and inclusion proofs are not "
        "checked, so it does\n"
        "not show that the commitment is in any block.");
  }

  CLI::Option* add_record_count(CLI::App& command, const std::string& help) {
    return add_count(command, "--count", records_.count, std::uint64_t{1} << 53, help);
  }

  void add_keygen() {
    add_record_count(add_job("keygen", Operation::kKeygen,
                             "Print random secrets and their pubkeys (not constant-time: not for real keys)"),
                     "How many keys; default: 1");
  }

  void add_sample() {
    CLI::App& command =
        add_job("sample", std::nullopt, "Print reproducible records, each with the result to expect");
    add_choice(command, "KIND", records_.job.operation,
               {{"pair", Operation::kSamplePair},
                {"check", Operation::kSampleCheck},
                {"verify", Operation::kSampleVerify},
                {"beacon", Operation::kSampleBeaconChain},
                {"groth16", Operation::kSampleGroth16},
                {"kzg", Operation::kSampleKzg}},
               "The command that the records are for");
    command.get_option("KIND")->required();
    add_record_count(command, "How many records")->required();
    SampleOptions& sample = records_.job.sample;
    command.add_option("--seed", sample.seed, "Any text; default: 0")->type_name("S");
    command.add_option("--invalid", sample.invalid, "The share of records that must fail, from 0 to 1")
        ->type_name("FRACTION");
    command.add_flag("--same-key", sample.same_key, "One key for all verify records");
    command.add_flag("--same-message", sample.same_message, "One message for all verify records");
    add_dst(command);
    add_beacon_sample_options(command, records_);
    add_groth16_sample_options(command, records_);
    add_choice(command, "--form", records_.form, {{"point", "point"}, {"blob", "blob"}, {"cell", "cell"}},
               "For kzg");
  }

  void add_selection(CLI::App& command) {
    command.add_option("--curve", bench_.selection.curve, "Only this curve")->type_name("NAME");
    command.add_option("--backend", bench_.selection.backends, "Only this back end; repeatable")
        ->type_name("NAME");
    add_devices(command, bench_.selection.devices);
  }

  void add_reports() {
    add_command("devices", "List back ends and devices", [this] {
      return run_devices(bench_.json);
    }).add_flag("--json", bench_.json, "Print JSON");
    add_selection(add_command("selftest", "Check known answers on every usable back end",
                              [this] { return run_selftest(bench_.selection); }));
  }

  void add_bench() {
    constexpr std::size_t kMaxBatch = 1 << 16;
    constexpr unsigned kMaxSeconds = 24 * 3600;
    CLI::App& bench =
        add_command("bench", "Measure signatures and pairings a second, latency and field operations",
                    [this] { return run_bench(bench_); });
    add_selection(bench);
    add_count(bench, "--threads", bench_.threads, kMaxThreads, "Default: 1, and for one batch all cores");
    const auto read_batches = [this](const std::vector<std::string>& texts) {
      for (const std::string& text : texts) bench_.batches.push_back(read_count("--batch", text, kMaxBatch));
    };
    bench
        .add_option_function<std::vector<std::string>>("--batch", read_batches,
                                                       "Time `pair` on this many records; repeatable")
        ->type_name("N");
    add_count(bench, "--seconds", bench_.seconds, kMaxSeconds,
              "Repeat no measurement after this long; default: 45");
    bench.add_flag("--json", bench_.json, "Print JSON");
    bench.add_option("--report", bench_.report, "Also write a page with charts")->type_name("FILE.html");
    add_force(bench, bench_.force, "--report");
    CLI::Option* from =
        bench.add_option("--from", bench_.from, "Show what --json printed, instead of measuring")
            ->type_name("FILE");
    CLI::Option* compare =
        add_names(bench, "--compare", bench_.compare, "Put any number of outputs of --json side by side")
            ->type_name("FILE");
    compare->excludes(from);
    for (const char* name : {"--curve", "--backend", "--device", "--threads", "--batch", "--seconds"})
      bench.get_option(name)->excludes(from)->excludes(compare);
  }

  void add_manuals() {
    add_command("man", "Print the man page", [this] {
      print(man_page(outline_of(app_)));
      return kExitSuccess;
    });
    add_command("completions", "Print a completion script",
                [this] {
                  print(completions(outline_of(app_), shell_));
                  return kExitSuccess;
                })
        .add_option("SHELL", shell_, "The shell that it is for")
        ->check(CLI::IsMember({"bash", "zsh", "fish"}))
        ->required();
  }

  CLI::App app_{"A batch engine for cryptographic pairings.", "pairslice"};
  std::string curves_;
  std::string warnings_;
  RecordOptions records_;
  bool possession_ = false;
  BenchOptions bench_;
  rho::Arguments rho_;
  std::string shell_;
  std::function<ExitCode()> action_;
};

ExitCode fail(const std::exception& error, ExitCode code) {
  report(host::cause_of(error));
  return code;
}

ExitCode run(int argc, char** argv) {
  try {
    return CommandLine().run(argc, argv);
  } catch (const Interrupted& error) {
    return fail(error, kExitInterrupted);
  } catch (const UsageError& error) {
    return fail(error, kExitUsageOrIo);
  } catch (const IoError& error) {
    return fail(error, kExitUsageOrIo);
  } catch (const std::exception& error) {
    return fail(error, kExitBackend);
  }
}

}  // namespace
}  // namespace pairslice::cli

int main(int argc, char** argv) {
  using namespace pairslice::cli;
  prepare_process();
  const ExitCode code = run(argc, argv);
  if (interrupted()) die_of_interrupt();
  return code;
}
