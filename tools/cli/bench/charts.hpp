// Charts as SVG, which stands alone or inside a page. All values must be positive.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pairslice::cli::bench {

std::string escaped(std::string_view text);

enum class Better : std::uint8_t { kMore, kLess };

struct Title {
  std::string text;
  Better better;
};

struct Bar {
  std::string label;
  double value = 0;  // 0 makes the label a heading
  std::string color;
  bool hollow = false;
  std::string note = {};  // stands after the value
};

// On a logarithmic scale lengths mean nothing, so values are dots.
std::string bar_chart(const Title& title, const std::vector<Bar>& bars, bool logarithmic);

struct Line {
  std::string label;
  std::string color;
  bool dashed = false;
  std::vector<std::pair<double, double>> points;
  bool once = false;  // Some of its points come from a single run.
};

// Both scales are logarithmic, and the first is marked at powers of `base`. Dashed lines are modelled, and
// lie below the others.
std::string line_chart(const Title& title, const std::string& across, double base,
                       const std::vector<Line>& lines);

}  // namespace pairslice::cli::bench
