// A JSON value as a tree, for what must look at its parts in any order. Numbers stay as they were written.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "host/io/raw_value.hpp"

namespace pairslice::host {

// Each node is followed in memory by all that it holds.
struct JsonNode {
  struct Iterator {
    const JsonNode* at;

    const JsonNode& operator*() const { return *at; }
    void operator++() { at += at->span; }
    bool operator==(const Iterator&) const = default;
  };

  [[nodiscard]] Iterator begin() const { return {this + 1}; }
  [[nodiscard]] Iterator end() const { return {this + span}; }

  // The member that is not null and has this name, as names_field() compares them; or null. `repeated` is set
  // if there are two.
  [[nodiscard]] const JsonNode* find(std::string_view field, bool* repeated = nullptr) const;
  // What a path leads to. `listed` is set if it went through a list.
  [[nodiscard]] std::vector<const JsonNode*> follow(std::span<const std::string> path, bool& listed) const;
  [[nodiscard]] std::string json() const;

  RawValue value;          // without the text of a list or an object
  std::string_view name;   // in its object
  std::uint32_t size = 0;  // its members or elements
  std::uint32_t span = 1;  // the nodes that it takes, with its own
};

// Each thread needs its own.
class JsonTree {
 public:
  static constexpr std::size_t kMaxNodes = std::size_t{1} << 19;

  JsonTree();
  ~JsonTree();

  // Any text. The nodes of the text before are lost.
  std::optional<Fault> parse(std::string_view text);
  [[nodiscard]] const JsonNode& root() const { return nodes_.at(1); }

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::vector<JsonNode> nodes_;
};

}  // namespace pairslice::host
