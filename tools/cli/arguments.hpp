// The kinds of option, and the options that several commands share.
#pragma once

#include <CLI/CLI.hpp>
#include <charconv>
#include <map>

#include "tools/cli/commands.hpp"
#include "tools/cli/words.hpp"

namespace pairslice::cli {

// CLI11's own conversion would read 010 as octal and -1 as a huge count.
template <class Number>
Number read_count(const std::string& name, const std::string& text, Number most) {
  Number count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size() || count == 0 || count > most) {
    throw CLI::ValidationError(name, "expected a whole number from 1 to " + std::to_string(most));
  }
  return count;
}

template <class Number>
CLI::Option* add_count(CLI::App& command, const std::string& name, Number& target, Number most,
                       const std::string& help) {
  const auto read = [&target, name, most](const std::string& text) { target = read_count(name, text, most); };
  return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

template <class Choice>
void add_choice(CLI::App& command, const std::string& name, Choice& target,
                const std::map<std::string, Choice>& choices, const std::string& help) {
  command
      .add_option_function<std::string>(
          name, [&target, choices](const std::string& text) { target = choices.at(text); }, help)
      ->check(CLI::IsMember(choices));
}

inline Shard read_shard(const std::string& text) {
  constexpr std::uint64_t kMaxShards = 1'000'000'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw CLI::ValidationError("--shard", "expected I/N, as in 1/4");
  const std::uint64_t count = read_count("--shard's N", text.substr(slash + 1), kMaxShards);
  return {read_count("--shard's I", text.substr(0, slash), count), count};
}

// Each use takes one value.
inline CLI::Option* add_repeatable(CLI::App& command, const std::string& name,
                                   std::vector<std::string>& target, const std::string& help) {
  return command.add_option(name, target, help + "; repeatable")->allow_extra_args(false);
}

inline void add_devices(CLI::App& command, std::vector<std::string>& target) {
  add_repeatable(command, "--device", target, "Use only this device")->type_name("ID");
}

inline void add_engine(CLI::App& command, EngineOptions& engine) {
  command.add_option("--backend", engine.backend, "auto (the default), or one that `devices` lists")
      ->type_name("NAME");
  add_devices(command, engine.devices);
  add_count(command, "--threads", engine.threads, kMaxThreads,
            "Default: as many as this process's cores and memory allow");
}

inline void add_force(CLI::App& command, bool& force, const std::string& option) {
  command.add_flag("--force", force,
                   "Let " + option + " replace a file that is not earlier output of this command");
}

inline void add_output(CLI::App& command, RecordOptions& records) {
  if (command.get_name() != "keygen") add_force(command, records.force, "--output");
  command.add_option("--output", records.output, "Write here instead of standard output")->type_name("FILE");
  add_choice(command, "--format", records.output_format,
             {{"jsonl", host::OutputFormat::kJsonLines}, {"csv", host::OutputFormat::kCsv}},
             "Output format; default: jsonl");
  command.add_flag("--quiet", records.quiet, "No summary, progress bar or warning on standard error");
}

inline void add_reading(CLI::App& command, host::Settings& settings) {
  const auto add = [&](const std::string& name, const char* type, const char* help) {
    const auto read = [&settings, name](const std::vector<std::string>& uses) {
      for (const std::string& use : uses) {
        if (use.find('\n') != std::string::npos) throw CLI::ValidationError(name, "takes no line break");
        settings[name] += use + "\n";
      }
    };
    return command.add_option_function<std::vector<std::string>>(name, read, help)
        ->allow_extra_args(false)
        ->type_name(type);
  };
  add("--records", "PATH", "The dotted path of the list that holds the records")
      ->expected(1)
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  add("--field", "NAME=PATH", "Where a field is, as a dotted path or a CSV column; repeatable");
  add("--set", "NAME=VALUE", "Give a field to every record that lacks it; repeatable");
  add("--keep", "PATH", "Copy an input field to the result; repeatable");
  add_choice(command, "--bytes", settings["--bytes"], {{"hex", "hex"}, {"base64", "base64"}},
             "How the records write byte strings; default: hex");
}

inline void add_input(CLI::App& command, RecordOptions& records) {
  add_names(command, "FILE", records.files,
            "JSON Lines, JSON or CSV, plain or in gzip or zstd; standard input for - or none");
  add_choice(command, "--input-format", records.input_format,
             {{"jsonl", host::InputFormat::kJsonLines},
              {"json", host::InputFormat::kJson},
              {"csv", host::InputFormat::kCsv}},
             "Default: recognised from the content");
  add_reading(command, records.job_settings);
  command.add_flag("--failures-only", records.failures_only, "Print only invalid and malformed records");
  command.add_flag("--fail-fast", records.fail_fast, "Stop after the first invalid or malformed record");
  command.add_flag("--resume", records.resume,
                   "Keep a checkpoint beside --output, and go on from it if there is one");
  command
      .add_option_function<std::string>(
          "--shard", [&records](const std::string& text) { records.shard = read_shard(text); },
          "Take every Nth record, from record I on; I is from 1 to N")
      ->type_name("I/N");
}

}  // namespace pairslice::cli
