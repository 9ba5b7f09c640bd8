#include "host/jobs/batch.hpp"

#include "host/crypto.hpp"

namespace pairslice::host {

Table Batch::hash(const core::Group& group, const std::vector<core::ByteView>& messages,
                  std::string_view tag) const {
  Table mapped(group.hash.input_words.at(0));
  for (const core::ByteView message : messages) {
    group.prepare_hash(expand_message(message, tag, group.uniform_bytes), mapped.append());
  }
  return runner.run(group.hash, {mapped.all()});
}

Table Batch::multiply(const core::Group& group, const View& points, const Table& digits,
                      std::size_t count) const {
  return runner.run(group.normalize, {runner.run(group.scale, {points, digits.all()}, count).all()});
}

Table Batch::pair(const View& p, const View& q) const {
  return runner.run(task.curve.pairing.finish, {runner.miller(task.curve.pairing, p, q).all()});
}

}  // namespace pairslice::host
