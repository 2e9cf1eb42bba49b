#include "model_format/entities.h"

#include "model_format/words.h"
#include "protocol/worker_job.h"

namespace trainyard {
namespace {

enum class EntityName : std::uint8_t { None, Possible, Certain };

EntityName entityNameOf(const std::string& name)
{
    Strings words = wordsOf(name);
    const bool numbered =
        !words.empty() && contains(Strings{"id", "uuid", "guid", "key", "no", "nr", "number"}, words.back());
    if (numbered && words.size() == 1)
        return words.back().ends_with("id") ? EntityName::Certain : EntityName::None;
    if (numbered)
        words.pop_back();
    for (const std::string entity :
         {"customer", "client", "patient", "subject", "participant", "user", "account", "person", "member",
          "employee", "student", "household", "subscriber"}) {
        if (!words.empty() && (words.back() == entity || words.back() == entity + "id"))
            return EntityName::Certain;
    }
    return numbered ? EntityName::Possible : EntityName::None;
}

} // namespace

Strings repeatingEntity(const Strings& columns, const std::function<ValueCounts(const std::string&)>& count)
{
    // With fewer values, or more rows for each, it is a category.
    constexpr std::int64_t kLeastEntities = 30;
    constexpr std::int64_t kMostRowsOfEach = 200;
    for (const EntityName wanted : {EntityName::Certain, EntityName::Possible}) {
        for (const auto& column : columns) {
            if (entityNameOf(column) != wanted)
                continue;
            const auto [all, rows, entities] = count(column);
            if (entities < kLeastEntities || rows * 100 < entities * 105 || rows > entities * kMostRowsOfEach)
                continue;
            const std::string finding =
                phrase("'%1' repeats: %2 rows have %3 of its values.", column, rows, entities);
            if (wanted == EntityName::Certain && all == rows) {
                logWarning(finding +
                           " The rows of each stay in one part, so that the test rows are new to the model. "
                           "For a split row by row, set `group: []`.");
                return {column};
            }
            logWarning(
                phrase("%1 A random split puts them on both sides, which may flatter the scores. Set `group: "
                       "[%2]` to keep them together, or `group: []` if that is meant.",
                       finding, column));
            return {};
        }
    }
    return {};
}

} // namespace trainyard
