// Whether a benchmark has its cores to itself.
#pragma once

namespace pairslice::cli::bench {

// Keeps this many threads busy for a moment, and returns the share of that time for which they ran.
double probe_cores(unsigned threads);

}  // namespace pairslice::cli::bench
