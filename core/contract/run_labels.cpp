#include "contract/run_labels.h"

namespace trainyard {

Strings tagLabels(const Json& tags)
{
    Strings labels;
    for (const auto& [name, value] : tags.items()) {
        if (!name.starts_with("mlflow."))
            labels.push_back(plainText(value).empty() ? name : phrase("%1=%2", name, plainText(value)));
    }
    return labels;
}

Json tagsFromLabels(const Strings& labels)
{
    Json tags = Json::object();
    for (const auto& label : labels) {
        const auto equals = label.find('=');
        tags[std::string(trimmed(label.substr(0, equals)))] =
            equals == std::string::npos ? "" : std::string(trimmed(label.substr(equals + 1)));
    }
    return tags;
}

std::string runTitle(const Json& run)
{
    const std::string name = run.value("name", "");
    return name.empty() ? run.value("pipeline", "") : name;
}

} // namespace trainyard
