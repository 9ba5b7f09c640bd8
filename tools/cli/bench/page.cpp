// The page of one machine's report.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "host/jobs/table.hpp"
#include "tools/cli/bench/markup.hpp"
#include "tools/cli/bench/papers.hpp"
#include "tools/cli/bench/signatures.hpp"

namespace pairslice::cli::bench {
namespace {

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
    return document(
        paragraph(machine_line(results_)) + paragraph(caveat(results_), true) +
        section("Signatures",
                "Batches in memory, from compressed bytes to verdicts, with every point checked. " +
                    escaped(published_ratios(results_)),
                signature_chart(results_)) +
        section("Pairings by back end",
                "Full batches of records in memory, with both points decoded and checked. " + winners(),
                by_backend()) +
        section("Pairings by batch size", "A slice takes as long for one record as for all its lanes.",
                by_batch()) +
        section("Beside the papers",
                "Grey rows are published, and come from older machines. They time the pairing alone, where "
                "ours also decompress and check both points. " +
                    std::string(papers::kCredits),
                beside_papers()) +
        section("Latency",
                "One record, with its Miller loop split among threads. Hollow marks are <b>modelled</b>, not "
                "measured.",
                latency()) +
        section("All figures",
                "Times are the best run's, and cycles are those times at the measured clock. The spread is "
                "how much longer the median of all runs took.",
                figures));
  }

 private:
  [[nodiscard]] std::string winners() const {
    std::string text;
    for (const std::string& curve : curves_) {
      const Row& best = *std::ranges::min_element(pairs_, {}, [&](const Row& row) {
        return std::pair{row.curve != curve, row.each()};
      });
      text += fmt::format("On {} the fastest is <b>{}</b> ({}). ", escaped(curve_title(curve)),
                          escaped(best.name()), model_of(best));
    }
    return text;
  }

  [[nodiscard]] std::string by_backend() const {
    std::string charts;
    for (const bool secure : {true, false}) {
      std::vector<Bar> bars;
      for (const std::string& curve : curves_) {
        if (is_secure(curve) != secure) continue;
        bars.push_back({curve_title(curve)});
        for (const Row& row : pairs_) {
          if (row.curve == curve)
            bars.push_back(bar_of(row, fmt::format("{} ({})", row.name(), model_of(row)), 1 / row.each()));
        }
      }
      charts += bar_chart({fmt::format("Pairings a second{}, on {}",
                                       secure ? "" : " on curves for research only", on_threads(threads_)),
                           Better::kMore},
                          bars, false);
    }
    return charts;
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
      if (line == lines.end()) line = lines.insert(line, {label, color_of(row), row.modelled, {}});
      line->points.push_back(point);
      line->once = line->once || row.runs == 1;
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
      charts +=
          line_chart({fmt::format("{}: pairings a second, on {}", curve_title(curve), on_threads(threads_)),
                      Better::kMore},
                     "records in the batch", 4, lines_of(results_.batches, place));
    }
    return charts;
  }

  [[nodiscard]] std::string beside_papers() const {
    std::vector<Bar> pairings;
    std::vector<Bar> products;
    for (const std::string& curve : curves_) {
      if (host::is_prime_curve(curve)) continue;
      pairings.push_back({curve_title(curve)});
      products.push_back({curve_title(curve)});
      for (const papers::Implementation& paper : papers::kImplementations) {
        if (paper.curve != curve) continue;
        pairings.push_back({std::string(paper.name), paper.pairing, kGrey});
        products.push_back({std::string(paper.name), paper.cycles[1], kGrey});
      }
      const auto add = [&](std::vector<Bar>& bars, const Row& row, double unit) {
        const double cycles = results_.cycles(row) * static_cast<double>(row.threads);
        if (row.curve == curve && cycles != 0)
          bars.push_back(bar_of(row, "pairslice " + row.name(), cycles / unit));
      };
      for (const Row& row : pairs_) add(pairings, row, 1e6);
      for (const Row& row : results_.field) {
        if (row.operation == "multiply") add(products, row, 1);
      }
    }
    if (pairings.empty()) return {};
    return bar_chart({"Millions of cycles for a pairing", Better::kLess}, pairings, true) +
           bar_chart({"Cycles for a field multiplication", Better::kLess}, products, true) +
           html(field_beside_papers());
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
      charts += line_chart({curve_title(curve) + ": millions of cycles for one pairing", Better::kLess},
                           "threads", 2, lines);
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
      bars.push_back(bar_of(row,
                            fmt::format("{}, {} thread{}{}", row.name(), row.threads,
                                        row.threads == 1 ? "" : "s", row.modelled ? ", modelled" : ""),
                            row.seconds * 1e6));
    }
    bars.push_back({"In a full batch, on " + on_threads(threads_)});
    for (const Row& row : pairs_) {
      if (row.curve == papers::kLatencyCurve) bars.push_back(bar_of(row, row.name(), row.each() * 1e6));
    }
    return bar_chart(
        {curve_title(std::string(papers::kLatencyCurve)) + ": microseconds for a pairing", Better::kLess},
        bars, true);
  }

  const Results& results_;
  std::vector<Row> pairs_;
  std::set<std::string> curves_;
  std::size_t threads_ = 1;
};

}  // namespace

std::string as_page(const Results& results) { return Page(results).text(); }

}  // namespace pairslice::cli::bench
