// What files that must outlast a crash have in common.
#pragma once

#include <string>

namespace pairslice::host {

// Unless a system call had `success`, throws IoError with errno's reason: "cannot <verb> <path>: ...".
void require_call(bool success, const char* verb, const std::string& path);

// Makes a new name for `path` last. Some file systems cannot, and then it lasts when they see fit.
void sync_folder(const std::string& path);

// Throws IoError if another run holds the lock. A lock goes with its process. Where the file system has none,
// runs are not kept apart.
void lock_file(int descriptor, const std::string& path);

}  // namespace pairslice::host
