#include <fmt/format.h>

#include <algorithm>

#include "host/util/hex.hpp"
#include "tools/cli/known_answers.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/report.hpp"

namespace pairslice::cli {
namespace {

std::vector<Bytes> from_hex(const std::vector<std::string_view>& texts) {
  std::vector<Bytes> values;
  values.reserve(texts.size());
  for (const std::string_view text : texts) values.push_back(host::parse_hex(text).value());
  return values;
}

// Runs each operation's answers in turn until every lane has had one. Returns how many came out wrong.
std::size_t count_wrong(const Target& target, const std::vector<KnownAnswer>& known, std::size_t& checked) {
  Engine engine(target.engine);
  std::size_t wrong = 0;
  for (const Operation operation :
       {Operation::kPair, Operation::kCheck, Operation::kHash, Operation::kSign, Operation::kVerify}) {
    std::vector<KnownAnswer> answers;
    std::ranges::copy_if(known, std::back_inserter(answers), [&](const KnownAnswer& answer) {
      return answer.curve == target.curve && answer.operation == operation;
    });
    if (answers.empty()) throw BackendError(fmt::format("{} lacks known answers", target.curve));
    std::vector<Record> records(std::max(target.device.lanes, answers.size()));
    for (std::size_t i = 0; i < records.size(); ++i)
      records[i].fields = from_hex(answers[i % answers.size()].fields);

    const std::vector<Result> results =
        engine.run({.operation = operation, .curve = target.curve, .interrupt = &interrupted()}, records);
    for (std::size_t i = 0; i < records.size(); ++i) {
      const KnownAnswer& answer = answers[i % answers.size()];
      if (results.at(i).status != answer.status || results[i].values != from_hex(answer.values)) ++wrong;
    }
    checked += records.size();
  }
  return wrong;
}

}  // namespace

ExitCode run_selftest(const Selection& selection) {
  Output output;
  ExitCode code = kExitSuccess;
  const Targets targets = select_targets(selection);
  const std::vector<KnownAnswer> known = known_answers();
  for (const Target& target : targets.usable) {
    std::string verdict;
    try {
      std::size_t checked = 0;
      const std::size_t wrong = count_wrong(target, known, checked);
      verdict = fmt::format("{}: {} of {} known answers right", wrong == 0 ? "ok" : "FAILED", checked - wrong,
                            checked);
    } catch (const BackendError& error) {
      verdict = fmt::format("FAILED: {}", error.what());
    }
    output.write(fmt::format("{:<11} {:<7} {:<10}{}\n", target.device.backend, target.device.id, target.curve,
                             verdict));
    if (!verdict.starts_with("ok")) code = kExitBackend;
  }
  output.close();
  return code;
}

}  // namespace pairslice::cli
