// The command line of `pairslice rho`.
#pragma once

#include <cstdlib>

#include "tools/cli/arguments.hpp"
#include "tools/cli/rho/commands.hpp"

namespace pairslice::cli::rho {

class Arguments {
 public:
  // Parsing sets `action` if one of these commands is named.
  void add_to(CLI::App& app, std::function<ExitCode()>& action) {
    options_.records.engine.cache_directory = default_cache_directory();
    CLI::App& group =
        *app.add_subcommand("rho", "Find discrete logarithms on Koblitz curves, as in ECC2K-130");
    group.require_subcommand(1);
    const auto add = [&](const char* name, const char* help, ExitCode (*run)(const Options&)) -> CLI::App& {
      CLI::App& command = *group.add_subcommand(name, help);
      command.callback([this, &action, run] { action = [this, run] { return run(options_); }; });
      command.add_option("--challenge", options_.challenge, "The curve, p and q, in JSON")
          ->type_name("FILE")
          ->required();
      return command;
    };
    describe_solve(add("solve", "Print the k with q = k*p", run_solve));
    describe_walk(
        add("walk", "Take each record's steps from its start, and add end and end_weight", run_walk));
    describe_bench(add("bench", "Measure a step and its parts", run_bench));
    describe_merge(add("merge", "Join stores, and print k if they have a collision", run_merge));
  }

 private:
  void add_seconds(CLI::App& command, const char* help) {
    const auto read = [this](const std::string& text) {
      char* end = nullptr;
      options_.seconds = std::strtod(text.c_str(), &end);
      if (text.empty() || *end != 0 || text.find_first_not_of("0123456789.") != std::string::npos)
        throw CLI::ValidationError("--seconds", "expected a number such as 60 or 0.5");
    };
    command.add_option_function<std::string>("--seconds", read, help)->type_name("N");
  }

  void add_store(CLI::App& command, const char* help) {
    const auto read = [this](const std::string& folder) {
      if (folder.empty()) throw CLI::ValidationError("--store", "expected a folder");
      options_.store = folder;
    };
    command.add_option_function<std::string>("--store", read, help)->type_name("DIR");
    command.add_flag("--quiet", options_.records.quiet, "No progress or summary on standard error");
  }

  void describe_solve(CLI::App& command) {
    add_engine(command, options_.records.engine);
    add_seconds(command, "Give up after this long, with exit status 1");
    command
        .add_option_function<std::string>(
            "--seed", [this](const std::string& seed) { options_.seed = seed; },
            "Any text, and another on each machine; default: random")
        ->type_name("S");
    add_store(command, "Keep the distinguished points here, and go on from those that are");
  }

  void describe_walk(CLI::App& command) {
    add_engine(command, options_.records.engine);
    add_output(command, options_.records);
    add_input(command, options_.records);
  }

  void describe_bench(CLI::App& command) {
    command.add_option("--backend", options_.backends, "Only this back end; repeatable")->type_name("NAME");
    add_devices(command, options_.records.engine.devices);
    add_seconds(command, "About this long in all; default: 2 for each way to walk");
    command.add_flag("--json", options_.json, "Print JSON");
  }

  void describe_merge(CLI::App& command) {
    add_names(command, "STORE", options_.sources, "The folders of stores, which are only read")
        ->type_name("DIR")
        ->required();
    add_store(command, "Add their points to this store");
  }

  Options options_;
};

}  // namespace pairslice::cli::rho
