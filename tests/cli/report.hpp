// Reports of `bench`, as tests write them.
#pragma once

#include <string>

namespace pairslice::test {

// A report with these members, and the rest empty.
inline std::string report_with(const std::string& members) {
  std::string text = "{" + members;
  for (const std::string member :
       {R"("schema":1)", R"("version":"0.1.0")", R"("cpu":"")", R"("cores":2)", R"("ghz":0)",
        R"("system":"")", R"("compiler":"")", R"("date":"")", R"("jobs":[])", R"("field":[])",
        R"("batches":[])", R"("latency":[])", R"("devices":[])", R"("unmeasured":[])"}) {
    if (members.find(member.substr(0, member.find(':') + 1)) == std::string::npos) text += "," + member;
  }
  return text + "}";
}

}  // namespace pairslice::test
