#include "host/cpu_backend.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#include "pairslice/errors.hpp"

namespace pairslice::host {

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

void CpuBackend::Free::operator()(void* memory) const { std::free(memory); }

// A bitsliced working set is about the size of L2. Huge pages spread it evenly over the cache's sets.
// A small one gets whole pages, so that one core's prefetcher does not take lines that another is writing.
CpuBackend::Scratch CpuBackend::take_scratch(std::size_t bytes) {
  {
    const std::lock_guard lock(mutex_);
    if (!idle_.empty()) {
      Scratch scratch = std::move(idle_.back());
      idle_.pop_back();
      if (scratch.bytes >= bytes) return scratch;
    }
  }
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  constexpr std::size_t kPage = 4096;
  static_assert(kPage % core::kScratchAlignment == 0);
  const bool huge = bytes > kHugePage / 32;
  const std::size_t alignment = huge ? kHugePage : kPage;
  const std::size_t rounded = (bytes / alignment + 1) * alignment;
  Scratch scratch{std::unique_ptr<void, Free>(std::aligned_alloc(alignment, rounded)), rounded};
  if (!scratch.memory) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (huge) madvise(scratch.memory.get(), rounded, MADV_HUGEPAGE);
#endif
  return scratch;
}

void CpuBackend::run(const core::Program& program, const core::Slice& slice) {
  const core::Kernel& kernel = *entry(program.field).kernel;
  const core::Code code = (fuses(program.field) ? program.fused_form() : program).code();
  Scratch scratch = take_scratch(kernel.scratch_bytes(code));
  for (core::Slice part = slice; part.first < slice.first + slice.count; part.first += part.count) {
    part.count = std::min(kernel.lanes, slice.first + slice.count - part.first);
    kernel.run(code, part, scratch.memory.get());
  }
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(scratch));
}

}  // namespace pairslice::host
