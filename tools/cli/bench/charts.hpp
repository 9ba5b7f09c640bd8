// Charts as SVG, which stands alone or inside a page. All values must be positive.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pairslice::cli::bench {

std::string escaped(std::string_view text);

struct Bar {
  std::string label;
  double value = 0;  // 0 makes the label a heading
  std::string color;
  bool hollow = false;
};

// On a logarithmic scale lengths mean nothing, so values are dots.
std::string bar_chart(const std::string& title, const std::vector<Bar>& bars, bool logarithmic);

struct Line {
  std::string label;
  std::string color;
  bool dashed = false;
  std::vector<std::pair<double, double>> points;
};

// Both scales are logarithmic, and the first is marked at powers of `base`.
std::string line_chart(const std::string& title, const std::string& across, double base,
                       const std::vector<Line>& lines);

}  // namespace pairslice::cli::bench
