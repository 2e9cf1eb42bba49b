#pragma once

#include "client/media_requests.h"
#include "support/tracking.h"

namespace trainyard {

// The interpreter that has packaging/pip-loggers.txt.
inline fs::path loggersPython(const Sandbox& box)
{
    static const fs::path folder =
        trimmed(box.execute(sourceFolder() / "packaging/setup.sh", {"python", "loggers"}).out);
    return folder / "bin/python";
}

// ["NAME KIND", training steps] of all that the run has logged.
inline Json mediaOf(const Sandbox& box, const Json& run)
{
    Json all = Json::object();
    for (const auto& series : box.json({"runs", "media", plainText(run)}))
        all[phrase("%1 %2", plainText(member(series, "name")), plainText(member(series, "kind")))] =
            member(series, "at");
    return all;
}

inline Json mediaItemsOf(const Sandbox& box, const api::ReadMedia& asked)
{
    return api::encode(clientOf(box)->call(api::readMedia, asked)).at("items");
}

} // namespace trainyard
