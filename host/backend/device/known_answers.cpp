#include "host/backend/device/known_answers.hpp"

#include <numeric>
#include <stdexcept>

#include "host/util/crypto.hpp"

namespace pairslice::host::device {
namespace {

constexpr std::string_view kTag = "PAIRSLICE-CANARY";

Bytes draw(std::uint8_t label, std::size_t length) { return expand_message({&label, 1}, kTag, length); }

// Only a program with a run-time loop has answers that depend on the launch's bound.
std::size_t bound_of(const core::Program& program, std::size_t bound) {
  const bool counts = std::ranges::any_of(program.listing().instructions, [](const core::Instruction& in) {
    return in.op == core::Op::kLoop && in.value == core::kRunTimeBound;
  });
  return counts ? bound : KnownAnswers::kShortBound;
}

}  // namespace

KnownAnswers::KnownAnswers(const core::Curve& curve, std::shared_ptr<Backend> reference)
    : curve_(curve), reference_(std::move(reference)) {
  Table p = add_group(curve.g1);
  const Table q = &curve.g2 == &curve.g1 ? p : add_group(curve.g2);

  // e(P, Q) e(-P, Q) is 1, and e(P, Q)^2 is not.
  std::ranges::copy(p[0], p[1].begin());
  curve.g1.negate(p[1]);
  const Table miller = add(curve.pairing.miller_loop, {p.all(), broadcast(q[1], 2)});
  if (curve.pairing.affine_miller_loop) add(curve.pairing.affine_miller_loop, {p.all(), q.all()});
  for (const auto* loops : {&curve.pairing.multi_miller_loops, &curve.pairing.tate.loops}) {
    for (const core::Program& shared : *loops) {
      std::vector<View> inputs{p.all(), q.all()};
      while (inputs.size() < shared.input_words.size())
        inputs.insert(inputs.end(), {p.all(), broadcast(q[inputs.size() / 2 % 2], 2)});
      add(shared, inputs);
    }
  }
  const Table products = add(curve.pairing.multiply, {miller.all(), broadcast(miller[0], 2)});
  const Table values = add(curve.pairing.final_exponentiation, {products.all()}, true);
  if (curve.pairing.is_one(values[0]) || !curve.pairing.is_one(values[1]))
    throw std::logic_error("the reference back end gives a wrong pairing");
}

Table KnownAnswers::add_group(const core::Group& group) {
  add_decoding(group);
  constexpr std::size_t kEntropyBytes = 32;
  Table mapped(group.prepare_hash ? group.map_to_curve.input_words.at(0) : 1);
  Table digits(group.scalar_mul.input_words.at(1));
  for (std::uint8_t i = 0; i < 2; ++i) {
    if (group.prepare_hash) group.prepare_hash(draw(i, group.uniform_bytes), mapped.append());
    curve_.scalars.recode_short(draw(i, kEntropyBytes), digits.append());
  }
  Table hashes(group.generator.size());
  if (group.prepare_hash) {
    hashes = add(group.map_to_curve, {mapped.all()});
    if (group.clear_cofactor) hashes = add(group.clear_cofactor, {hashes.all()});
  } else {
    while (hashes.size() < digits.size()) std::ranges::copy(group.generator, hashes.append().begin());
  }
  const Table multiples = add(group.scalar_mul, {hashes.all(), digits.all()});
  const Table sums =
      add(group.add, {multiples.all(), broadcast(multiples[0], 2)});  // a doubling, and a chord
  Table points = add(group.normalize, {sums.all()});
  if (group.weight_mul) add_sums(group, points, digits);
  return points;
}

void KnownAnswers::add_sums(const core::Group& group, const Table& points, const Table& digits) {
  add(group.weight_mul, {points.all(), digits.all()});
  add(group.add_image, {points.all(), broadcast(points[0], 2)});
  for (const auto* kind : {&group.sums, &group.affine_sums}) {
    for (const core::Program& sum : *kind) {
      std::vector<View> inputs{points.all()};
      while (inputs.size() < sum.input_words.size())
        inputs.push_back(broadcast(points[inputs.size() % 2], 2));
      add(sum, inputs);
    }
  }
}

// The examples are the generator, the nearest encoding to it that is off the curve, and a point outside the
// subgroup, if there is one. They are compressed where the curve allows it, and then given whole.
void KnownAnswers::add_decoding(const core::Group& group) {
  const core::Codec& shortest = *std::ranges::min_element(group.codecs, {}, &core::Codec::bytes);
  add_decoding(group, group.decode, shortest);
  if (group.is_compressed) add_decoding(group, group.decode_uncompressed, group.precompile);
}

void KnownAnswers::add_decoding(const core::Group& group, const core::Program& program,
                                const core::Codec& codec) {
  using core::PointStatus;
  Table parsed(program.input_words.at(0));
  const auto add_if = [&](const Bytes& encoding, PointStatus wanted) {
    Table candidate(parsed.width());
    const bool fits = codec.parse(encoding, candidate.append()) == PointStatus::kFinite &&
                      group.status(answer(program, candidate, 0)[0]) == wanted;
    if (fits) parsed.append(candidate);
    return fits;
  };
  const auto add_nearest = [&](PointStatus wanted) {
    Bytes encoding = codec.encode(group.generator);
    for (int tries = 0; tries < 256; ++tries, ++encoding.back()) {
      if (add_if(encoding, wanted)) return true;
    }
    return false;
  };
  const bool compressed = &program == &group.decode;
  if (!add_nearest(PointStatus::kFinite) || !add_nearest(PointStatus::kNotOnCurve) ||
      (codec.outside_subgroup && !(compressed && add_nearest(PointStatus::kNotInSubgroup)) &&
       !add_if(codec.outside_subgroup(), PointStatus::kNotInSubgroup)))
    throw std::logic_error("the reference back end does not tell points apart");
  add(program, {parsed.all()}, true);
  if (!compressed || !group.decompress) return;
  const Table points = add(group.decompress, {parsed.all()}, true);
  const RowIndices on_curve{0, 2};
  add(group.in_subgroup, {points.gather(on_curve)}, true);
}

Table KnownAnswers::add(const core::Program& program, const std::vector<View>& inputs, bool decides) {
  Table joined(std::accumulate(program.input_words.begin(), program.input_words.end(), std::size_t{0}));
  for (std::size_t item = 0; item < inputs.begin()->size; ++item) {
    auto next = joined.append().begin();
    for (std::size_t i = 0; const std::size_t width : program.input_words) {
      const core::InputPort& port = inputs.at(i++).port;
      next = std::copy_n(port.words + port.stride * (port.rows != nullptr ? port.rows[item] : item), width,
                         next);
    }
  }
  Table outputs = answer(program, joined, kShortBound);
  programs_.push_back(&program);
  examples_.emplace(std::pair{&program, kShortBound}, Examples{std::move(joined), outputs, decides});
  return outputs;
}

Table KnownAnswers::answer(const core::Program& program, const Table& inputs, std::size_t bound) const {
  std::vector<core::InputPort> ports;
  for (core::InputPort port = inputs.all().port; const std::size_t width : program.input_words) {
    ports.push_back(port);
    port.words += width;
  }
  Table outputs(program.output_words.at(0), inputs.size());
  const core::OutputPort out = outputs.output();
  for (std::size_t item = 0; item < inputs.size(); ++item)
    reference_->run(program, {ports.data(), &out, item, 1, bound});
  return outputs;
}

std::vector<const core::Program*> KnownAnswers::programs() const { return programs_; }

const Examples* KnownAnswers::find(const core::Program& program, std::size_t bound) {
  const std::lock_guard lock(mutex_);
  const auto first = examples_.find({&program, kShortBound});
  if (first == examples_.end()) return nullptr;
  const std::pair key{&program, bound_of(program, bound)};
  if (!examples_.contains(key)) {
    const Examples& from = first->second;
    examples_.emplace(key, Examples{from.inputs, answer(program, from.inputs, bound), from.decides});
  }
  return &examples_.at(key);
}

}  // namespace pairslice::host::device
