// `sample groth16`. Whoever knows the logarithms of a key's points can simulate a proof of any inputs: for
// any a and b, c = (a b - α β - γ Σ xⱼ icⱼ)/δ.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "host/jobs/common/trusted_points.hpp"
#include "host/jobs/groth16/jobs.hpp"
#include "host/jobs/groth16/key.hpp"
#include "host/jobs/groth16/proof_reader.hpp"
#include "host/jobs/sample/sampler.hpp"
#include "host/jobs/sample/scalars.hpp"
#include "host/util/hex.hpp"

namespace pairslice::host {
namespace groth16 {
namespace {

struct Trapdoor {
  Trapdoor(const core::Curve& curve, const SampleOptions& options) : field(curve) {
    const Bytes seed = sha256("groth16 key " + options.seed);
    while (g2.size() < 3) g2.push_back(draw_scalar(field, seed, g2.size()));
    while (g1.size() < options.inputs + 2) g1.push_back(draw_scalar(field, seed, g2.size() + g1.size()));
  }

  ScalarField field;
  std::vector<Scalar> g1, g2;  // as in Groth16Key, but none is negated
};

class SampleGroth16Task final : public CurveTask {
 public:
  explicit SampleGroth16Task(const Setup& setup) : CurveTask(setup), trapdoor_(checked_curve(), job.sample) {}

  static Schema describe(bool prime) {
    return {.sampled = std::make_shared<Schema>(kGroth16Job.schema(prime))};
  }

  [[nodiscard]] std::size_t items(const Record& /*record*/) const override {
    return 1 + job.sample.inputs / 256;
  }
  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return 2 * planner.cpu_nanoseconds(curve.g2.scalar_mul, curve.scalars.secret_digits);
  }

  [[nodiscard]] std::string key() const {
    LoneRunner lone(curve, job.interrupt);
    const std::vector<std::string> g1 =
        in_json(curve.g1, times_generator(lone.runner, curve, curve.g1, trapdoor_.g1));
    const std::vector<std::string> g2 =
        in_json(curve.g2, times_generator(lone.runner, curve, curve.g2, trapdoor_.g2));
    return fmt::format(
        "{},\n\"protocol\":\"groth16\",\"curve\":\"{}\",\"nPublic\":{},\n\"vk_alpha_1\":{},\n\"vk_beta_2\":{}"
        ",\n"
        "\"vk_gamma_2\":{},\n\"vk_delta_2\":{},\n\"IC\":[\n{}]}}\n",
        kSampleKeyStart, curve.name == "bn254" ? "bn128" : "bls12381", job.sample.inputs, g1[0], g2[0], g2[1],
        g2[2], fmt::join(g1.begin() + 1, g1.end(), ",\n"));
  }

 private:
  [[nodiscard]] const core::Curve& checked_curve() const {
    if (!curve.pairing.testing_loop) throw UsageError("groth16 is for bn254 and bls12-381");
    if (job.sample.inputs > kMostInputs)
      throw UsageError(fmt::format("a key may have at most {} inputs", kMostInputs));
    return curve;
  }

  // A row has its elements in the order of snarkjs's.
  [[nodiscard]] std::vector<std::string> in_json(const core::Group& group, const Table& points) const {
    const core::prime::PrimeField& field = core::prime::field_of(curve.field);
    std::vector<std::string> texts;
    for (std::size_t row = 0; row < points.size(); ++row) {
      const auto at = [&](std::size_t i) {
        return in_decimal(field.integer({integer_in(points[row].subspan(i * field.words, field.words))}));
      };
      texts.push_back(&group == &curve.g1 ? fmt::format(R"(["{}","{}","1"])", at(0), at(1))
                                          : fmt::format(R"([["{}","{}"],["{}","{}"],["1","0"]])", at(0),
                                                        at(1), at(2), at(3)));
    }
    return texts;
  }

  void run(Batch& batch) const override {
    const auto& [field, g1, g2] = trapdoor_;
    const Scalar over_delta = field.invert(g2[Groth16Key::kDelta]);
    const Sampler sampler(batch);
    std::vector<Scalar> a_and_c;
    std::vector<Scalar> b;
    for (const Bytes& seed : sampler.messages("proof", false)) {
      Result& result = batch.results[b.size()];
      result.status = sampler.verdict(b.size());
      Scalar bound = g1[Groth16Key::kFirstIc];
      std::string inputs;
      for (std::size_t j = 1; j <= job.sample.inputs; ++j) {
        const Scalar input = draw_scalar(field, seed, 1 + j);
        bound = field.add(bound, field.multiply(input, g1[Groth16Key::kFirstIc + j]));
        inputs += fmt::format(R"({}"{}")", j == 1 ? "" : ",", in_decimal(field.integer(input)));
      }
      inputs = fmt::format("[{}]", inputs);
      result.values.resize(kInputsMember + 1);
      result.values[kInputsMember].assign(inputs.begin(), inputs.end());
      a_and_c.push_back(draw_scalar(field, seed, 0));
      b.push_back(draw_scalar(field, seed, 1));
      const Scalar known = field.add(field.multiply(g1[Groth16Key::kAlpha], g2[Groth16Key::kBeta]),
                                     field.multiply(bound, g2[Groth16Key::kGamma]));
      const Scalar c =
          field.multiply(field.subtract(field.multiply(a_and_c.back(), b.back()), known), over_delta);
      a_and_c.push_back(result.status == Status::kValid ? c : field.add(c, c));
    }
    const Table in_g1 = times_generator(batch.runner, curve, curve.g1, a_and_c);
    const Table in_g2 = times_generator(batch.runner, curve, curve.g2, b);
    for (std::size_t i = 0; i < b.size(); ++i) {
      const std::string proof = fmt::format(R"("{}{}{}")", to_hex(codec(curve.g1).encode(in_g1[2 * i])),
                                            to_hex(codec(curve.g2).encode(in_g2[i])),
                                            to_hex(codec(curve.g1).encode(in_g1[2 * i + 1])));
      batch.results[i].values[kProofMember].assign(proof.begin(), proof.end());
    }
  }

  Trapdoor trapdoor_;
};

}  // namespace
}  // namespace groth16

constinit const JobType kSampleGroth16Job{Operation::kSampleGroth16, "sample", nullptr,
                                          groth16::SampleGroth16Task::describe,
                                          open_as<groth16::SampleGroth16Task>};

std::string sample_groth16_key(const Job& job) {
  return groth16::SampleGroth16Task(
             {job, find_curve(job.curve), groth16::SampleGroth16Task::describe(true), {}})
      .key();
}

}  // namespace pairslice::host
