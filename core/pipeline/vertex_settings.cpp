#include "pipeline/vertex_settings.h"

#include "base/error.h"
#include "contract/serialise.h"
#include "qt/tr.h"

namespace trainyard {

std::optional<VertexSettings> readVertexSettings(const YamlNode& document, Problems& problems)
{
    const YamlNode& written = document[kVertexKey];
    if (written.isNull())
        return std::nullopt;
    try {
        auto settings = api::decode<VertexSettings>(written.toJson());
        if (settings.version != VertexSettings().version)
            throw badInput(Tr::tr("It was written by a newer version of Trainyard."));
        return settings;
    } catch (const Error& error) {
        problems.push_back({std::max(written.line, 1), 1, {}, kVertexKey, error.what()});
        return std::nullopt;
    }
}

} // namespace trainyard
