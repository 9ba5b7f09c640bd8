#include "host/api/key_file.hpp"

#include <fmt/format.h>

#include "host/io/key_reader.hpp"
#include "host/io/text_file.hpp"
#include "host/jobs/table.hpp"

namespace pairslice::host {

KeyFile read_key_file(Engine& engine, const Job& job, const std::string& path) {
  try {
    TextFile file(path, *job.interrupt);
    const auto task = open_task(job);
    KeyReader reader(file.stream, task->codec(task->group_of(FieldType::kPublicKey)).bytes);
    KeyFile keys{engine.load_keys(job, reader)};
    keys.titles = reader.titles();
    const KeyCounts counts = count_keys(*keys.table);
    if (counts.bad == counts.all)
      throw IoError("holds no valid key of this scheme; it needs one on each line, in hex");
    if (counts.bad != 0)
      keys.warning = fmt::format("{}: {} of {} keys are bad; records that use them are malformed", path,
                                 counts.bad, counts.all);
    return keys;
  } catch (const IoError& error) {
    throw IoError(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace pairslice::host
