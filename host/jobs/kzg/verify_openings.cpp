// `kzg`: checks each record's values, turns its proofs into openings, and gives it their verdict.
#include <fmt/format.h>

#include <utility>

#include "core/curve/integer.hpp"
#include "host/jobs/common/value_count.hpp"
#include "host/jobs/kzg/equation.hpp"
#include "host/jobs/kzg/jobs.hpp"
#include "host/jobs/kzg/point_pool.hpp"
#include "host/jobs/kzg/setup.hpp"
#include "host/jobs/signature/verifying_task.hpp"
#include "host/util/crypto.hpp"

namespace pairslice::host {
namespace kzg {
namespace {

core::ByteView value_at(const Bytes& all, std::size_t size, std::size_t index) {
  return core::ByteView(all).subspan(index * size, size);
}

Bytes versioned_hash(core::ByteView commitment) {
  Bytes hash = sha256({commitment});
  hash[0] = 1;
  return hash;
}

// A record on its way through a batch.
struct Entry : KzgRecord {
  [[nodiscard]] std::size_t count() const { return commitments.size() / kPointBytes; }
  [[nodiscard]] std::size_t proofs_each() const { return cell_proofs ? kCellsOfBlob : 1; }
  // `pair` holds the item, counting from 1.
  [[nodiscard]] Fault fault(Fault made, std::string_view field, std::size_t item) const {
    made.field = std::string(field) + (is_list(form) || (field == "proof" && cell_proofs) ? "s" : "");
    made.pair = item + 1;
    return made;
  }

  // Reading has seen to this, but a record in C++ need not have been read.
  [[nodiscard]] bool has_shape(bool recompute) const {
    const bool is_point = form == KzgForm::kPoint;
    const std::size_t cell_count = is_point || has_blobs(form) ? 0 : count();
    const std::size_t hashes = versioned_hashes.size();
    return count() != 0 && (is_list(form) || count() == 1) && commitments.size() == count() * kPointBytes &&
           (has_blobs(form) || !cell_proofs) &&
           blobs.size() == (has_blobs(form) ? count() * kBlobBytes : 0) &&
           z.size() == (is_point ? kWordBytes : 0) && y.size() == z.size() &&
           cells.size() == cell_count * kCellBytes && cell_indices.size() == cell_count &&
           std::ranges::all_of(cell_indices, [](auto i) { return i < kCellsOfBlob; }) &&
           proofs.size() == (recompute ? 0 : count() * proofs_each() * kPointBytes) &&
           hashes % (count() * kWordBytes) == 0;
  }

  std::vector<std::size_t> commitment_numbers = {};
  std::size_t first_proof = 0;  // in the pool
  RowIndex first_block = 0;
  std::size_t first_opening = 0;
};

class OpeningBatch {
 public:
  OpeningBatch(Batch& batch, const KzgSetup& setup) : batch_(batch), setup_(setup) {}

  void run() {
    std::size_t bytes = 0;
    for (Record& record : batch_.records) {
      entries_.push_back(open(record));
      bytes += entries_.back().blobs.size() + entries_.back().cells.size();
    }
    Openings openings{pool_.decode(batch_.runner, job_.exact)};
    openings.blocks.reserve(bytes / kCellBytes);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      std::optional<Fault> fault = check_values(entries_[i], openings.blocks);
      batch_.results[i].fault = fault ? std::move(fault) : std::move(batch_.records[i].fault);
      if (!batch_.results[i].fault) add_openings(entries_[i], openings.all);
    }
    evaluate_blobs(openings);
    const std::vector<bool> verdicts = decide(batch_.runner, setup_, openings, job_.exact);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      Result& result = batch_.results[i];
      result.values.resize(kResultValues);
      result.values[kIndexValue] = std::move(entries_[i].index);
      const std::size_t item = result.fault ? std::exchange(result.fault->pair, 0)
                                            : conclude(entries_[i], openings.all, verdicts, result);
      if (result.fault) result.fault->field = usual_name(result.fault->field);
      if (item != 0 && is_list(entries_[i].form)) result.values[kItemValue] = big_endian(item);
    }
  }

