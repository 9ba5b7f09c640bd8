#include "host/io/json_tree.hpp"

#include <fmt/format.h>

#include "host/io/json_scanner.hpp"
#include "host/io/json_values.hpp"
#include "host/io/writer.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

void add_node(json::value value, std::string_view name, std::size_t depth, std::vector<JsonNode>& nodes) {
  if (nodes.size() > JsonTree::kMaxNodes) throw simdjson::simdjson_error(simdjson::CAPACITY);
  if (depth > JsonScanner::kMaxDepth + 1) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
  const std::size_t own = nodes.size();
  nodes.push_back({.name = name});
  const auto add_inner = [&](std::string_view key, json::value inner) {
    ++nodes[own].size;
    add_node(inner, key, depth + 1, nodes);
  };
  const json::json_type type = value.type();
  if (type == json::json_type::object) {
    nodes[own].value.kind = RawKind::kObject;
    for_each_field(value.get_object(), add_inner);
  } else if (type == json::json_type::array) {
    nodes[own].value.kind = RawKind::kList;
    for (json::value inner : value.get_array()) add_inner({}, inner);
  } else {
    nodes[own].value = read_value(value);
  }
  nodes[own].span = static_cast<std::uint32_t>(nodes.size() - own);
}

void append_node(std::string& out, const JsonNode& node) {
  const RawKind kind = node.value.kind;
  if (kind == RawKind::kText) return append_json_string(out, node.value.text);
  if (kind == RawKind::kLoneSurrogate) {
    out += fmt::format("\"{}\"", node.value.text);
  } else if (!node.value.is_nested()) {
    out += kind == RawKind::kNull ? "null" : node.value.text;
  } else {
    out += kind == RawKind::kList ? '[' : '{';
    for (const JsonNode& inner : node) {
      if (&inner != &*node.begin()) out += ',';
      if (kind == RawKind::kObject) {
        append_json_string(out, inner.name);
        out += ':';
      }
      append_node(out, inner);
    }
    out += kind == RawKind::kList ? ']' : '}';
  }
}

void collect_nodes(const JsonNode& node, std::span<const std::string> path, bool& listed,
                   std::vector<const JsonNode*>& found) {
  if (path.empty()) return found.push_back(&node);
  const bool is_list = node.value.kind == RawKind::kList;
  listed = listed || is_list;
  for (const JsonNode& inner : node) {
    if (is_list || (inner.value.given() && names_field(inner.name, path.front())))
      collect_nodes(inner, path.subspan(is_list ? 0 : 1), listed, found);
  }
}

}  // namespace

const JsonNode* JsonNode::find(std::string_view field, bool* repeated) const {
  if (value.kind != RawKind::kObject) return nullptr;
  const JsonNode* found = nullptr;
  for (const JsonNode& member : *this) {
    if (!member.value.given() || !names_field(member.name, field)) continue;
    if (repeated == nullptr) return &member;
    *repeated = *repeated || found != nullptr;
    found = &member;
  }
  return found;
}

std::vector<const JsonNode*> JsonNode::follow(std::span<const std::string> path, bool& listed) const {
  std::vector<const JsonNode*> found;
  collect_nodes(*this, path, listed, found);
  return found;
}

std::string JsonNode::json() const {
  std::string text;
  append_node(text, *this);
  return text;
}

struct JsonTree::State {
  json::parser parser;
  std::string padded;
};

JsonTree::JsonTree() : state_(new State) { choose_simdjson_kernel(); }
JsonTree::~JsonTree() = default;

// The value is read as the one element of a list, since On-Demand treats a lone string or number apart.
std::optional<Fault> JsonTree::parse(std::string_view text) {
  std::string& padded = state_->padded;
  padded.assign("[").append(text).append("]");
  const std::size_t size = padded.size();
  padded.append(simdjson::SIMDJSON_PADDING, ' ');
  nodes_.clear();
  try {
    json::document document = state_->parser.iterate(padded.data(), size, padded.size());
    add_node(document.get_value(), {}, 0, nodes_);
    if (nodes_[0].size == 1 && document.current_location().error() == simdjson::OUT_OF_BOUNDS)
      return std::nullopt;
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error.error() == simdjson::CAPACITY)
      return Fault{.reason = Reason::kTooLarge, .detail = fmt::format("more than {} JSON values", kMaxNodes)};
  }
  return Fault{.detail = "not valid JSON"};
}

}  // namespace pairslice::host
