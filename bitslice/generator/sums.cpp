#include "bitslice/generator/sums.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <random>

namespace pairslice::generator {
namespace {

// A signal is an input, an output, or the sum or difference of two signals. Every output is a signed sum of
// signals, which the search shortens.
class Search {
 public:
  Search(const Matrix& matrix, unsigned seed)
      : matrix_(matrix), random_(seed), signals_(matrix.inputs() + matrix.outputs()) {
    reuse_outputs(static_cast<int>(seed % 4));
    while (share_a_pair()) {
    }
  }

  Circuit build(const std::vector<Address>& inputs, const std::vector<Address>& outputs) {
    for (std::size_t i = 0; i < inputs.size(); ++i) signals_[i].value = {circuit_.input(inputs[i]), false};
    for (const int row : order_)
      circuit_.outputs.push_back({outputs.at(row), value_of(matrix_.inputs() + row).wire});
    return std::move(circuit_);
  }

 private:
  struct Value {
    Wire wire = kZero;
    bool negated = false;
  };
  struct Term {
    int signal;
    bool negated;
  };
  struct Signal {
    std::uint64_t added = 0, subtracted = 0;  // by rows
    std::vector<Term> terms;                  // of a pair
    std::optional<Value> value;
  };

  static int weight(const Vector& row) { return static_cast<int>(row.size() - std::ranges::count(row, 0)); }

  void use(int signal, int row, int coefficient) {
    if (coefficient != 0)
      (coefficient == 1 ? signals_[signal].added : signals_[signal].subtracted) |= 1ULL << row;
  }

  // Prim's tree: a row starts from a similar one, if that saves more than `threshold` terms.
  void reuse_outputs(int threshold) {
    struct Choice {
      Vector rest;
      int from = -1, factor = 0, cost = 0;
    };
    constexpr int kNoise = 8;  // to a term
    const auto cost = [&](int terms) { return kNoise * terms + static_cast<int>(random_() % kNoise); };
    std::vector<Choice> choices;
    std::vector<int> left;
    for (const Vector& row : matrix_.rows) {
      left.push_back(static_cast<int>(choices.size()));
      choices.push_back({row, -1, 0, cost(weight(row))});
    }
    while (!left.empty()) {
      const int row = *std::ranges::min_element(left, {}, [&](int i) { return choices[i].cost; });
      std::erase(left, row);
      order_.push_back(row);
      const Choice& chosen = choices[row];
      for (int i = 0; i < matrix_.inputs(); ++i) use(i, row, chosen.rest[i]);
      use(matrix_.inputs() + chosen.from, row, chosen.factor);
      for (const int other : left) {
        for (int factor = 1; factor < matrix_.p; ++factor) {
          Vector rest = plus(matrix_.p, matrix_.rows[other], matrix_.rows[row], -factor);
          const int price = cost(weight(rest) + 1 + threshold);
          if (price < choices[other].cost) choices[other] = {std::move(rest), row, factor, price};
        }
      }
    }
  }

  // Paar's rule: the pair that most rows have becomes a signal.
  bool share_a_pair() {
    std::vector<Term> best;
    int most = 2;
    unsigned ties = 0;
    const auto shared = [&](int i, int j, bool negated) {
      const Signal& a = signals_[i];
      const Signal& b = signals_[j];
      return (a.added & (negated ? b.subtracted : b.added)) |
             (a.subtracted & (negated ? b.added : b.subtracted));
    };
    std::vector<int> popular;
    for (int i = 0; i < std::ssize(signals_); ++i) {
      if (std::popcount(signals_[i].added | signals_[i].subtracted) < 2) continue;
      for (const int j : popular) {
        for (int negated = 0; negated < matrix_.p - 1; ++negated) {
          const int count = std::popcount(shared(i, j, negated != 0));
          if (count < most) continue;
          ties = count == most ? ties + 1 : 1;
          most = count;
          if (random_() % ties == 0) best = {{i, false}, {j, negated != 0}};
        }
      }
      popular.push_back(i);
    }
    if (best.empty()) return false;
    const std::uint64_t rows = shared(best[0].signal, best[1].signal, best[1].negated);
    const Signal first = signals_[best[0].signal];
    signals_.push_back({first.added & rows, first.subtracted & rows, best, std::nullopt});
    for (const Term& term : best) {
      signals_[term.signal].added &= ~rows;
      signals_[term.signal].subtracted &= ~rows;
    }
    return true;
  }

  // Signs wait for an output, where one costs a gate.
  Value value_of(int index) {
    if (const std::optional<Value>& known = signals_[index].value) return *known;
    std::vector<Term> terms = signals_[index].terms;
    const bool is_output = terms.empty();
    for (int i = static_cast<int>(signals_.size()) - 1; i >= 0 && is_output; --i) {
      const std::uint64_t row = 1ULL << (index - matrix_.inputs());
      if (((signals_[i].added | signals_[i].subtracted) & row) != 0)
        terms.push_back({i, (signals_[i].subtracted & row) != 0});
    }
    Value sum;
    for (const Term& term : terms) {
      Value next = value_of(term.signal);
      next.negated = next.negated != term.negated;
      if (sum.negated || sum.wire == kZero) std::swap(sum, next);
      sum.wire = sum.negated == next.negated ? circuit_.add(sum.wire, next.wire)
                                             : circuit_.subtract(sum.wire, next.wire);
    }
    if (is_output && sum.negated) sum = {circuit_.subtract(kZero, sum.wire), false};
    return signals_[index].value.emplace(sum);
  }

  const Matrix& matrix_;
  std::minstd_rand random_;
  std::vector<Signal> signals_;
  std::vector<int> order_;  // of the outputs
  Circuit circuit_;
};

}  // namespace

Circuit linear_circuit(const Matrix& matrix, const std::vector<Address>& inputs,
                       const std::vector<Address>& outputs, unsigned seed) {
  return Search(matrix, seed).build(inputs, outputs);
}

}  // namespace pairslice::generator
