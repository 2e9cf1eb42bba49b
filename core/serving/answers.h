#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

// A built-in model's class or value, and whatever a user's own server has given.
inline Json answerIn(const Json& prediction)
{
    return prediction.is_object() && prediction.contains("prediction") ? prediction.at("prediction")
                                                                       : prediction;
}

// NAME@VERSION, of a line of the request log.
inline std::string versionOfEntry(const Json& entry)
{
    return phrase("%1@%2", plainText(entry.at("model")), plainText(entry.at("model_version")));
}

} // namespace trainyard
