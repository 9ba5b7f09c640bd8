#include "host/backend/cpu_backend.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

#include "host/util/per_thread.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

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

CpuBackend::CpuBackend(Description description, std::vector<Entry> entries)
    : description_(std::move(description)), entries_(std::move(entries)) {}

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

void CpuBackend::run(const core::Program& program, const core::Slice& slice) {
  const core::Kernel& kernel = *entry(program.field).kernel;
  const core::Code code = (fuses(program.field) ? program.fused_form() : program).code();
  PerThread<Scratch> scratch;
  void* const memory = scratch->at_least(kernel.scratch_bytes(code));
  for (core::Slice part = slice; part.first < slice.first + slice.count; part.first += part.count) {
    part.count = std::min(kernel.lanes, slice.first + slice.count - part.first);
    kernel.run(code, part, memory);
  }
}

}  // namespace pairslice::host
