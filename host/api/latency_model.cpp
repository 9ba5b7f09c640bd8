// Predicts what Job::latency gains, from the times of a pairing's programs on one thread.
#include <bit>

#include "host/runtime/miller_split.hpp"
#include "host/runtime/runner.hpp"
#include "host/util/timing.hpp"
#include "pairslice/diagnostics.hpp"

namespace pairslice {

std::vector<double> model_latency(const std::string& backend, const std::string& curve_name,
                                  const std::vector<unsigned>& threads) {
  constexpr int kRuns = 7;
  const core::Curve& curve = host::find_curve(curve_name);
  const core::Pairing& pairing = curve.pairing;
  const std::size_t steps = pairing.parts.steps;
  host::Planner planner(host::select_backends(backend, {host::kCpu}).backends, curve, "");
  host::ThreadPool pool(1);
  host::Runner runner(planner, pool);
  const auto time = [&](const core::Program& program, std::initializer_list<host::View> inputs,
                        std::size_t bound = 0) {
    return host::best_time(kRuns, [&] { runner.run(program, inputs, bound); }) / 1e9;
  };

  const host::View p = host::broadcast(curve.g1.generator, 1);
  const host::View q = host::broadcast(curve.g2.generator, 1);
  const host::Table value = runner.run(pairing.miller_loop, {p, q});
  const auto decoding = [&](const core::Group& group, std::size_t count) {
    host::Table parsed(group.decode.input_words.at(0), 1);
    group.codec().parse(group.codec().encode(group.generator), parsed[0]);
    return time(group.decode, {host::broadcast(parsed[0], count)});
  };
  const double loop = time(pairing.miller_loop, {p, q});
  const double finish = time(pairing.final_exponentiation, {value.all()});
  if (steps == 0)
    return std::vector(threads.size(), decoding(curve.g1, 1) + decoding(curve.g2, 1) + loop + finish);

  const double one_point = decoding(curve.g1, 1);
  const double both_points = decoding(curve.g1, 2);
  const double skip_share = time(pairing.parts.skip, {p, q}, steps) / loop;
  const double product = time(pairing.multiply, {value.all(), value.all()});

  std::vector<double> seconds;
  for (const unsigned count : threads) {
    const std::vector<std::size_t> bounds = host::split_steps(steps, count, skip_share);
    const double longest = loop * host::longest_part(bounds, skip_share) / static_cast<double>(steps);
    const auto levels = static_cast<double>(std::bit_width(bounds.size() - 2));
    seconds.push_back((count > 1 ? one_point : both_points) + longest + levels * product + finish);
  }
  return seconds;
}

}  // namespace pairslice
