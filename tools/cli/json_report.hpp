// The reports that --json prints.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string>

#include "tools/cli/commands.hpp"

namespace pairslice::cli {

using Json = nlohmann::ordered_json;

// A report with no member yet but the version of its format.
inline Json new_report() { return {{"schema", kReportSchema}}; }

// To this many significant digits, since a measurement has no more.
inline double rounded(double value, int digits) { return std::stod(fmt::format("{:.{}g}", value, digits)); }

// All but printable ASCII is escaped, so that no terminal obeys a name.
inline std::string as_line(const Json& report) { return report.dump(-1, ' ', true) + "\n"; }

}  // namespace pairslice::cli
