// The ECC2K-130 walk without bitslicing. A thread has one lane in each slice, and its lanes share an
// inversion. A step is the one that host/rho/program.cpp lists, but with its temporaries in registers.
#include "kernels/cuda/shim.cuh"
// The shim must be included first.
#include "kernels/cuda/gf2m131_clmad.cuh"
#include "kernels/device/program.h"
#include "kernels/rho/program.h"
#include "kernels/rho/vertical_shape.h"

DEVICE Element from_words(const Quad& words, Word top) {
  return {join_words(words.x, words.y), join_words(words.z, words.w), top};
}

DEVICE Quad low_words(const Element& a) {
  const Pair low = split_words(a.low);
  const Pair middle = split_words(a.middle);
  return {low.x, low.y, middle.x, middle.y};
}

// A lane's row in a slot of points is two quads, and the masks are word 6 of it.
DEVICE Element read_row(const Quad* row, Word& masks) {
  const Quad rest = row[1];
  masks = rest.z;
  return from_words(row[0], rest.x);
}

DEVICE void write_row(Quad* row, const Element& a, Word masks) {
  row[0] = low_words(a);
  row[1] = {a.top, 0, masks, 0};
}

// What a slice keeps in scratch between the two passes of a step.
struct Kept {
  Quad run[kThreads];
  Quad rise[kThreads];
  Pair tops[kThreads];
};
static_assert(sizeof(Kept) == kKeptWords * sizeof(Word));

DEVICE Word masks_for(const Element& x, const Word* to_normal, Word limit) {
  const Quad low = low_words(x);
  const Word words[kWords] = {low.x, low.y, low.z, low.w, x.top};
  Word normal[kWords] = {};
  UNROLLED for (int digit = 0; digit < kDigits; ++digit) {
    const Word value = bits_from(words, kWords, digit * kDigitBits) % kDigitValues;
    UNROLLED for (int j = 0; j < kWords; ++j) normal[j] ^=
        to_normal[(digit * kWords + j) * kDigitValues + value];
  }
  Word weight = 0;
  UNROLLED for (int j = 0; j < kWords; ++j) weight += __popc(normal[j]);
  return weight / 2 % 8 | (weight > limit && weight != kDegree ? 1 << kMoving : 0);
}

DEVICE void jump(Element& x, Element& y, int count) {
  ROLLED for (; count != 0; --count) {
    x = square(x);
    y = square(y);
  }
}

// Keeps a slice's run, and its rise times the runs before it. Returns the product of the runs so far.
DEVICE Element forward(const Quad* point, Kept* kept, Word thread, const Element& product) {
  Word masks;
  Word unused;
  const Element x = read_row(point, masks);
  const Element y = read_row(point + 2 * kThreads, unused);
  const bool moves = (masks >> kMoving & 1) != 0;
  Element run = x;
  Element rise = y;
  // A warp takes as long as its longest jump. Stopped lanes take that, so an empty walker times a full one.
  jump(run, rise, kLeastJump + static_cast<int>(moves ? masks % 8 : 7));
  run = run ^ x;
  run.low |= moves ? 0 : 1;
  rise = multiply(rise ^ y, product);
  kept->run[thread] = low_words(run);
  kept->rise[thread] = low_words(rise);
  kept->tops[thread] = {run.top, rise.top};
  return multiply(product, run);
}

// Moves a slice's point, given the inverse of the runs up to its own. Returns that of the runs before it.
DEVICE Element backward(Quad* point, const Kept* kept, Word thread, const Element& inverse,
                        const Word* to_normal, const Schedule& schedule) {
  Word masks;
  Word unused;
  const Element x = read_row(point, masks);
  const Element y = read_row(point + 2 * kThreads, unused);
  const Pair tops = kept->tops[thread];
  const Element run = from_words(kept->run[thread], tops.x);
  const Element slope = multiply(inverse, from_words(kept->rise[thread], tops.y));
  if ((masks >> kMoving & 1) != 0) {
    const Element after = square(slope) ^ slope ^ run ^ Element { schedule.a, 0, 0 };
    write_row(point, after, masks_for(after, to_normal, schedule.limit));
    write_row(point + 2 * kThreads, multiply(slope, x ^ after) ^ after ^ y, 0);
  }
  return multiply(inverse, run);
}

DEVICE void step(Quad* points, Kept* kept, Word thread, const Word* to_normal, const Schedule& schedule) {
  constexpr Word kPointQuads = 4 * kThreads;
  // This is 1, in a form that the compiler cannot fold.
  Element product{schedule.slices != 0 ? 1U : 0U, 0, 0};
  ROLLED for (Word i = 0; i < schedule.slices; ++i) product =
      forward(points + i * kPointQuads, kept + i, thread, product);
  product = invert(product);
  ROLLED for (Word i = schedule.slices; i-- > 0;) product =
      backward(points + i * kPointQuads, kept + i, thread, product, to_normal, schedule);
}

DEVICE void copy_table(Word* to, const Word* from, Word thread) {
  ROLLED for (Word i = thread; i < kTableWords; i += kThreads) to[i] = from[i];
}

// `launch` has the number of steps as its phases. Each column adds them to its receipt.
extern "C" __global__ void __launch_bounds__(kThreads, kBlocksPerUnit)
    run_rho131_clmad(Word* staging, Word* scratch, const Launch launch) {
  __shared__ Word to_normal[kTableWords];
  const Word thread = this_thread(kThreads);
  const Schedule schedule = *reinterpret_cast<const Schedule*>(staging);
  copy_table(to_normal, staging + sizeof schedule / sizeof(Word), thread);
  BARRIER();
  const Word column = blockIdx.x * kThreads + thread;
  if (column >= schedule.columns) return;
  Quad* const points = reinterpret_cast<Quad*>(staging + schedule.first) +
                       2 * (Long{blockIdx.x} * schedule.points * kThreads + thread);
  Kept* const kept = reinterpret_cast<Kept*>(scratch + Long{blockIdx.x} * launch.scratch_stride);
  ROLLED for (Word left = launch.phases; left != 0; --left) {
    step(points, kept, thread, to_normal, schedule);
    staging[launch.receipts + column] += 1;
  }
}
