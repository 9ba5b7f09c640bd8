#include "host/jobs/beacon_chain/context.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/backend/registry.hpp"
#include "host/io/entries.hpp"
#include "host/io/text_file.hpp"
#include "host/jobs/beacon_chain/containers.hpp"
#include "host/jobs/common/key_file.hpp"
#include "host/jobs/table.hpp"
#include "host/util/number.hpp"

namespace pairslice {
namespace host::beacon {
namespace {

using SyncCommittee = BeaconContext::SyncCommittee;

const JsonNode& entry_list(const JsonNode& object, std::string_view name) {
  const JsonNode& list = entry_member(object, name);
  if (list.value.kind != RawKind::kList) throw IoError(fmt::format("{} is no list", name));
  return list;
}

std::vector<std::uint64_t> validators_of(const JsonNode& entry) {
  const JsonNode& list = entry_list(entry, "validators");
  std::vector<std::uint64_t> validators;
  validators.reserve(list.size);
  for (const JsonNode& validator : list) validators.push_back(entry_number(validator));
  return validators;
}

void add_committee(BeaconContext& context, const JsonNode& entry) {
  const std::uint64_t slot = entry_number(entry_member(entry, "slot"));
  const std::uint64_t index = entry_number(entry_member(entry, "index"));
  const std::vector<std::uint64_t> validators = validators_of(entry);
  if (context.committees.try_emplace({slot, index}, validators).first->second != validators)
    throw IoError(fmt::format("committee {} of slot {} was given before, with other members", index, slot));
}

// A validator that has no key could be any.
bool have_same_members(const BeaconContext& context, const SyncCommittee& a, const SyncCommittee& b) {
  if (a.keys.empty() && b.keys.empty()) return a.validators == b.validators;
  for (std::size_t i = 0; i < kSyncCommitteeSize; ++i) {
    const auto place = [&](const SyncCommittee& of) {
      return of.keys.empty() ? context.validators.find(of.validators[i]) : of.keys[i];
    };
    const std::optional<KeyPlace> one = place(a);
    const std::optional<KeyPlace> other = place(b);
    if (one && other && !std::ranges::equal(context.keys.encoding(*one), context.keys.encoding(*other)))
      return false;
  }
  return true;
}

void add_period(BeaconContext& context, std::uint64_t period, const JsonNode& holder) {
  SyncCommittee committee;
  if (holder.find("pubkeys") == nullptr && holder.find("validators") != nullptr) {
    committee.validators = validators_of(holder);
  } else {
    for (const JsonNode& key : entry_list(holder, "pubkeys"))
      committee.keys.push_back(add_key(context.keys, key));
  }
  if (const std::size_t size = committee.keys.size() + committee.validators.size();
      size != kSyncCommitteeSize)
    throw IoError(fmt::format("a sync committee has {} members, not {}", kSyncCommitteeSize, size));
  SyncCommittee& known = context.sync_committees.try_emplace(period, committee).first->second;
  const bool other_validators =
      !known.validators.empty() && !committee.validators.empty() && known.validators != committee.validators;
  if (other_validators || !have_same_members(context, known, committee))
    throw IoError(
        fmt::format("the sync committee of period {} was given before, with other members", period));
  if (known.keys.empty()) known.keys = std::move(committee.keys);
}

std::uint64_t period_of(const JsonNode& header) {
  const JsonNode* const inner = header.find("beacon");
  return entry_number(entry_member(inner != nullptr ? *inner : header, "slot")) / kSlotsInPeriod;
}

// An update that brings no committee may have one of zeros.
bool is_blank_committee(const JsonNode& committee) {
  for (const JsonNode& key : entry_list(committee, "pubkeys")) {
    Bytes bytes;
    if (read_bytes(key, false, bytes) || !is_all_zeros(bytes)) return false;
  }
  return true;
}

void add_sync_entry(BeaconContext& context, const JsonNode& entry) {
  if (const JsonNode* const current = entry.find("current_sync_committee")) {
    add_period(context, period_of(entry_member(entry, "header")), *current);
  } else if (const JsonNode* const attested = entry.find("attested_header")) {
    const JsonNode* const next = entry.find("next_sync_committee");
    if (next != nullptr && !is_blank_committee(*next)) add_period(context, period_of(*attested) + 1, *next);
  } else if (entry.find("period") == nullptr) {
    throw IoError(
        "period is missing; the API leaves it out, so add it beside validators: it is the slot / 8192");
  } else {
    add_period(context, entry_number(entry_member(entry, "period")), entry);
  }
}

void read_context_file(const std::string& path, std::initializer_list<std::string_view> names,
                       const std::function<void(const JsonNode&)>& visit,
                       const std::atomic<bool>& cancelled) {
  try {
    TextFile file(path, cancelled);
    if (!read_entries(file.stream, names, visit)) throw IoError("holds no committee");
  } catch (const IoError& error) {
    throw IoError(fmt::format("{}: {}", path, error.what()));
  }
}

void read_context(BeaconContext& context, const BeaconFiles& files, const std::atomic<bool>& cancelled) {
  read_key_files(files.keys, context.keys, context.validators, cancelled);
  for (const std::string& path : files.committees)
    read_context_file(path, {"validators", "slot", "index"},
                      std::bind_front(add_committee, std::ref(context)), cancelled);
  for (const std::string& path : files.sync_committees) {
    read_context_file(path,
                      {"period", "pubkeys", "validators", "header", "current_sync_committee",
                       "attested_header", "next_sync_committee"},
                      std::bind_front(add_sync_entry, std::ref(context)), cancelled);
  }
}

}  // namespace
}  // namespace host::beacon

BeaconContext::BeaconContext() : keys(host::find_curve(std::string(host::kBlsCurve)).g1) {}

void BeaconContext::seal() { keys.number_by_place(); }

std::shared_ptr<const BeaconContext> load_beacon_context(const BeaconFiles& files,
                                                         const std::atomic<bool>* interrupt) {
  const std::atomic<bool> never = false;
  const auto context = std::make_shared<BeaconContext>();
  host::beacon::read_context(*context, files, interrupt != nullptr ? *interrupt : never);
  context->seal();
  return context;
}

}  // namespace pairslice
