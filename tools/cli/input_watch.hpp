// Notices an input that changes while the job runs.
#pragma once

#include <map>
#include <vector>

#include "host/util/file_stamp.hpp"

namespace pairslice::cli {

// Each check throws IoError.
class InputWatch {
 public:
  explicit InputWatch(const std::vector<std::string>& paths);

  void require_unchanged() const;
  // An input may have grown, as a log does, or been removed. Neither hides a record that it had.
  void require_intact() const;

 private:
  std::map<std::string, std::optional<host::FileStamp>> stamps_;
};

}  // namespace pairslice::cli
