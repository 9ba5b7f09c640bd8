#include "host/runner.hpp"

#include <stdexcept>
#include <utility>

#include "pairslice/errors.hpp"

namespace pairslice::host {

Table Runner::run(const core::Program& program, std::initializer_list<View> inputs, std::size_t bound) {
  const std::size_t count = inputs.begin()->size;
  std::vector<core::InputPort> ports;
  std::vector<std::size_t> widths;
  for (const View& input : inputs) {
    if (input.size != count) throw std::logic_error("a launch's inputs differ in length");
    ports.push_back(input.port);
    widths.push_back(input.width);
  }
  if (widths != program.input_words) throw std::logic_error("a launch's inputs do not fit its program");

  Table output(program.output_words.at(0), count);
  const core::OutputPort out = output.output();
  const std::vector<Share> shares = planner_.plan(program, count, bound);
  pool_.share(shares.size(), [&](std::size_t index) {
    if (stop_) throw Interrupted();
    const Share& share = shares[index];
    share.backend->run(program, {ports.data(), &out, share.first, share.count, bound});
  });
  return output;
}

Table Runner::reduce(const core::Program& program, Table rows, std::vector<std::size_t> sizes) {
  while (rows.size() > sizes.size()) {
    RowIndices left;
    RowIndices right;
    for (RowIndex first = 0; const std::size_t size : sizes) {
      for (RowIndex i = 0; i + 1 < size; i += 2) {
        left.push_back(first + i);
        right.push_back(first + i + 1);
      }
      first += static_cast<RowIndex>(size);
    }
    const Table combined = run(program, {rows.gather(left), rows.gather(right)});

    Table next(rows.width());
    for (std::size_t end = 0, taken = 0; std::size_t & size : sizes) {
      end += size;
      for (std::size_t i = 0; i < size / 2; ++i) next.append(combined[taken++]);
      if (size % 2 != 0) next.append(rows[end - 1]);
      size = (size + 1) / 2;
    }
    rows = std::move(next);
  }
  return rows;
}

}  // namespace pairslice::host
