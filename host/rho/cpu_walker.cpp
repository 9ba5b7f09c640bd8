#include "host/rho/cpu_walker.hpp"

#include <algorithm>
#include <cmath>

namespace pairslice::host::rho {
namespace {

class ScalarWalker final : public Walker {
 public:
  ScalarWalker(const Curve& curve, int limit) : curve_(curve), limit_(limit) {}

  [[nodiscard]] std::size_t lanes() const override { return points_.size(); }
  void put(std::size_t lane, const Point& point) override { points_.at(lane) = point; }
  [[nodiscard]] Point get(std::size_t lane) const override { return points_.at(lane); }

  void run(std::uint64_t steps, std::size_t count) override {
    for (Point& point : std::span(points_).first(count)) {
      for (std::uint64_t step = 0; step < steps && curve_.step(point, limit_) != 0;) ++step;
    }
  }

  [[nodiscard]] std::vector<std::size_t> stopped() const override {
    std::vector<std::size_t> found;
    for (std::size_t lane = 0; lane < points_.size(); ++lane) {
      if (stops_at(curve_.field().weight(points_[lane].x), limit_, curve_.field().degree()))
        found.push_back(lane);
    }
    return found;
  }

 private:
  const Curve& curve_;
  int limit_;
  std::array<Point, 16> points_;
};

std::size_t slices_for(const kernels::rho::Kernel& kernel, double lanes) {
  return static_cast<std::size_t>(std::clamp(std::ceil(lanes / static_cast<double>(kernel.layout.lanes)), 1.0,
                                             static_cast<double>(kernel.slices)));
}

}  // namespace

CpuWalker::CpuWalker(const Curve& curve, const kernels::rho::Kernel& kernel, int limit, double lanes)
    : SlotWalker(curve, kernel.layout, kernel.basis, limit),
      kernel_(kernel),
      slices_(slices_for(kernel, lanes)),
      slots_(zeros(count_slots(slices_) * kernel.layout.slot_bytes)),
      work_(zeros(kernel.work_bytes)),
      first_slot_(reinterpret_cast<std::byte*>(slots_.data())) {
  if (kernel_field() == nullptr) return;
  std::vector<kernels::rho::Row> images(kernel.degree);
  for (int i = 0; i < kernel.degree; ++i)
    std::ranges::copy(kernel_field()->to_normal(Element::monomial(i)).words, images[i].words);
  kernel.prepare(work_.data(), images.data());
}

std::byte* CpuWalker::points(std::size_t group) const {
  return first_slot_ + count_point_slots(group) * kernel_.layout.slot_bytes;
}

void CpuWalker::run(std::uint64_t steps, std::size_t count) {
  const std::size_t slices = slices_for(kernel_, static_cast<double>(count));
  if (slices != program_slices_) program_ = step_program(setting(slices_), slices);
  program_slices_ = slices;
  repeat(program_, steps);
}

void CpuWalker::repeat(const Program& program, std::uint64_t times) {
  for (; times != 0; --times)
    kernel_.run(program.data(), program.data() + program.size(), first_slot_, work_.data());
}

std::unique_ptr<Walker> open_scalar_walker(const Curve& curve, int limit) {
  return std::make_unique<ScalarWalker>(curve, limit);
}

}  // namespace pairslice::host::rho
