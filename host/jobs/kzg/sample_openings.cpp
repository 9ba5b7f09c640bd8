// `sample kzg`. Nobody knows τ, but a polynomial of few terms takes few points to commit to. Its values look
// random all the same, and verification cannot tell.
#include <fmt/format.h>

#include "host/algebra/msm.hpp"
#include "host/jobs/kzg/jobs.hpp"
#include "host/jobs/kzg/polynomials.hpp"
#include "host/jobs/kzg/setup.hpp"
#include "host/jobs/sample/sampler.hpp"
#include "host/jobs/sample/scalars.hpp"

namespace pairslice::host {
namespace kzg {
namespace {

// The polynomial a + b X + c X^e + d X^(2e), where e is 64 for cells and otherwise 1. Divided by X^e - u, it
// leaves the quotient (c + d u) + d X^e, and b more if e is 1.
class SampleKzgTask final : public CurveTask {
 public:
  explicit SampleKzgTask(const Setup& setup)
      : CurveTask(setup, "ethereum"), points_(mainnet_setup(false).monomials) {
    if (form_ != "point" && form_ != "blob" && form_ != "cell")
      throw UsageError("--form must be point, blob or cell");
    points_.append(mainnet_sample_points());
  }

  static Schema describe(bool /*prime*/) {
    Schema sampled;
    for (const char* name : {"blob", "commitment", "z", "y", "cell_index", "cell", "proof"}) {
      const FieldType type = std::string_view(name) == "cell_index" ? FieldType::kNumber : FieldType::kBytes;
      sampled.inputs.push_back({.name = name, .type = type, .optional = true});
    }
    return {.sampled = std::make_shared<Schema>(std::move(sampled))};
  }

  [[nodiscard]] std::size_t items(const Record& /*record*/) const override {
    return form_ == "blob" ? 16 : 1;
  }
  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return 6 * planner.cpu_nanoseconds(curve.g1.scalar_mul, curve.scalars.secret_digits);
  }

 private:
  enum Value : std::uint8_t {
    kBlobValue,
    kCommitmentValue,
    kZValue,
    kYValue,
    kCellIndexValue,
    kCellValue,
    kProofValue,
    kValues
  };
  using Polynomial = std::array<Scalar, 4>;

  // Each run of 128 cells is of one blob.
  [[nodiscard]] Polynomial draw(std::uint64_t record) const {
    const Bytes seed = sha256(
        fmt::format("kzg {} {} {}", form_, is_cell_ ? (record - 1) / kCellsOfBlob : record, job.sample.seed));
    return {draw_scalar(field_, seed, 0), draw_scalar(field_, seed, 1), draw_scalar(field_, seed, 2),
            draw_scalar(field_, seed, 3)};
  }

  void append_value(const Polynomial& p, const Scalar& x, const Scalar& x_to_e, Bytes& values) const {
    const Scalar high = field_.multiply(field_.add(p[2], field_.multiply(p[3], x_to_e)), x_to_e);
    const Bytes value =
        bytes_of(field_.integer(field_.add(field_.add(p[0], field_.multiply(p[1], x)), high)));
    values.insert(values.end(), value.begin(), value.end());
  }

  // Coefficient i of each goes with the point in rows[i].
  [[nodiscard]] std::vector<Bytes> commit(Runner& runner, const std::vector<Polynomial>& all,
                                          std::initializer_list<RowIndex> rows) const {
    const auto term = [&](std::size_t sum, std::size_t i, core::Row scalar) {
      put_integer(field_.integer(all[sum].at(i)), scalar);
      return rows.begin()[i];
    };
    const Table sums = long_msm(runner, curve, curve.g1, points_, std::vector(all.size(), rows.size()), term);
    const Table affine = runner.run(curve.g1.normalize, {sums.all()});
    std::vector<Bytes> encodings;
    while (encodings.size() < affine.size())
      encodings.push_back(curve.g1.codec().encode(affine[encodings.size()]));
    return encodings;
  }

  // Fills in all but the proof, and returns u.
  Scalar open(const Polynomial& p, Result& result) const {
    std::vector<Bytes>& values = result.values;
    if (is_cell_) {
      const std::size_t index = (result.origin.record - 1) % kCellsOfBlob;
      values[kCellIndexValue] = big_endian(index);
      for (std::size_t i = 0; i < kBlockSize; ++i)
        append_value(p, blocks().point(kBlockSize * index + i), blocks().point(index), values[kCellValue]);
      return blocks().point(index);
    }
    if (form_ == "blob") {
      for (std::size_t i = 0; i < kBlobBytes / kWordBytes; ++i)
        append_value(p, blocks().point(i), blocks().point(i), values[kBlobValue]);
      return field_.residue(challenges(field_, {{values[kBlobValue], values[kCommitmentValue]}}).at(0));
    }
    const Scalar z = draw_scalar(field_, values[kCommitmentValue], 0);
    values[kZValue] = bytes_of(field_.integer(z));
    append_value(p, z, z, values[kYValue]);
    return z;
  }

  void run(Batch& batch) const override {
    const Sampler sampler(batch);
    const RowIndex middle = is_cell_ ? 64 : 1;  // the row of [τ^e]G; that of [τ^2e]G is the next
    std::vector<Polynomial> all;
    all.reserve(batch.results.size());
    for (const Result& result : batch.results) all.push_back(draw(result.origin.record));
    std::vector<Bytes> commitments = commit(batch.runner, all, {0, 1, middle, middle + 1});
    for (std::size_t i = 0; Polynomial & p : all) {
      Result& result = batch.results[i];
      result.status = sampler.verdict(i);
      result.values.resize(kValues);
      result.values[kCommitmentValue] = std::move(commitments[i++]);
      const Scalar constant =
          field_.add(field_.add(p[2], field_.multiply(p[3], open(p, result))), is_cell_ ? Scalar{} : p[1]);
      p = {result.status == Status::kValid ? constant : field_.add(constant, constant), p[3]};
    }
    for (std::size_t i = 0; Bytes & proof : commit(batch.runner, all, {0, middle}))
      batch.results[i++].values[kProofValue] = std::move(proof);
  }

  const std::string& form_ = job.sample.kind;
  bool is_cell_ = form_ == "cell";
  ScalarField field_{curve};
  Table points_;
};

}  // namespace
}  // namespace kzg

constinit const JobType kSampleKzgJob{Operation::kSampleKzg, "sample", always_bls12_381,
                                      kzg::SampleKzgTask::describe, open_as<kzg::SampleKzgTask>};

}  // namespace pairslice::host
