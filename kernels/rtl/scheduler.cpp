// A list scheduler. In each cycle it starts a product if it can, or else collects one, or else issues a
// linear step. Among the steps that are ready, the one with the longest chain of others behind it goes first.
#include <algorithm>
#include <deque>
#include <optional>

#include "kernels/rtl/compiler.hpp"

namespace pairslice::kernels::rtl {
namespace {

// With a third product under way, a kStart could wait for a kCollect that comes after it.
constexpr std::size_t kMostProductsUnderWay = 2;

bool multiplies(const Step& step) { return step.code.op == Opcode::kStart; }

// Whether `later` reads what `earlier` writes, or overwrites what it reads or writes.
bool must_follow(const Step& later, const Step& earlier) {
  const auto writes_into = [](const Step& writer, const Step& other) {
    const auto among = [](int written, int target, const std::vector<int>& sources) {
      return written != kNoRegister && (written == target || std::ranges::count(sources, written) != 0);
    };
    return among(writer.target, other.target, other.sources) ||
           among(writer.target_mask, other.target_mask, other.source_masks);
  };
  const auto stores = [](const Step& step) {
    return step.code.op == Opcode::kStore || step.code.op == Opcode::kStoreBit;
  };
  return writes_into(later, earlier) || writes_into(earlier, later) || (stores(later) && stores(earlier));
}

MicroInstruction with_registers(const Step& step) {
  MicroInstruction code = step.code;
  code.target = std::max(step.target, 0);
  const std::array ports{&code.a, &code.b, &code.c};
  for (std::size_t i = 0; i < step.sources.size(); ++i) *ports.at(i) = step.sources[i];
  return code;
}

class ListScheduler {
 public:
  ListScheduler(std::span<const Step> steps, MultiplierTiming timing)
      : steps_(steps), timing_(timing), nodes_(steps.size()), unfinished_(steps.size()) {
    for (std::size_t i = steps.size(); i-- != 0;) {
      for (std::size_t later = i + 1; later < steps.size(); ++later) {
        if (!must_follow(steps[later], steps[i])) continue;
        nodes_[i].followers.push_back(later);
        nodes_[i].chain = std::max(nodes_[i].chain, nodes_[later].chain);
        ++nodes_[later].waits_for;
      }
      nodes_[i].chain += 1 + (multiplies(steps[i]) ? timing.latency : steps[i].code.repeats);
    }
  }

  std::vector<MicroInstruction> run() {
    while (unfinished_ != 0) {
      const bool can_start = now_ >= next_start_ && under_way_.size() < kMostProductsUnderWay;
      if (const std::optional<std::size_t> product = most_urgent(true); product && can_start) {
        next_start_ = now_ + timing_.interval;
        under_way_.push_back({*product, now_ + timing_.latency});
        issue(*product);
      } else if (!under_way_.empty() && under_way_.front().due <= now_) {
        code_.push_back({.op = Opcode::kCollect, .target = steps_[under_way_.front().step].target});
        finish(under_way_.front().step);
        under_way_.pop_front();
      } else if (const std::optional<std::size_t> linear = most_urgent(false)) {
        issue(*linear);
        finish(*linear);
      }
      ++now_;
    }
    return std::move(code_);
  }

 private:
  struct Node {
    std::vector<std::size_t> followers;
    int waits_for = 0;
    int chain = 0;  // in cycles, from this step's start to the end of the block
    bool issued = false;
  };

  struct Product {
    std::size_t step;
    int due;
  };

  [[nodiscard]] std::optional<std::size_t> most_urgent(bool product) const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i].issued || nodes_[i].waits_for != 0 || multiplies(steps_[i]) != product) continue;
      if (!best || nodes_[i].chain > nodes_[*best].chain) best = i;
    }
    return best;
  }

  void issue(std::size_t step) {
    nodes_[step].issued = true;
    code_.push_back(with_registers(steps_[step]));
    now_ += steps_[step].code.repeats;
  }

  void finish(std::size_t step) {
    for (const std::size_t follower : nodes_[step].followers) --nodes_[follower].waits_for;
    --unfinished_;
  }

  std::span<const Step> steps_;
  MultiplierTiming timing_;
  std::vector<Node> nodes_;
  std::size_t unfinished_;
  std::deque<Product> under_way_;
  std::vector<MicroInstruction> code_;
  int now_ = 0;
  int next_start_ = 0;
};

}  // namespace

std::vector<MicroInstruction> schedule(std::span<const Step> steps, MultiplierTiming timing) {
  return ListScheduler(steps, timing).run();
}

}  // namespace pairslice::kernels::rtl