 private:
  // Gives the record a fault if it has no proper shape.
  Entry open(Record& record) {
    std::optional<KzgRecord> parts = take_parts(record);
    const bool has_parts = parts.has_value();
    Entry entry{std::move(parts).value_or(KzgRecord())};
    if (job_.kzg.recompute) entry.proofs.clear();
    if (!record.fault && (!has_parts || !entry.has_shape(job_.kzg.recompute) ||
                          (job_.kzg.recompute && !has_blobs(entry.form)))) {
      record.fault = Fault{.detail = job_.kzg.recompute && !has_blobs(entry.form)
                                         ? kOnlyBlobs
                                         : "the record's parts do not fit its form"};
      return {};
    }
    for (std::size_t i = 0; i < entry.count(); ++i)
      entry.commitment_numbers.push_back(pool_.add_commitment(value_at(entry.commitments, kPointBytes, i)));
    for (std::size_t i = 0; i < entry.proofs.size() / kPointBytes; ++i)
      entry.first_proof = pool_.add(value_at(entry.proofs, kPointBytes, i)) - i;
    return entry;
  }

  // The order is that in which every form's fields are judged.
  std::optional<Fault> check_values(Entry& entry, Table& blocks) const {
    const auto too_large = [](const std::string& what) {
      return Fault{.reason = Reason::kBadEncoding, .detail = what + " is not below the group's order r"};
    };
    const auto add_blocks = [&](const Bytes& values, std::string_view field,
                                std::size_t size) -> std::optional<Fault> {
      const std::optional<std::size_t> bad = append_blocks(field_, values, blocks);
      if (!bad) return std::nullopt;
      return entry.fault(too_large(fmt::format("its integer {}", *bad % (size / kWordBytes) + 1)), field,
                         *bad * kWordBytes / size);
    };
    entry.first_block = static_cast<RowIndex>(blocks.size());
    if (std::optional<Fault> fault = add_blocks(entry.blobs, "blob", kBlobBytes)) return fault;
    for (std::size_t i = 0; i < entry.count(); ++i) {
      if (const std::optional<Fault> fault = pool_.fault(entry.commitment_numbers[i]))
        return entry.fault(*fault, "commitment", i);
    }
    for (const Bytes* word : {&entry.z, &entry.y}) {
      if (word->size() == kWordBytes && !core::prime::is_below(core::to_integer(*word), field_.p))
        return entry.fault(too_large("it"), word == &entry.z ? "z" : "y", 0);
    }
    if (std::optional<Fault> fault = add_blocks(entry.cells, "cell", kCellBytes)) return fault;
    for (std::size_t i = 0; i < entry.proofs.size() / kPointBytes; ++i) {
      if (const std::optional<Fault> fault = pool_.fault(entry.first_proof + i))
        return entry.fault(*fault, "proof", i / entry.proofs_each());
    }
    return std::nullopt;
  }

  void add_openings(Entry& entry, std::vector<Opening>& all) {
    using enum Opening::Kind;
    const auto row_of = [&](std::size_t number) { return pool_.row(number).value_or(Opening::kInfinity); };
    entry.first_opening = all.size();
    for (std::size_t i = 0; i < entry.count() * openings_each(entry); ++i) {
      const std::size_t item = i / openings_each(entry);
      Opening& opening = all.emplace_back(Opening{kWholeBlob, row_of(entry.commitment_numbers[item])});
      opening.row =
          entry.first_block + static_cast<RowIndex>(has_blobs(entry.form) ? item * kBlockSize : item);
      if (job_.kzg.recompute) continue;
      opening.proof = row_of(entry.first_proof + i);
      opening.kind = entry.cell_proofs || !entry.cells.empty() ? kCell : kPoint;
      if (entry.cell_proofs) {
        opening.index = i % kCellsOfBlob;
        opening.kind = opening.index < kBlockSize ? kCell : kExtendedCell;
        opening.row += opening.index < kBlockSize ? opening.index : 0;
      } else if (has_blobs(entry.form)) {
        to_evaluate_.push_back(all.size() - 1);
        to_hash_.emplace_back(value_at(entry.blobs, kBlobBytes, item),
                              value_at(entry.commitments, kPointBytes, item));
      } else if (entry.form == KzgForm::kPoint) {
        opening.z = core::to_integer(entry.z);
        opening.y = core::to_integer(entry.y);
      } else {
        opening.index = entry.cell_indices[item];
      }
    }
  }

  [[nodiscard]] std::size_t openings_each(const Entry& entry) const {
    return job_.kzg.recompute ? 1 : entry.proofs_each();
  }

