// Turns text of another encoding into UTF-8, through the C library's iconv.
#pragma once

#include <iconv.h>

#include <string>
#include <string_view>

namespace pairslice::host {

class Converter {
 public:
  // Throws IoError if the system lacks the encoding.
  explicit Converter(const char* encoding);
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(descriptor_); }

  // Takes characters off the front of `input`, and appends them to `utf8`. Returns false if it has stopped at
  // bytes that are no character. Otherwise at most the start of one is left.
  bool convert(std::string_view& input, std::string& utf8);

 private:
  iconv_t descriptor_;
};

}  // namespace pairslice::host
