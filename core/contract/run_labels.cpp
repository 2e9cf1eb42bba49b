#include "contract/run_labels.h"

namespace trainyard {

Strings tagLabels(const api::Texts& tags)
{
    Strings labels;
    for (const auto& [name, value] : tags) {
        if (!name.starts_with("mlflow."))
            labels.push_back(value.empty() ? name : phrase("%1=%2", name, value));
    }
    return labels;
}

api::Texts tagsFromLabels(const Strings& labels)
{
    api::Texts tags;
    for (const auto& label : labels) {
        const auto equals = label.find('=');
        tags[std::string(trimmed(label.substr(0, equals)))] =
            equals == std::string::npos ? "" : std::string(trimmed(label.substr(equals + 1)));
    }
    return tags;
}

api::TagChanges addingTags(const Strings& labels)
{
    const api::Texts tags = tagsFromLabels(labels);
    return {tags.begin(), tags.end()};
}

api::TagChanges removingTags(const Strings& labels)
{
    api::TagChanges changes;
    for (const auto& name : keysOf(tagsFromLabels(labels)))
        changes[name] = std::nullopt;
    return changes;
}

} // namespace trainyard
