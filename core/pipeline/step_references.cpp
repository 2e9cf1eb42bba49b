#include "pipeline/step_references.h"

#include "pipeline/condition.h"
#include "pipeline/own_code.h"
#include "pipeline/step_fields.h"

namespace trainyard {
namespace {

using Mention = std::function<void(TemplatePart&)>;

// Text that cannot be read stays as it is, for validation to point at.
void rewriteText(std::string& text, const std::function<std::string()>& rewritten)
{
    try {
        text = rewritten();
    } catch (const Error&) {
        return;
    }
}

void redirectPlaceholders(YamlNode& node, const Mention& mention)
{
    for (auto& item : node.items)
        redirectPlaceholders(item, mention);
    for (auto& entry : node.entries)
        redirectPlaceholders(entry.value, mention);
    rewriteText(node.text, [&] {
        Template parts = parseTemplate(node.text);
        const std::string before = templateSource(parts);
        for (auto& part : parts) {
            if (!part.scope.empty())
                mention(part);
        }
        return templateSource(parts) == before ? node.text : templateSource(parts);
    });
}

// Returns whether the link is gone.
bool redirectLink(YamlNode& node, const std::function<void(Link&)>& redirect)
{
    Link link = linkIn(node);
    if (link.step.empty())
        return false;
    redirect(link);
    node.text = link.step.empty() || link.port.empty() ? link.step : link.text();
    return link.step.empty();
}

} // namespace

Redirection Redirection::ofRenames(const std::map<std::string, std::string>& newIds)
{
    const auto rename = [newIds](std::string& id) {
        if (const auto found = newIds.find(id); found != newIds.end())
            id = found->second;
    };
    return {[rename](Link& link) { rename(link.step); },
            [rename](TemplatePart& part) {
                if (part.scope == "steps" || part.scope == "status")
                    rename(part.text);
            }};
}

YamlNode Redirection::applyTo(YamlNode step) const
{
    for (auto& [key, value, merged] : step.entries) {
        if (key.text == "inputs") {
            for (auto& input : std::exchange(value.entries, {})) {
                if (!redirectLink(input.value, link))
                    value.entries.push_back(std::move(input));
            }
        } else if (key.text == "after") {
            redirectLink(value, link);
            std::set<std::string> seen;
            for (auto& item : std::exchange(value.items, {})) {
                if (!redirectLink(item, link) && seen.insert(item.text).second)
                    value.items.push_back(std::move(item));
            }
        } else if (key.text == "if") {
            rewriteText(value.text, [&text = value.text, this] { return withReferences(text, mention); });
        } else if (key.text != "steps" && key.text != "description" && key.text != kInlineScript) {
            redirectPlaceholders(value, mention);
        }
    }
    std::erase_if(step.entries, [](const YamlEntry& entry) {
        return (entry.key.text == "inputs" || entry.key.text == "after") && entry.value.text.empty() &&
               entry.value.entries.empty() && entry.value.items.empty();
    });
    return step;
}

} // namespace trainyard
