#include "features/triggers/event_source.h"

#include <map>

namespace trainyard {
namespace {

// For a kind whose events are delivered to the dispatcher.
class PassiveSource : public EventSource {
public:
    SourceNews look(const Json& cursor, double /*now*/, std::size_t /*room*/) override
    {
        return {.cursor = cursor};
    }
};

std::unique_ptr<EventSource> openPassive(Database& /*database*/, const Json& /*settings*/)
{
    return std::make_unique<PassiveSource>();
}

} // namespace

const SourceType& sourceType(const std::string& kind)
{
    static const std::map<std::string, SourceType> types = {
        {"schedule", scheduleSource()}, {"folder", folderSource()}, {"bucket", bucketSource()},
        {"success", successSource()},   {"alias", aliasSource()},   {"drift", alertSource()},
        {"webhook", {openPassive}}};
    return types.at(kind);
}

} // namespace trainyard
