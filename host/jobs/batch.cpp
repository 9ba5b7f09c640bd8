#include "host/jobs/batch.hpp"

#include <utility>

#include "host/crypto.hpp"

namespace pairslice::host {
namespace {

// The items of one launch of a Miller program.
struct Bundles {
  const core::Program* program;
  std::vector<RowIndices> ports;
  RowIndices places;  // of their values, among all products' factors
};

}  // namespace

Table Batch::map(const core::Group& group, const std::vector<core::ByteView>& messages,
                 std::string_view tag) const {
  Table mapped(group.hash.input_words.at(0));
  for (const core::ByteView message : messages) {
    group.prepare_hash(expand_message(message, tag, group.uniform_bytes), mapped.append());
  }
  return runner.run(group.hash, {mapped.all()});
}

Table Batch::hash(const core::Group& group, const std::vector<core::ByteView>& messages,
                  std::string_view tag) const {
  Table points = map(group, messages, tag);
  if (group.clear.instructions.empty()) return points;
  return runner.run(group.normalize, {runner.run(group.clear, {points.all()}).all()});
}

Bytes Batch::signed_bytes(core::ConstRow key, Bytes message) const {
  if (task.scheme.kind != Scheme::Kind::kAugmented) return message;
  const Bytes prefix = task.scheme.keys().compress(key);
  message.insert(message.begin(), prefix.begin(), prefix.end());
  return message;
}

Table Batch::sign(const Table& keys, std::vector<Bytes> messages, const Table& digits,
                  std::size_t count) const {
  for (std::size_t i = 0; i < messages.size(); ++i)
    messages[i] = signed_bytes(keys[i], std::move(messages[i]));
  const core::Group& group = task.scheme.signatures();
  return multiply(group, hash(group, {messages.begin(), messages.end()}, task.tag).all(), digits, count);
}

Table Batch::public_keys(const Table& digits, std::size_t count) const {
  const core::Group& group = task.scheme.keys();
  return multiply(group, broadcast(group.generator, digits.size()), digits, count);
}

Table Batch::multiply(const core::Group& group, const View& points, const Table& digits,
                      std::size_t count) const {
  return runner.run(group.normalize, {runner.run(group.scale, {points, digits.all()}, count).all()});
}

Table Batch::pair(const View& p, const View& q) const {
  return runner.run(task.curve.pairing.finish, {runner.miller(task.curve.pairing, p, q).all()});
}

// Pairs share a loop only if that leaves no lanes idle.
Table Batch::miller_products(const Table& g1, const RowIndices& p, const Table& g2, const RowIndices& q,
                             std::vector<std::size_t> sizes) const {
  const core::Pairing& pairing = task.curve.pairing;
  std::vector<Bundles> launches;
  for (const core::Program& program : pairing.shared) {
    const std::size_t ports = program.input_words.size();
    if (2 * p.size() >= ports * runner.lanes())
      launches.push_back({&program, std::vector<RowIndices>(ports)});
  }
  launches.push_back({&pairing.miller, std::vector<RowIndices>(2)});

  RowIndex factors = 0;
  for (std::size_t next = 0; std::size_t & size : sizes) {
    const std::size_t end = next + std::exchange(size, 0);
    for (auto& [program, ports, places] : launches) {
      for (; end - next >= ports.size() / 2; ++size) {
        for (std::size_t port = 0; port < ports.size(); port += 2, ++next) {
          ports[port].push_back(p[next]);
          ports[port + 1].push_back(q[next]);
        }
        places.push_back(factors++);
      }
    }
  }

  Table values(pairing.miller.output_words.at(0));
  RowIndices order(factors);
  for (const auto& [program, ports, places] : launches) {
    std::vector<View> inputs;
    inputs.reserve(ports.size());
    for (const RowIndices& rows : ports) inputs.push_back((inputs.size() % 2 == 0 ? g1 : g2).gather(rows));
    for (auto row = static_cast<RowIndex>(values.size()); const RowIndex place : places) order[place] = row++;
    values.append(ports.size() == 2 ? runner.miller(pairing, inputs[0], inputs[1])
                                    : runner.run(*program, inputs));
  }
  return runner.reduce(pairing.multiply, std::move(values), std::move(order), std::move(sizes));
}

std::vector<bool> Batch::are_one(const Table& miller_values) const {
  const Table values = runner.run(task.curve.pairing.finish, {miller_values.all()});
  std::vector<bool> ones(values.size());
  for (std::size_t i = 0; i < ones.size(); ++i) ones[i] = task.curve.pairing.is_one(values[i]);
  return ones;
}

}  // namespace pairslice::host
