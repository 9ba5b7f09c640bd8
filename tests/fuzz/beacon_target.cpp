#include "host/io/entries.hpp"
#include "host/jobs/beacon_chain/sample_objects.hpp"
#include "host/jobs/beacon_chain/signed_object.hpp"
#include "host/jobs/table.hpp"
#include "tests/fuzz/demand.hpp"
#include "tests/fuzz/targets.hpp"

namespace pairslice::test {
namespace {

namespace beacon = host::beacon;

const beacon::Rules& mainnet_rules() {
  static const BeaconNetwork network = find_beacon_network("mainnet");
  static const beacon::Rules rules({network, beacon::sample_committees(beacon::Schedule(network))}, false);
  return rules;
}

beacon::SignedObject read_object(std::string_view text) {
  return beacon::read_objects(mainnet_rules(), host::schema_of(Operation::kBeaconChain), {&text, 1}).at(0);
}

void read_as_object(std::string_view text) {
  const beacon::SignedObject object = read_object(text);
  demand(object.fault.has_value() == object.signings.empty(), "a record has signatures or a fault");
  for (const beacon::Signing& signing : object.signings) {
    demand(signing.fault || !signing.flaw.empty() || signing.holds_unchecked ||
               signing.key.empty() != signing.places.empty(),
           "a signature has signers");
  }
  host::JsonTree tree;
  if (tree.parse(text)) return demand(object.fault.has_value(), "broken JSON is malformed");
  demand(std::ranges::equal(read_object(tree.root().json()).signings, object.signings, {},
                            &beacon::Signing::message, &beacon::Signing::message),
         "how JSON is spaced and escaped does not matter");
}

}  // namespace

void fuzz_beacon(std::string_view input) {
  read_as_object(input);
  try {
    const beacon::Schedule schedule(parse_beacon_config(input, {}));
    demand(schedule[schedule.fork_at(0)].epoch == 0, "some fork holds at genesis");
  } catch (const UsageError& error) {
    demand(*error.what() != 0, "a refusal says why");
  }
  try {
    host::MemorySource bytes(input, 7);
    host::TextStream stream(bytes);
    host::read_entries(stream, {"index", "validator"},
                       [](const host::JsonNode& entry) { demand(entry.size != 0, "an entry has a member"); });
  } catch (const IoError& error) {
    demand(*error.what() != 0, "a refusal says why");
  }
}

}  // namespace pairslice::test
