// pairslice(1), in roff.
#include <fmt/format.h>

#include "pairslice/diagnostics.hpp"
#include "tools/cli/outline.hpp"

namespace pairslice::cli {
namespace {

constexpr std::string_view kIntroduction = R"(.nh
.ad l
.SH NAME
pairslice \- compute and verify cryptographic pairings in bulk
.SH SYNOPSIS
.B pairslice
.I COMMAND
.RI [ OPTION ]...\&
.RI [ FILE ]...
.SH DESCRIPTION
Reads records of hex values as JSON Lines, JSON or CSV, plain or compressed with gzip or zstd,
and prints one result for each, in input order.
A result's status is ok, valid, invalid or malformed.
A bad record never stops the run.
)";

constexpr std::string_view kClosing = R"(.SH EXIT STATUS
The highest that applies wins.
.TP
.B 0
Every record was ok or valid.
.TP
.B 1
Some record was invalid or malformed, or rho solve ran out of time.
.TP
.B 2
Bad usage, input that is unreadable or holds no record, or output that could not be written.
.TP
.B 3
A back end is unavailable or failed.
.TP
.B 130
Interrupted.
.SH ENVIRONMENT
.TP
.B PAIRSLICE_CACHE_DIR
Holds measured rates and compiled kernels.
Default: pairslice in $XDG_CACHE_HOME or ~/.cache.
.SH EXAMPLES
.nf
pairslice sample verify \-\-scheme ethereum \-\-count 1000 > in.jsonl
pairslice verify \-\-scheme ethereum \-\-output out.jsonl \-\-resume in.jsonl
.fi
.SH SEE ALSO
The full manual is installed in share/doc/pairslice.
)";

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c == '-' || c == '\\') escaped += '\\';
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

void add_commands(std::string& page, const Outline& outline, const std::string& group) {
  for (const CommandOutline& command : outline) {
    page += fmt::format(".SS {}{}\n{}.\n", group, command.name, roff(command.help));
    if (!command.footer.empty()) page += roff(command.footer) + "\n";
    for (const OptionOutline& option : command.options) {
      const bool valued = !option.value.empty() && !(option.positional() && option.choices.empty());
      page += fmt::format(".TP\n\\fB{}\\fR{}\n{}.\n", roff(option.name),
                          valued ? " \\fI" + roff(option.value) + "\\fR" : "", roff(option.help));
    }
    add_commands(page, command.commands, command.name + " ");
  }
}

}  // namespace

std::string man_page(const Outline& outline) {
  std::string page =
      fmt::format(".TH PAIRSLICE 1 \"\" \"pairslice {}\" \"User Commands\"\n{}", version(), kIntroduction);
  for (const CurveInfo& curve : list_curves()) {
    if (!curve.warning.empty()) page += fmt::format(".PP\nWarning: {}.\n", roff(curve.warning));
  }
  page += ".SH COMMANDS\n";
  add_commands(page, outline, "");
  return page.append(kClosing);
}

}  // namespace pairslice::cli
