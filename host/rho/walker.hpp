// Many walks in lockstep, on one thread or one device.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "host/backend/backend.hpp"
#include "host/rho/challenge.hpp"
#include "kernels/rho/kernel.hpp"

namespace pairslice::host::rho {

using Seconds = std::chrono::duration<double>;

inline constexpr std::size_t kLanesApart = 1 << 14;

// A lane stops at a weight up to the limit, and keeps its point. So does one whose denominator would be zero,
// which therefore spoils no other. Failures throw BackendError.
class Walker {
 public:
  virtual ~Walker() = default;

  [[nodiscard]] virtual std::size_t lanes() const = 0;
  // Points are finite, on the curve, and in the challenge's basis. Threads may put and get at once, each
  // in its own runs of kLanesApart lanes.
  virtual void put(std::size_t lane, const Point& point) = 0;
  [[nodiscard]] virtual Point get(std::size_t lane) const = 0;
  // Moves the first `count` lanes, and perhaps others.
  virtual void run(std::uint64_t steps, std::size_t count) = 0;
  [[nodiscard]] virtual std::vector<std::size_t> stopped() const = 0;
  // A run of this length makes up for what it costs to start one.
  [[nodiscard]] virtual Seconds round_time() const { return Seconds(0.03); }
};

// One way to walk a challenge on one back end and device.
struct Method {
  Backend::Description about;
  std::string form;                              // for people: the basis, and whether it is bitsliced
  const kernels::rho::Kernel* kernel = nullptr;  // if it is a CPU's
  // With about `lanes` lanes, or as many as suit it if that is fewer.
  std::function<std::unique_ptr<Walker>(int limit, double lanes)> open;
};

// Finds the number of steps that fill a walker's round.
class Rounds {
 public:
  explicit Rounds(Walker& walker) : walker_(walker) {}

  // Returns how many steps it ran, from 1 to `most`.
  std::uint64_t run(std::uint64_t most, std::size_t count);

 private:
  Walker& walker_;
  double steps_ = 1;
};

// Calls work(first, end) for runs that cover the walker's lanes, on all cores. A GPU has millions of lanes,
// and each costs the host some microseconds.
void share_lanes(const Walker& walker, const std::function<void(std::size_t, std::size_t)>& work);

// Walker::get, but a point that has left the curve is a failure.
Point checked_point(const Walker& walker, std::size_t lane, const Curve& curve);

}  // namespace pairslice::host::rho
