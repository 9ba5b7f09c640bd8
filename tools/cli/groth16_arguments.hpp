// The options of `groth16` and `sample groth16`.
#pragma once

#include "host/util/number.hpp"
#include "tools/cli/arguments.hpp"

namespace pairslice::cli {

inline void add_groth16_options(CLI::App& command, RecordOptions& records) {
  command.get_option("--curve")->description("bn254 or bls12-381. Required, unless the key names its curve");
  command.add_option("--key", records.key, "The verifying key: snarkjs's JSON, or bytes, raw or in hex")
      ->type_name("FILE")
      ->required();
  command
      .add_option(
          "--encoding", records.job.encoding,
          "How all bytes are written. On bn254: ethereum (the default), gnark or arkworks. On bls12-381: "
          "bellman (the default), gnark or arkworks")
      ->type_name("NAME");
  command
      .add_option("--public", records.public_inputs,
                  "A JSON list of inputs for every record, as snarkjs's public.json")
      ->type_name("FILE");
  command.add_flag("--allow-forgeable-key", records.allow_forgeable_key,
                   "Only warn of a key under which anyone can prove anything");
  command.footer(
      "valid shows that the equation holds under this key. It does not show that the key's set-up was "
      "honest, that\n"
      "the key is for the circuit you mean, or that the proof is new: anyone can turn a valid proof into "
      "another.");
}

inline void add_groth16_sample_options(CLI::App& command, RecordOptions& records) {
  const auto read_inputs = [&records](const std::string& text) {
    const std::optional<std::uint64_t> count = host::parse_number(text);
    if (!count) throw CLI::ValidationError("--inputs", "expected a whole number");
    records.job.sample.inputs = *count;
  };
  command
      .add_option_function<std::string>("--inputs", read_inputs,
                                        "For groth16: the inputs of each proof; default: 0")
      ->type_name("N");
  command.add_option("--key-output", records.key_output, "For groth16: where to write the key")
      ->type_name("FILE");
}

}  // namespace pairslice::cli
