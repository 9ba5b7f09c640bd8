#include "host/rho/store.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::rho {
namespace {

constexpr std::string_view kMagic = "pairslice rho points";
constexpr std::uint64_t kVersion = 1;
constexpr std::size_t kSmallBytes = 4;  // of the version, the limit and a checksum
constexpr std::size_t kEndBytes = 20;
constexpr std::size_t kRecordBytes = kNumberBytes + kEndBytes + kSmallBytes;
constexpr std::size_t kHeaderBytes = 2 * kRecordBytes;

Bytes sealed(std::initializer_list<Bytes> parts) {
  Bytes bytes;
  for (const Bytes& part : parts) std::ranges::copy(part, std::back_inserter(bytes));
  std::ranges::copy(big_endian(crc32_z(0, bytes.data(), bytes.size()), kSmallBytes),
                    std::back_inserter(bytes));
  return bytes;
}

bool is_sealed(std::span<const std::uint8_t> bytes) {
  return crc32_z(0, bytes.data(), bytes.size() - kSmallBytes) == from_big_endian(bytes.last(kSmallBytes));
}

}  // namespace

Store::Store(const std::string& folder, const Challenge& challenge, const Plan& plan, Access access,
             const std::function<void(const std::string&)>& warn)
    : curve_(challenge.curve), plan_(plan), path_(std::filesystem::path(folder) / "points") {
  const bool appends = access == Access::kAppend;
  if (std::error_code error; appends && !std::filesystem::create_directories(folder, error) && error)
    throw IoError(fmt::format("cannot make the folder {}: {}", folder, error.message()));
  // Without O_NONBLOCK, a named pipe would wait for a writer.
  file_ =
      Descriptor(open(path_.c_str(), (appends ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC | O_NONBLOCK, 0666));
  require(*file_ >= 0, "open");
  if (appends) lock_file(*file_, path_, warn);
  struct stat status {};
  require(fstat(*file_, &status) == 0, "read");
  if (!S_ISREG(status.st_mode)) throw IoError(fmt::format("{} is not a regular file", path_));

  const Bytes header = sealed({Bytes(kMagic.begin(), kMagic.end()), big_endian(kVersion, kSmallBytes),
                               challenge.identity(), big_endian(plan.limit, kSmallBytes)});
  const Bytes found = read_at(0, kHeaderBytes);
  check_header(found, header);
  records_ = (std::max<std::uint64_t>(status.st_size, kHeaderBytes) - kHeaderBytes) / kRecordBytes;
  if (!appends || found == header) return;
  write_at(0, header);
  sync();
  sync_folder(path_);
}

void Store::require(bool success, const char* verb) const { require_call(success, verb, path_); }

// A file that holds only the start of the right header is a store whose first write was cut short.
void Store::check_header(const Bytes& found, const Bytes& expected) const {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(found, expected).in1 - found.begin());
  if (same == found.size()) return;
  const auto refuse = [&](std::string_view why) { throw IoError(fmt::format("{} {}", path_, why)); };
  if (same < kMagic.size()) refuse("is not a store of distinguished points");
  if (same < kMagic.size() + kSmallBytes) refuse("has a format that this release does not know");
  if (found.size() < kHeaderBytes || !is_sealed(found)) refuse("has a damaged header");
  refuse(same < kHeaderBytes - 2 * kSmallBytes ? "was made for another challenge"
                                               : "was made with another weight for distinguished points");
}

Bytes Store::read_at(std::uint64_t offset, std::size_t most) const {
  Bytes bytes(most);
  std::size_t size = 0;
  while (size < most) {
    const ssize_t count = pread(*file_, &bytes[size], most - size, static_cast<off_t>(offset + size));
    if (count == 0) break;
    require(count > 0 || errno == EINTR, "read");
    size += std::max<ssize_t>(count, 0);
  }
  bytes.resize(size);
  return bytes;
}

void Store::write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(*file_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    require(count >= 0 || errno == EINTR, "write");
    done += std::max<ssize_t>(count, 0);
  }
}

std::optional<Trail> Store::decode(std::span<const std::uint8_t> record) const {
  const std::optional<Element> end =
      Element::from_big_endian(record.subspan(kNumberBytes, kEndBytes), curve_.field().degree());
  if (!is_sealed(record) || !end || !plan_.distinguishes(*end) || curve_.field().least_turn(*end) != *end)
    return std::nullopt;
  return Trail{from_big_endian(record.first(kNumberBytes)), *end};
}

std::uint64_t Store::read(const std::function<bool(const Trail&)>& visit) const {
  constexpr std::uint64_t kAtOnce = 8192;
  std::uint64_t damaged = 0;
  for (std::uint64_t first = 0, all = records_; first < all; first += kAtOnce) {
    const Bytes bytes =
        read_at(kHeaderBytes + first * kRecordBytes, std::min(kAtOnce, all - first) * kRecordBytes);
    for (std::span rest(bytes); rest.size() >= kRecordBytes; rest = rest.subspan(kRecordBytes)) {
      const std::optional<Trail> trail = decode(rest.first(kRecordBytes));
      if (trail && !visit(*trail)) return damaged;
      damaged += trail ? 0 : 1;
    }
  }
  return damaged;
}

// This writes over a torn last record.
void Store::append(std::span<const Trail> trails) {
  Bytes bytes;
  for (const Trail& trail : trails)
    std::ranges::copy(sealed({big_endian(trail.seed), trail.end.big_endian(kEndBytes)}),
                      std::back_inserter(bytes));
  write_at(kHeaderBytes + records_ * kRecordBytes, bytes);
  records_ += trails.size();
}

void Store::sync() { require(fsync(*file_) == 0 || errno == EINVAL, "write"); }

}  // namespace pairslice::host::rho
