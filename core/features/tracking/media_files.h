#pragma once

#include "store/media_store.h"
#include "store/storage.h"

// MLflow has no media of its own: it logs files, and their names say what they are.
namespace trainyard {

// Goes by the name alone, so a table in JSON counts as text.
std::optional<api::MediaKind> mediaKindOfFile(std::string_view path);

// Returns the media among the files that the step has logged, sorted by name, kind and training step.
std::vector<LoggedMedia> mediaAmongFiles(Storage& storage, std::int64_t step);

} // namespace trainyard
