// What files that must outlast a crash have in common.
#pragma once

#include <functional>
#include <string>
#include <utility>

namespace pairslice::host {

// Unless a system call had `success`, throws IoError with errno's reason: "cannot <verb> <path>: ...".
void require_call(bool success, const char* verb, const std::string& path);

// Flushes the folder of `path`, so that a new name in it outlasts a crash. Some file systems cannot, and then
// store the name when they see fit.
void sync_folder(const std::string& path);

// Throws IoError if another run holds the lock. A lock goes with its process. Where the file system gives
// none, `warn` is told that runs are not kept apart.
void lock_file(int descriptor, const std::string& path, const std::function<void(const std::string&)>& warn);

// An open file, which is closed with this.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int operator*() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

}  // namespace pairslice::host
