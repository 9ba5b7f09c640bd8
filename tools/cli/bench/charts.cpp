#include "tools/cli/bench/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "tools/cli/bench/tables.hpp"

namespace pairslice::cli::bench {
namespace {

constexpr double kWidth = 760;
constexpr double kTop = 58;

// Maps values to pixels, between whole powers of `base`.
class LogScale {
 public:
  LogScale(const std::vector<double>& values, double base, double from, double to)
      : base_(base), from_(from), to_(to) {
    const auto [least, most] = std::ranges::minmax(values);
    low_ = static_cast<int>(std::floor(power(least) + 1e-9));
    high_ = std::max(static_cast<int>(std::ceil(power(most) - 1e-9)), low_ + 1);
  }

  double operator()(double value) const {
    return from_ + (to_ - from_) * (power(value) - low_) / (high_ - low_);
  }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (int i = low_; i <= high_; ++i) values.push_back(std::pow(base_, i));
    return values;
  }

 private:
  [[nodiscard]] double power(double value) const { return std::log(value) / std::log(base_); }

  double base_, from_, to_;
  int low_, high_;
};

std::string text(double x, double y, std::string_view content, const char* anchor = "start",
                 const char* more = "") {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'{}>{}</text>\n", x, y, anchor, more,
                     escaped(content));
}

std::string rule(double x1, double y1, double x2, double y2) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='#e2e5e9'/>\n", x1, y1, x2, y2);
}

std::string dot(double x, double y, const std::string& color, bool hollow) {
  return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' stroke='{}' stroke-width='{}' fill='{}'/>\n", x,
                     y, hollow ? 7 : 4, color, hollow ? 1.5 : 2, hollow ? "none" : color);
}

std::string stroke(const Line& line, const std::string& points) {
  return fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='2'{}/>\n", points,
                     line.color, line.dashed ? " stroke-dasharray='5 4'" : "");
}

std::string tick_label(double value) { return value < 100 ? fmt::format("{:g}", value) : number(value); }

std::string frame(const Title& title, const char* more, const char* less, double height,
                  const std::string& body) {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {1}' width='{0}' role='img' "
      "font-family='sans-serif' "
      "font-size='13' fill='#1f2328'>\n<title>{2}</title>\n<rect width='{0}' height='{1}' "
      "fill='#fff'/>\n{3}{4}</svg>\n",
      kWidth, height, escaped(title.text),
      text(12, 24, title.text, "start", " font-size='15' font-weight='bold'") +
          text(12, 43, std::string(title.better == Better::kMore ? more : less) + " is better", "start",
               " fill='#57606a'"),
      body);
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text)
    safe += std::string_view("<>&'\"").find(c) != std::string_view::npos ? fmt::format("&#{};", int{c})
                                                                         : std::string(1, c);
  return safe;
}

std::string bar_chart(const Title& title, const std::vector<Bar>& bars, bool logarithmic) {
  constexpr double kLeft = 250;
  constexpr double kRight = kWidth - 180;
  constexpr double kPitch = 22;
  std::vector<double> values;
  for (const Bar& bar : bars) {
    if (bar.value > 0) values.push_back(bar.value);
  }
  if (values.empty()) return {};
  const LogScale scale(values, 10, kLeft, kRight);
  const double bottom = kTop + kPitch * static_cast<double>(bars.size());

  std::string body;
  for (const double tick : logarithmic ? scale.ticks() : std::vector<double>())
    body += rule(scale(tick), kTop, scale(tick), bottom) +
            text(scale(tick), bottom + 16, tick_label(tick), "middle");
  for (double y = kTop - kPitch / 2; const Bar& bar : bars) {
    y += kPitch;
    if (bar.value == 0) {
      body += text(12, y + 5, bar.label, "start", " font-weight='bold'");
      continue;
    }
    const double x =
        logarithmic ? scale(bar.value) : kLeft + (kRight - kLeft) * bar.value / std::ranges::max(values);
    body += text(kLeft - 12, y + 4, bar.label, "end");
    body += logarithmic ? rule(kLeft, y, x, y) + dot(x, y, bar.color, bar.hollow)
                        : fmt::format("<rect x='{}' y='{}' width='{:.1f}' height='16' fill='{}'/>\n", kLeft,
                                      y - 8, x - kLeft, bar.color);
    body += text(x + 9, y + 4, number(bar.value) + (bar.note.empty() ? "" : " (" + bar.note + ")"));
  }
  return frame(title, logarithmic ? "Further right" : "Longer", logarithmic ? "Further left" : "Shorter",
               bottom + (logarithmic ? 28 : 10), body);
}

std::string line_chart(const Title& title, const std::string& across, double base,
                       const std::vector<Line>& lines) {
  constexpr double kLeft = 70;
  constexpr double kRight = kWidth - 240;
  const double bottom = kTop + std::max(260.0, 20.0 * static_cast<double>(lines.size()));
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Line& line : lines) {
    for (const auto& [x, y] : line.points) {
      xs.push_back(x);
      ys.push_back(y);
    }
  }
  if (xs.empty()) return {};
  const LogScale place_x(xs, base, kLeft, kRight);
  const LogScale place_y(ys, 10, bottom, kTop);

  std::string body = text((kLeft + kRight) / 2, bottom + 38, across, "middle");
  for (const double x : place_x.ticks())
    body +=
        rule(place_x(x), kTop, place_x(x), bottom) + text(place_x(x), bottom + 19, tick_label(x), "middle");
  for (const double y : place_y.ticks())
    body +=
        rule(kLeft, place_y(y), kRight, place_y(y)) + text(kLeft - 9, place_y(y) + 4, tick_label(y), "end");
  std::string measured;
  for (double key = kTop + 6; const Line& line : lines) {
    std::string path;
    std::string dots;
    for (const auto& [x, y] : line.points) {
      path += fmt::format("{:.1f},{:.1f} ", place_x(x), place_y(y));
      dots += dot(place_x(x), place_y(y), line.color, line.dashed);
    }
    (line.dashed ? body : measured) += stroke(line, path) + dots;
    body += stroke(line, fmt::format("{},{} {},{}", kRight + 18, key, kRight + 42, key)) +
            text(kRight + 48, key + 4, line.label + (line.once ? " (one run)" : ""));
    key += 20;
  }
  return frame(title, "Higher", "Lower", bottom + 50, body + measured);
}

}  // namespace pairslice::cli::bench
