#include "host/algebra/bundles.hpp"

namespace pairslice::host {

Bundles::Bundles(const std::vector<const core::Program*>& programs, std::size_t ports,
                 const std::vector<std::size_t>& runs) {
  std::vector<std::size_t> lengths;
  for (const core::Program* program : programs) {
    launches.push_back({program, {}});
    lengths.push_back(program->input_words.size() / ports);
  }
  launches.push_back({nullptr, {}});
  lengths.push_back(1);

  std::vector<RowIndices> places(launches.size());  // in `order`
  RowIndex items = 0;
  sizes.reserve(runs.size());
  for (std::size_t next = 0; const std::size_t run : runs) {
    const std::size_t end = next + run;
    const RowIndex before = items;
    for (std::size_t i = 0; i < launches.size(); ++i) {
      for (; end - next >= lengths[i]; next += lengths[i]) {
        launches[i].firsts.push_back(static_cast<RowIndex>(next));
        places[i].push_back(items++);
      }
    }
    sizes.push_back(items - before);
  }
  order.resize(items);
  for (RowIndex item = 0; const RowIndices& own : places) {
    for (const RowIndex place : own) order[place] = item++;
  }
  std::erase_if(launches, [](const Launch& launch) { return launch.firsts.empty(); });
}

std::vector<const core::Program*> programs_that_fill(const std::vector<core::Program>& programs,
                                                     std::size_t ports, std::size_t terms,
                                                     std::size_t lanes) {
  std::vector<const core::Program*> chosen;
  for (const core::Program& program : programs) {
    if (terms * ports >= program.input_words.size() * lanes) chosen.push_back(&program);
  }
  return chosen;
}

}  // namespace pairslice::host
