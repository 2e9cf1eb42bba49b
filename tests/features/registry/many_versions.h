#pragma once

#include "base/content/digest.h"
#include "protocol/workspace.h"
#include "store/registry.h"

#include <random>

namespace trainyard {

// Gives the model `many` that many versions, without files, straight in the database of an idle engine. Every
// tenth has been champion, and the best roc_auc is version 7's.
inline void addManyVersions(const fs::path& folder, int count)
{
    Database database(Workspace::locate(folder).database());
    Registry registry(database);
    std::mt19937 random(1);
    std::uniform_real_distribution score(0.5, 0.95);
    database.transaction([&] {
        for (int number = 1; number <= count; ++number) {
            ModelVersion version{.name = "many",
                                 .digest = digestOf(toText(number)),
                                 .aliases = number % 10 == 0 ? Strings{"champion"} : Strings(),
                                 .description = phrase("Trial %1.", number),
                                 .labels = {{"fold", toText(number % 5)}},
                                 .origin = {.kind = api::OriginKind::Folder}};
            for (const auto* name :
                 {"accuracy", "f1", "log_loss", "pr_auc", "precision", "recall", "roc_auc"})
                version.metrics[name] = number == 7 ? 0.99 : score(random);
            registry.add(version);
        }
    });
}

} // namespace trainyard
