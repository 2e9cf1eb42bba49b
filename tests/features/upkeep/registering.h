#pragma once

#include "support/sandbox.h"

namespace trainyard {

// Makes a version of `kept` from notes.txt and a word.
constexpr auto kRegistering = R"(
params: {word: first}
steps:
  notes: {uses: file, with: {path: notes.txt}}
  make:
    uses: command
    inputs: {notes: notes.file}
    outputs: {model: folder}
    run: [sh, -c, 'cat "$1" > "$2/notes"; echo "$3" | tee "$2/word"; echo "{\"n\": 7}" >> "$TRAINYARD_METRICS"',
          sh, "${{ inputs.notes }}", "${{ outputs.model }}", "${{ params.word }}"]
  register: {uses: model.register, inputs: {model: make.model}, with: {name: kept, aliases: [champion]}}
)";

inline fs::path modelOf(const Json& run)
{
    return plainText(run.at("steps").at("make").at("outputs").at("model").at("path"));
}

// Writes into a stored file, as a failing disk or a careless user would.
inline void overwrite(const fs::path& file, std::string_view content)
{
    fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
    writeFile(file, content);
}

} // namespace trainyard
