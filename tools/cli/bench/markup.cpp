#include "tools/cli/bench/markup.hpp"

#include <fmt/format.h>

#include <map>

#include "host/jobs/table.hpp"

namespace pairslice::cli::bench {
namespace {

constexpr const char* kStyle =
    "body{font:15px/1.5 sans-serif;color:#1f2328;background:#fff;max-width:820px;margin:2em auto;padding:0 "
    "1em}"
    "svg{display:block;max-width:100%;margin:1em 0}h2{margin-top:1.6em;border-bottom:1px solid #e2e5e9}"
    "div{overflow-x:auto}table{border-collapse:collapse;font-size:13px;margin-bottom:1em}"
    "td,th{padding:2px 9px;text-align:right;white-space:nowrap;border-bottom:1px solid "
    "#eef0f2}.text{text-align:left}"
    ".warning{background:#fff8c5;border:1px solid #d4a72c;padding:.5em "
    ".8em}summary{cursor:pointer;margin:.4em 0}";

// Blues are bitsliced, and warm colours carry-less.
struct Look {
  const char* color;
  const char* model;
};

Look look_of(const std::string& backend) {
  static const std::map<std::string, Look> looks{
      {"scalar", {"#1a7f37", "64-bit words"}},   {"portable", {"#79c0ff", "bitsliced"}},
      {"avx2", {"#218bff", "bitsliced"}},        {"avx512", {"#033d8b", "bitsliced"}},
      {"clmul", {"#e09b13", "horizontal"}},      {"vpclmul", {"#cf222e", "vertical"}},
      {"vpclmul256", {"#f778ba", "vertical"}},   {"cuda", {"#8250df", "the faster kernel"}},
      {"cuda-sliced", {"#512a97", "bitsliced"}}, {"cuda-clmad", {"#bc4c00", "vertical"}},
      {"opencl", {"#c297ff", "bitsliced"}},      {"blst", {kGrey, "a peer"}}};
  const auto found = looks.find(backend);
  return found != looks.end() ? found->second : Look{"#1f2328", "any"};
}

}  // namespace

const char* color_of(const Row& row) { return look_of(row.backend).color; }

Bar bar_of(const Row& row, std::string label, double value) {
  return {std::move(label), value, color_of(row), row.modelled, row.runs == 1 ? "one run" : ""};
}

std::string on_threads(std::size_t threads) {
  return threads == 1 ? "one thread" : fmt::format("{} threads", threads);
}

std::string paragraph(const std::string& line, bool warns) {
  return line.empty() ? "" : fmt::format("<p{}>{}</p>\n", warns ? " class='warning'" : "", escaped(line));
}

std::string model_of(const Row& row) {
  if (!host::is_prime_curve(row.curve) || row.backend == "scalar") return look_of(row.backend).model;
  return row.on_cpu() ? "limb-sliced" : "one a thread";
}

std::string html(const Table& table) {
  const auto line = [&](const Cells& cells, const char* tag) {
    std::string text = "<tr>";
    for (std::size_t i = 0; i < cells.size(); ++i)
      text += fmt::format("<{0}{1}>{2}</{0}>", tag, i < table.text_columns ? " class='text'" : "",
                          escaped(cells[i]));
    return text + "</tr>\n";
  };
  std::string text = fmt::format("<details><summary>{}</summary><div><table>\n{}", escaped(table.title),
                                 line(table.header, "th"));
  for (const Cells& cells : table.rows) text += line(cells, "td");
  return text + "</table></div></details>\n";
}

std::string section(const char* title, const std::string& words, const std::string& body) {
  return body.empty() ? "" : fmt::format("<h2>{}</h2>\n<p>{}</p>\n{}", title, words, body);
}

std::string document(const std::string& body) {
  return fmt::format(
      "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n<meta name='viewport' "
      "content='width=device-width'>\n"
      "<title>pairslice benchmark</title>\n<style>{}</style>\n<h1>pairslice benchmark</h1>\n{}</html>\n",
      kStyle, body);
}

bool is_page(std::string_view head) {
  return head.starts_with("<!doctype html>") &&
         head.find("<title>pairslice benchmark</title>") != std::string_view::npos;
}

}  // namespace pairslice::cli::bench