  // A blob's proof opens it at a point that a hash chooses.
  void evaluate_blobs(Openings& openings) {
    if (!to_evaluate_.empty()) {
      RowIndices firsts;
      for (const std::size_t i : to_evaluate_) firsts.push_back(openings.all[i].row);
      const std::vector<Integer> z = challenges(field_, to_hash_);
      const std::vector<Integer> y = Polynomials(batch_.runner).evaluate(openings.blocks, firsts, z);
      for (std::size_t i = 0; i < z.size(); ++i) {
        openings.all[to_evaluate_[i]].z = z[i];
        openings.all[to_evaluate_[i]].y = y[i];
      }
    }
    for (Entry& entry : entries_) entry.blobs = Bytes();
  }

  // Returns the first item that fails, counting from 1; or 0.
  std::size_t conclude(const Entry& entry, const std::vector<Opening>& all, const std::vector<bool>& verdicts,
                       Result& result) const {
    result.status = Status::kInvalid;
    result.values[kProofsValue] = big_endian(entry.proofs.size() / kPointBytes);
    if (!is_list(entry.form)) result.values[kHashValue] = versioned_hash(entry.commitments);
    for (std::size_t item = 0, next = entry.first_opening; item < entry.count(); ++item) {
      for (const std::size_t end = next + openings_each(entry); next < end; ++next) {
        if (verdicts.at(next)) continue;
        if (has_blobs(entry.form) && !job_.kzg.recompute && all[next].proof == Opening::kInfinity)
          result.detail =
              "its proof is infinity, a placeholder that some nodes serve since Fulu; try --recompute";
        return item + 1;
      }
      // The precompile's input has a hash, and another may stand beside it.
      for (std::size_t i = item; i < entry.versioned_hashes.size() / kWordBytes; i += entry.count()) {
        if (std::ranges::equal(value_at(entry.versioned_hashes, kWordBytes, i),
                               versioned_hash(value_at(entry.commitments, kPointBytes, item))))
          continue;
        result.field = is_list(entry.form) ? "versioned_hashes" : "versioned_hash";
        result.detail = "it is not the commitment's";
        return item + 1;
      }
    }
    result.status = Status::kValid;
    return 0;
  }

  Batch& batch_;
  const Job& job_ = batch_.task.job;
  const KzgSetup& setup_;
  const ScalarField field_{batch_.task.curve};
  PointPool pool_{batch_.task.curve.g1};
  std::vector<Entry> entries_;
  std::vector<std::size_t> to_evaluate_;                            // openings
  std::vector<std::pair<core::ByteView, core::ByteView>> to_hash_;  // their blobs and commitments
};

class KzgTask final : public VerifyingTask {
 public:
  explicit KzgTask(const Setup& setup) : VerifyingTask(setup) {
    if (!job.scheme.empty() || !job.encoding.empty() || job.dst || job.empty_dst)
      throw UsageError("kzg takes no scheme, encoding or tag");
    if (job.kzg.recompute && job.kzg.setup && job.kzg.setup->lagrange.size() == 0)
      throw UsageError("the setup was not loaded for recompute");
    if (job.kzg.recompute) schema.bind = record_schema(true).bind;
  }

  static Schema describe(bool /*prime*/) { return record_schema(false); }

  // A blob takes as long as several proofs.
  [[nodiscard]] std::size_t items(const Record& record) const override {
    return size_of(record, &KzgRecord::proofs) / kPointBytes +
           8 * size_of(record, &KzgRecord::blobs) / kBlobBytes;
  }
  // Sums cost less for each blob in a large batch, and under --recompute the batch shares its one long sum.
  [[nodiscard]] std::size_t batch_bytes() const override { return std::size_t{16} << 20; }
  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return 2 * planner.cpu_nanoseconds(curve.g1.decode) + (job.exact ? 4 * miller_nanoseconds(planner) : 0);
  }

  [[nodiscard]] std::unique_ptr<Summary> open_summary() const override {
    return job.kzg.recompute ? nullptr : std::make_unique<ValueCount>(schema, "proof");
  }

  [[nodiscard]] Settings identity() const override {
    Settings settings = VerifyingTask::identity();
    settings["--setup"] = points().digest;
    settings["--recompute"] = job.kzg.recompute ? "on" : "";
    return settings;
  }

 private:
  [[nodiscard]] const KzgSetup& points() const {
    return job.kzg.setup ? *job.kzg.setup : mainnet_setup(job.kzg.recompute);
  }
  void run(Batch& batch) const override { OpeningBatch(batch, points()).run(); }
};

}  // namespace
}  // namespace kzg

constinit const JobType kKzgJob{Operation::kKzg, "kzg", always_bls12_381, kzg::KzgTask::describe,
                                open_as<kzg::KzgTask>};

}  // namespace pairslice::host
