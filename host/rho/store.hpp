// The trails of one challenge, in the file `points` of a folder. docs/rho.md has the format.
#pragma once

#include <functional>
#include <string>

#include "host/rho/plan.hpp"
#include "host/rho/trail.hpp"
#include "host/util/files.hpp"

namespace pairslice::host::rho {

// Failures throw IoError. A file that is refused stays as it is.
class Store {
 public:
  enum class Access : std::uint8_t {
    kRead,   // while others may append
    kAppend  // alone; makes the folder and the file
  };

  Store(const std::string& folder, const Challenge& challenge, const Plan& plan, Access access,
        const std::function<void(const std::string&)>& warn = nullptr);

  [[nodiscard]] const std::string& path() const { return path_; }
  // Whole ones, damaged or not.
  [[nodiscard]] std::uint64_t records() const { return records_; }

  // Shows the sound records to `visit`, for as long as that returns true. Returns the number of damaged ones.
  std::uint64_t read(const std::function<bool(const Trail&)>& visit) const;
  // They survive the process at once, and the machine after sync().
  void append(std::span<const Trail> trails);
  void sync();

 private:
  void require(bool success, const char* verb) const;
  [[nodiscard]] Bytes read_at(std::uint64_t offset, std::size_t most) const;
  void write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes);
  void check_header(const Bytes& found, const Bytes& expected) const;
  [[nodiscard]] std::optional<Trail> decode(std::span<const std::uint8_t> record) const;

  const Curve& curve_;
  const Plan& plan_;
  std::string path_;
  Descriptor file_;
  std::uint64_t records_ = 0;
};

}  // namespace pairslice::host::rho
