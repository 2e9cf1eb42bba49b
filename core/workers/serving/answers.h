#pragma once

#include "model_format/categories.h"

namespace trainyard {

// Returns a built-in model's class or value, or whatever a user's own server returned.
inline Json answerIn(const Json& prediction)
{
    return prediction.is_object() && prediction.contains("prediction") ? prediction.at("prediction")
                                                                       : prediction;
}

// Whether `value` is the predicted class, in any spelling that does not name another of the model's classes.
inline bool isAnswer(const Json& prediction, const Json& value, const Notation& notation = {})
{
    const std::string answer = plainText(answerIn(prediction));
    if (answer == plainText(value))
        return true;
    const Json& graded = member(prediction, "probabilities");
    const Strings classes =
        graded.is_object() ? keysOf(graded.get_ref<const Json::object_t&>()) : Strings{answer};
    const auto place = Categories(classes).find(plainText(value), notation);
    return place && classes[*place] == answer;
}

// Returns the NAME@VERSION of a line of the request log.
inline std::string versionOfEntry(const Json& entry)
{
    return phrase("%1@%2", plainText(entry.at("model")), plainText(entry.at("model_version")));
}

} // namespace trainyard
