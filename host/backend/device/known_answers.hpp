// Rows with known results for each of a curve's programs: what a device is tested with.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "host/backend/backend.hpp"
#include "host/util/table.hpp"

namespace pairslice::host::device {

inline constexpr std::size_t kMostExamples = 3;

struct Examples {
  Table inputs;  // the rows of all ports, joined
  Table outputs;
  bool decides = false;  // the program accepts or refuses, and here are rows of each kind
};

// The answers come from `reference`, which the tests hold to outside vectors. Safe to use from several
// threads.
class KnownAnswers {
 public:
  KnownAnswers(const core::Curve& curve, std::shared_ptr<Backend> reference);

  [[nodiscard]] std::vector<const core::Program*> programs() const;
  // Null for a program that is not the curve's.
  const Examples* find(const core::Program& program, std::size_t bound);

  // For Group::scalar_mul, where no job has chosen one.
  static constexpr std::size_t kShortBound = 6;

 private:
  Table add(const core::Program& program, const std::vector<View>& inputs, bool decides = false);
  // Returns two points of the group.
  Table add_group(const core::Group& group);
  void add_sums(const core::Group& group, const Table& points, const Table& digits);
  void add_decoding(const core::Group& group);
  void add_decoding(const core::Group& group, const core::Program& program, const core::Codec& codec);
  [[nodiscard]] Table answer(const core::Program& program, const Table& inputs, std::size_t bound) const;

  const core::Curve& curve_;
  std::shared_ptr<Backend> reference_;
  std::vector<const core::Program*> programs_;
  std::mutex mutex_;
  std::map<std::pair<const core::Program*, std::size_t>, Examples> examples_;
};

}  // namespace pairslice::host::device
