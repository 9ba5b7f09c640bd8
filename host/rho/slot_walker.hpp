// A walker whose points lie in the slots of kernels/rho, where the host can reach them.
#pragma once

#include "host/rho/program.hpp"
#include "host/rho/walker.hpp"

namespace pairslice::host::rho {

class SlotWalker : public Walker {
 public:
  void put(std::size_t lane, const Point& point) final;
  [[nodiscard]] Point get(std::size_t lane) const final;
  [[nodiscard]] std::vector<std::size_t> stopped() const final;

 protected:
  SlotWalker(const Curve& curve, const kernels::rho::Layout& layout, Basis basis, int limit);

  // Lanes come in groups of one slot's. This is a group's x, which its y follows.
  [[nodiscard]] virtual std::byte* points(std::size_t group) const = 0;
  [[nodiscard]] Setting setting(std::size_t slices) const;
  // The field whose polynomial basis the kernel has, if it has one.
  [[nodiscard]] const Field* kernel_field() const { return kernel_field_; }

 private:
  void write(std::byte* slot, std::size_t lane, const Element& normal) const;
  [[nodiscard]] Element read(const std::byte* slot, std::size_t lane) const;

  const Curve& curve_;
  kernels::rho::Layout layout_;
  int limit_;
  const Field* kernel_field_;
};

}  // namespace pairslice::host::rho
