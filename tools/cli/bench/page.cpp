// The report: one page that loads nothing and runs no script.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "host/jobs/table.hpp"
#include "tools/cli/bench/charts.hpp"
#include "tools/cli/bench/papers.hpp"
#include "tools/cli/bench/tables.hpp"

namespace pairslice::cli::bench {
namespace {

constexpr const char* kStyle =
    "body{font:15px/1.5 sans-serif;color:#1f2328;background:#fff;max-width:820px;margin:2em auto;padding:0 "
    "1em}"
    "svg{display:block;max-width:100%;margin:1em 0}h2{margin-top:1.6em;border-bottom:1px solid #e2e5e9}"
    "div{overflow-x:auto}table{border-collapse:collapse;font-size:13px;margin-bottom:1em}"
    "td,th{padding:2px 9px;text-align:right;white-space:nowrap;border-bottom:1px solid "
    "#eef0f2}.text{text-align:left}"
    "summary{cursor:pointer;margin:.4em 0}";
constexpr const char* kGrey = "#8c959f";

// Blues are bitsliced, and warm colours carry-less.
struct Look {
  const char* color;
  const char* model;
};

Look look_of(const std::string& backend) {
  static const std::map<std::string, Look> looks{
      {"scalar", {"#1a7f37", "64-bit words"}}, {"portable", {"#79c0ff", "bitsliced"}},
      {"avx2", {"#218bff", "bitsliced"}},      {"avx512", {"#033d8b", "bitsliced"}},
      {"clmul", {"#e09b13", "horizontal"}},    {"vpclmul", {"#cf222e", "vertical"}},
      {"vpclmul256", {"#f778ba", "vertical"}}, {"cuda", {"#8250df", "bitsliced"}},
      {"opencl", {"#c297ff", "bitsliced"}}};
  const auto found = looks.find(backend);
  return found != looks.end() ? found->second : Look{"#1f2328", "any"};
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

class Page {
 public:
  explicit Page(const Results& results) : results_(results) {
    for (const Row& row : results.jobs) {
      if (row.operation != "pair") continue;
      pairs_.push_back(row);
      curves_.insert(row.curve);
    }
    if (!pairs_.empty()) threads_ = pairs_[0].threads;
  }

  [[nodiscard]] std::string text() const {
    std::string figures;
    for (const Table& table : tables(results_, true)) figures += html(table);
    return fmt::format(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n<meta name='viewport' "
        "content='width=device-width'>\n"
        "<title>pairslice benchmark</title>\n<style>{}</style>\n<h1>pairslice "
        "benchmark</h1>\n<p>{}</p>\n{}{}{}{}{}</html>\n",
        kStyle, escaped(machine_line(results_)),
        section("Throughput by back end",
                "Full batches of records in memory, with both points decompressed and checked. " + winners(),
                by_backend()),
        section("Throughput by batch size",
                "A bitsliced slice takes as long for one record as for all its lanes.", by_batch()),
        section("Beside the papers",
                "Grey rows are published, and come from older machines. They time the pairing alone, where "
                "ours also decompress and check both points. " +
                    std::string(papers::kCredits),
                beside_papers()),
        section("Latency",
                "One record, with its Miller loop split among threads. Hollow marks are <b>modelled</b>, not "
                "measured.",
                latency()),
        section("All figures",
                "Times are the best run's, and cycles are those times at the measured clock. The spread is "
                "how much longer the median of all runs took.",
                figures));
  }

 private:
  [[nodiscard]] std::string on_threads() const {
    return threads_ == 1 ? "one thread" : fmt::format("{} threads", threads_);
  }

  [[nodiscard]] std::string winners() const {
    std::string text;
    for (const std::string& curve : curves_) {
      const Row& best = *std::ranges::min_element(pairs_, {}, [&](const Row& row) {
        return std::pair{row.curve != curve, row.each()};
      });
      text += fmt::format("On {} the fastest is <b>{}</b> ({}). ", escaped(curve), escaped(best.name()),
                          model_of(best));
    }
    return text;
  }

  [[nodiscard]] std::string by_backend() const {
    std::vector<Bar> bars;
    for (const std::string& curve : curves_) {
      bars.push_back({curve});
      for (const Row& row : pairs_) {
        if (row.curve == curve)
          bars.push_back({fmt::format("{} ({})", row.name(), model_of(row)), 1 / row.each(),
                          look_of(row.backend).color});
      }
    }
    return bar_chart("Pairings a second, on " + on_threads(), bars, false);
  }

  // A line for each back end that has rows which `place` turns into points.
  template <class Place>
  static std::vector<Line> lines_of(const std::vector<Row>& rows, const Place& place) {
    std::vector<Line> lines;
    for (const Row& row : rows) {
      const std::pair<double, double> point = place(row);
      if (point.second == 0) continue;
      const std::string label = row.name() + (row.modelled ? ", modelled" : "");
      auto line = std::ranges::find(lines, label, &Line::label);
      if (line == lines.end())
        line = lines.insert(line, {label, look_of(row.backend).color, row.modelled, {}});
      line->points.push_back(point);
    }
    return lines;
  }

  [[nodiscard]] std::string by_batch() const {
    std::string charts;
    for (const std::string& curve : curves_) {
      const auto place = [&](const Row& row) {
        return std::pair{static_cast<double>(row.records),
                         row.curve == curve && row.threads == threads_ ? 1 / row.each() : 0};
      };
      charts += line_chart(fmt::format("{}: pairings a second, on {}", curve, on_threads()),
                           "records in the batch", 4, lines_of(results_.batches, place));
    }
    return charts;
  }

  [[nodiscard]] std::string beside_papers() const {
    std::vector<Bar> pairings;
    std::vector<Bar> products;
    for (const std::string& curve : curves_) {
      if (host::is_prime_curve(curve)) continue;
      pairings.push_back({curve});
      products.push_back({curve});
      for (const papers::Implementation& paper : papers::kImplementations) {
        if (paper.curve != curve) continue;
        pairings.push_back({std::string(paper.name), paper.pairing, kGrey});
        products.push_back({std::string(paper.name), paper.cycles[1], kGrey});
      }
      const auto add = [&](std::vector<Bar>& bars, const Row& row, double unit) {
        const double cycles = results_.cycles(row) * static_cast<double>(row.threads);
        if (row.curve == curve && cycles != 0)
          bars.push_back({"pairslice " + row.name(), cycles / unit, look_of(row.backend).color});
      };
      for (const Row& row : pairs_) add(pairings, row, 1e6);
      for (const Row& row : results_.field) {
        if (row.operation == "multiply") add(products, row, 1);
      }
    }
    if (pairings.empty()) return {};
    return bar_chart("Millions of cycles for a pairing", pairings, true) +
           bar_chart("Cycles for a field multiplication", products, true) + html(field_beside_papers());
  }

  [[nodiscard]] Table field_beside_papers() const {
    Table table{"Cycles for each field operation",
                2,
                {"curve", "implementation", "sum", "product", "square or cube", "root"}};
    const auto cell = [](double cycles) { return cycles != 0 ? number(cycles) : "-"; };
    for (const std::string& curve : curves_) {
      for (const papers::Implementation& paper : papers::kImplementations) {
        if (paper.curve != curve) continue;
        table.rows.push_back({curve, std::string(paper.name)});
        for (const double cycles : paper.cycles) table.rows.back().push_back(cell(cycles));
      }
      for (const Row& target : pairs_) {
        if (target.curve != curve || host::is_prime_curve(curve) || !target.on_cpu()) continue;
        table.rows.push_back({curve, "pairslice " + target.name()});
        for (const std::string_view operation : papers::kOperations) {
          const auto row = std::ranges::find_if(results_.field, [&](const Row& r) {
            return r.same_target(target) && r.operation == operation;
          });
          table.rows.back().push_back(cell(row != results_.field.end() ? results_.cycles(*row) : 0));
        }
      }
    }
    return table;
  }

  [[nodiscard]] std::string latency() const {
    std::string charts;
    for (const std::string& curve : curves_) {
      std::vector<Line> lines = lines_of(results_.latency, [&](const Row& row) {
        return std::pair{static_cast<double>(row.threads),
                         row.curve == curve ? results_.cycles(row) / 1e6 : 0};
      });
      if (lines.empty()) continue;
      for (std::size_t i = 0; i < papers::kLatencies.size() && curve == papers::kLatencyCurve; ++i) {
        Line& line =
            lines.emplace_back(Line{std::string(papers::kLatencies[i].name), i == 0 ? "#c6ccd2" : "#6e7781"});
        for (double threads = 0.5; const double cycles : papers::kLatencies[i].pairing)
          line.points.emplace_back(threads *= 2, cycles);
      }
      charts += line_chart(curve + ": millions of cycles for one pairing", "threads", 2, lines);
    }
    return charts + beside_cryptoprocessor();
  }

  // The back end with the least latency, and every back end's time for a pairing in a full batch.
  [[nodiscard]] std::string beside_cryptoprocessor() const {
    if (!curves_.contains(std::string(papers::kLatencyCurve))) return {};
    const Row* best = nullptr;
    for (const Row& row : results_.latency) {
      if (row.curve == papers::kLatencyCurve && !row.modelled &&
          (best == nullptr || row.seconds < best->seconds))
        best = &row;
    }
    std::vector<Bar> bars{{"Alone"}, {"Cryptoprocessor (FPGA)", papers::kCryptoprocessorMicroseconds, kGrey}};
    for (const Row& row : results_.latency) {
      if (best == nullptr || !row.same_target(*best) || (row.modelled && row.threads <= best->threads))
        continue;
      bars.push_back({fmt::format("{}, {} thread{}{}", row.name(), row.threads, row.threads == 1 ? "" : "s",
                                  row.modelled ? ", modelled" : ""),
                      row.seconds * 1e6, look_of(row.backend).color, row.modelled});
    }
    bars.push_back({"In a full batch, on " + on_threads()});
    for (const Row& row : pairs_) {
      if (row.curve == papers::kLatencyCurve)
        bars.push_back({row.name(), row.each() * 1e6, look_of(row.backend).color});
    }
    return bar_chart(fmt::format("{}: microseconds for a pairing", papers::kLatencyCurve), bars, true);
  }

  const Results& results_;
  std::vector<Row> pairs_;
  std::set<std::string> curves_;
  std::size_t threads_ = 1;
};

}  // namespace

std::string as_page(const Results& results) { return Page(results).text(); }

bool is_page(std::string_view head) {
  return head.starts_with("<!doctype html>") &&
         head.find("<title>pairslice benchmark</title>") != std::string_view::npos;
}

}  // namespace pairslice::cli::bench
