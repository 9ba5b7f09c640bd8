#include "host/util/converter.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "pairslice/errors.hpp"

namespace pairslice::host {

Converter::Converter(const char* encoding) : descriptor_(iconv_open("UTF-8", encoding)) {
  if (reinterpret_cast<std::intptr_t>(descriptor_) == -1)
    throw IoError(std::string("this system's iconv cannot read ") + encoding + "; save the file as UTF-8");
}

bool Converter::convert(std::string_view& input, std::string& utf8) {
  std::array<char, 4096> buffer;
  int error = 0;
  while (error == 0 && !input.empty()) {
    // iconv does not write to its input. It is given no more than fits, since glibc would convert it twice.
    char* from = const_cast<char*>(input.data());
    const std::size_t offered = std::min(input.size(), buffer.size() / 3);
    std::size_t left = offered;
    char* to = buffer.data();
    std::size_t room = buffer.size();
    const bool failed = iconv(descriptor_, &from, &left, &to, &room) == static_cast<std::size_t>(-1);
    if (failed && (errno == EILSEQ || offered == input.size())) error = errno;
    utf8.append(buffer.data(), to);
    input.remove_prefix(offered - left);
  }
  return error != EILSEQ;
}

}  // namespace pairslice::host
