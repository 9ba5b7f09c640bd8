#include <algorithm>

#include "core/ir/trace.hpp"

namespace pairslice::core {
namespace {

constexpr int kNowhere = -1;

bool reads(const Instruction& in, int value) {
  return std::ranges::find(sources(in), value) != sources(in).end();
}

bool is_copy(const Instruction& in) {
  return in.arity == 1 && ((in.op == Op::kSum && in.value == 0 && in.step == 0) ||
                           (in.op == Op::kLogic && in.value == kLogicCopy));
}

// For each value: where it is written, if that is one place, and how often and where last it is read.
struct Usage {
  explicit Usage(const Trace& trace)
      : written_at(trace.kinds.size(), kNowhere), readers(trace.kinds.size()), last_read(written_at) {
    std::vector<int> writes(trace.kinds.size());
    std::vector<int> open{kNowhere};
    for (int at = 0; const Instruction& in : trace.instructions) {
      if (in.op == Op::kEnd) open.pop_back();
      loop.push_back(open.back());
      if (in.op == Op::kLoop) open.push_back(at);
      for (const int source : sources(in)) {
        ++readers[source];
        last_read[source] = at;
      }
      if (in.target >= 0) written_at[in.target] = ++writes[in.target] == 1 ? at : kNowhere;
      ++at;
    }
  }

  std::vector<int> written_at;
  std::vector<int> readers;
  std::vector<int> last_read;
  std::vector<int> loop;  // by instruction: where its innermost loop starts
};

void remove_dead_code(Trace& trace) {
  std::vector<bool> needed(trace.kinds.size());
  const auto dead = [&](const Instruction& in) {
    return in.target >= 0 && !needed[in.target] && (in.second < 0 || !needed[in.second]);
  };
  for (bool grew = true; grew;) {
    grew = false;
    for (auto in = trace.instructions.rbegin(); in != trace.instructions.rend(); ++in) {
      if (dead(*in)) continue;
      for (const int source : sources(*in)) {
        grew = grew || !needed[source];
        needed[source] = true;
      }
    }
  }
  std::erase_if(trace.instructions, dead);
}

// Replaces source i of `outer` by the terms of `inner`.
void substitute(Instruction& outer, int i, const Instruction& inner, int characteristic) {
  const int negated = outer.step >> i & 1;
  const int last = --outer.arity;
  outer.source[i] = outer.source[last];
  outer.step = ((outer.step & ~(1 << i)) | (outer.step >> last & 1) << i) & ~(1 << last);
  for (int k = 0; k < inner.arity; ++k) {
    outer.step |= ((inner.step >> k & 1) ^ negated) << outer.arity;
    outer.source[outer.arity++] = inner.source[k];
  }
  outer.value = (outer.value + (negated != 0 ? characteristic - inner.value : inner.value)) % characteristic;
}

// (a + b) + c becomes one pass when nothing else reads a + b, and a and b keep their values until then.
void merge_sums(Trace& trace, int characteristic) {
  const Usage usage(trace);
  auto& code = trace.instructions;
  for (int at = 0; at < static_cast<int>(code.size()); ++at) {
    Instruction& outer = code[at];
    for (int i = outer.arity - 1; i >= 0 && outer.op == Op::kSum; --i) {
      const int from = usage.written_at[outer.source[i]];
      if (from == kNowhere || usage.readers[outer.source[i]] != 1 || usage.loop[from] != usage.loop[at])
        continue;
      const Instruction& inner = code[from];
      if (inner.op != Op::kSum || outer.arity - 1 + inner.arity > kMaxSummands) continue;
      if (std::any_of(&code[from], &code[at],
                      [&](const Instruction& in) { return reads(inner, in.target); })) {
        continue;
      }
      substitute(outer, i, inner, characteristic);
    }
  }
}

// `next = ...; state = next` becomes `state = ...` when nothing reads the old state in between.
void update_state_in_place(Trace& trace) {
  auto& code = trace.instructions;
  Usage usage(trace);
  for (int at = 0; at < static_cast<int>(code.size()); ++at) {
    if (!is_copy(code[at])) continue;
    const int state = code[at].target;
    const int next = code[at].source[0];
    const int from = usage.written_at[next];
    if (from == kNowhere || usage.loop[from] != usage.loop[at] || usage.last_read[next] > at) continue;
    const auto touches_state = [&](const Instruction& in) { return in.target == state || reads(in, state); };
    if (std::any_of(code.begin() + from + 1, code.begin() + at, touches_state)) continue;
    code[from].target = state;
    for (int i = from + 1; i <= at; ++i) std::ranges::replace(sources(code[i]), next, state);
    usage.written_at[state] = kNowhere;
  }
  std::erase_if(code, [](const Instruction& in) { return is_copy(in) && in.source[0] == in.target; });
}

}  // namespace

void optimize(Trace& trace, int characteristic) {
  remove_dead_code(trace);
  if (characteristic != kLargePrime) {
    merge_sums(trace, characteristic);
    remove_dead_code(trace);
  }
  update_state_in_place(trace);
}

}  // namespace pairslice::core
