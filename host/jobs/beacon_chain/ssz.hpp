// SSZ's hash_tree_root of a value in the beacon API's JSON, by a layout that is data.
#pragma once

#include <memory>

#include "host/backend/merkle.hpp"
#include "host/io/json_tree.hpp"
#include "host/jobs/beacon_chain/forks.hpp"

namespace pairslice::host::beacon {

struct Layout;
using Type = std::shared_ptr<const Layout>;

struct Member {
  std::string_view name;
  Type type;
  Fork since = kPhase0;
  Fork until = kNoFork;  // the first fork without it
  bool rival = false;    // It may stand for the member before it.

  [[nodiscard]] bool is_in(Fork fork) const { return since <= fork && fork < until; }
};

struct Layout {
  enum class Kind : std::uint8_t { kNumber, kBytes, kByteList, kBitList, kVector, kList, kContainer };

  Kind kind;
  std::size_t size = 0;  // in bytes, bits or elements; of a list, its limit
  Type element = nullptr;
  std::vector<Member> members = {};
};

// Thrown for a record that is malformed.
struct Refusal : std::exception {
  explicit Refusal(Fault why) : fault(std::move(why)) {}
  Fault fault;
};

[[noreturn]] void refuse(Reason reason, std::string_view field, std::string detail = {});

// These throw Refusal. `name` is the innermost one around the value.
const JsonNode& member_of(const JsonNode& object, std::string_view name);
std::uint64_t number_of(const JsonNode& value, std::string_view name);
inline std::uint64_t number_at(const JsonNode& object, std::string_view name) {
  return number_of(member_of(object, name), name);
}
// The bits of a list that ends with its closing 1.
std::size_t count_bits(const Bytes& list);

class SszHasher {
 public:
  using Node = MerkleForest::Node;

  SszHasher(MerkleForest& forest, bool base64) : forest_(forest), base64_(base64) {}

  // Both check the whole value, and throw Refusal.
  Node root(const Layout& layout, const JsonNode& value, std::string_view name, Fork fork);
  Node root_at(const Type& type, const JsonNode& object, std::string_view name, Fork fork) {
    return root(*type, member_of(object, name), name, fork);
  }
  Node root_of_number(std::uint64_t number);

  [[nodiscard]] Bytes bytes_of(const JsonNode& value, std::string_view name) const;

 private:
  Node root_of_bytes(const Layout& layout, Bytes bytes, std::string_view name);
  Node root_of_elements(const Layout& layout, const JsonNode& list, std::string_view name, Fork fork);
  Node root_of_members(const Layout& layout, const JsonNode& object, Fork fork);

  MerkleForest& forest_;
  bool base64_;
};

}  // namespace pairslice::host::beacon
