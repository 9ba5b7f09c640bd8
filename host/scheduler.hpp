// Streams a job: reads, stages, computes and writes at once, in bounded memory and in input order.
#pragma once

#include "host/jobs/task.hpp"
#include "host/waker.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host {

// An exception from the source is rethrown after the results of the records before it have been written.
// With a `team`, records go to it one by one, and wait for no others.
void schedule(const Task& task, Planner& planner, Waker& waker, unsigned threads, Team* team,
              RecordSource& source, ResultSink& sink);

}  // namespace pairslice::host
