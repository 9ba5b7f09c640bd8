#include "host/backend/cpu_backend.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

#include "core/field/prime/horizontal.hpp"
#include "host/util/per_thread.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

// Making the horizontal forms for a signature takes as long as they save on a few. So a run of one record
// does without them: they are made once the back end's slices have taken this many products.
constexpr std::size_t kProductsToRepayTransform = 200'000;

// The slots that a kernel works in.
class Scratch {
 public:
  // A bitsliced working set is about the size of L2. Huge pages spread it evenly over the cache's sets.
  // A small one gets whole pages, so that one core's prefetcher does not take lines that another is writing.
  void* at_least(std::size_t bytes) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    constexpr std::size_t kPage = 4096;
    static_assert(kPage % core::kScratchAlignment == 0);
    if (memory_ && bytes <= bytes_) return memory_.get();
    const bool huge = bytes > kHugePage / 32;
    const std::size_t alignment = huge ? kHugePage : kPage;
    bytes_ = (bytes / alignment + 1) * alignment;
    memory_.reset();
    memory_.reset(std::aligned_alloc(alignment, bytes_));
    if (!memory_) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (huge) madvise(memory_.get(), bytes_, MADV_HUGEPAGE);
#endif
    return memory_.get();
  }

 private:
  std::unique_ptr<void, void (*)(void*)> memory_{nullptr, std::free};
  std::size_t bytes_ = 0;
};

}  // namespace

CpuBackend::CpuBackend(Description description, std::vector<Entry> entries, Form form)
    : description_(std::move(description)), entries_(std::move(entries)), form_(form) {}

std::size_t CpuBackend::lanes(core::FieldId field) const {
  const bool known = std::ranges::any_of(entries_, [=](const Entry& e) { return e.kernel->field == field; });
  return known ? entry(field).kernel->lanes : 0;
}

const CpuBackend::Entry& CpuBackend::entry(core::FieldId field) const {
  for (const Entry& candidate : entries_) {
    if (candidate.kernel->field == field) return candidate;
  }
  throw BackendError("back end " + description_.name + " lacks this field");
}

// With more than half of the lanes in use the vertical form wins, and the other need not be made.
double CpuBackend::part_of_slice(const core::Program& program, std::size_t bound, std::size_t count) const {
  const core::Kernel& kernel = *entry(program.field).kernel;
  if (form_ != Form::kFaster || kernel.horizontal.run == nullptr || 2 * count > kernel.lanes ||
      products_ < kProductsToRepayTransform)
    return 1;
  const core::OperationCounts counts = core::count_operations(program, bound);
  const core::HorizontalListing& form = core::prime::horizontal_form(program, kernel);
  const double each = form.fixed_cost + form.iteration_cost * static_cast<double>(bound);
  return std::min(1.0, each * static_cast<double>(count) / (1 + Rate{2, 0.15, 1}.of(counts)));
}

void CpuBackend::run(const core::Program& program, const core::Slice& slice) {
  const core::Kernel& kernel = *entry(program.field).kernel;
  const core::Code code = (fuses(program.field) ? program.fused_form() : program).code();
  const bool always_horizontal = form_ == Form::kHorizontal && kernel.horizontal.run != nullptr;
  PerThread<Scratch> scratch;
  for (core::Slice part = slice; part.first < slice.first + slice.count; part.first += part.count) {
    part.count = std::min(kernel.lanes, slice.first + slice.count - part.first);
    if (always_horizontal ||
        (part.count < kernel.lanes && part_of_slice(program, part.bound, part.count) < 1)) {
      const core::HorizontalListing& form = core::prime::horizontal_form(program, kernel);
      kernel.horizontal.run({form.steps.data(), form.steps.size(), form.additions.data(), form.lanes.data(),
                             form.slots, code.constants},
                            part, scratch->at_least(form.slots * kernel.horizontal.slot_bytes));
    } else {
      if (products_ < kProductsToRepayTransform)
        products_ += core::count_operations(program, part.bound).multiplications;
      kernel.run(code, part, scratch->at_least(kernel.scratch_bytes(code)));
    }
  }
}

}  // namespace pairslice::host
