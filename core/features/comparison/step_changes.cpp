#include "features/comparison/step_changes.h"

#include "features/comparison/line_difference.h"
#include "qt/tr.h"

#include <set>

namespace trainyard {
namespace {

constexpr std::size_t kShortDigest = 12;

// Calls `changed` with each key whose values differ.
template <typename Changed>
void forEachDifference(const Json& before, const Json& after, Changed changed)
{
    std::set<std::string> keys;
    for (const Json* side : {&before, &after}) {
        for (const auto& entry : side->items())
            keys.insert(entry.key());
    }
    for (const auto& key : keys) {
        if (member(before, key) != member(after, key))
            changed(key, member(before, key), member(after, key));
    }
}

Json change(const char* kind, const std::string& name, const Json& before, const Json& after)
{
    return {{"kind", kind}, {"name", name}, {"before", before}, {"after", after}};
}

// "churn.csv, 5000 rows, 3f2a9c0b71de"
Json fileText(const Json& step, const std::string& option)
{
    Json digest = shortDigest(member(member(step, "files"), option));
    if (digest.is_null())
        return digest;
    Strings facts;
    if (const Json& path = member(member(step, "paths"), option); path.is_string())
        facts.push_back(split(plainText(path), '/').back());
    if (step.contains("rows"))
        facts.push_back(Tr::tr("%1 rows", step.at("rows").get<std::int64_t>()));
    facts.push_back(digest);
    return join(facts);
}

Json trialText(const Json& step)
{
    return step.contains("trial") ? Json(Tr::tr("best trial: %1", plainText(step.at("trial")))) : Json();
}

// A query is kept as its text and the values that are bound in it.
void addParameter(Json& changes, const std::string& name, const Json& before, const Json& after)
{
    if (!before.contains("text") || !after.contains("text")) {
        changes.push_back(change("parameter", name, before, after));
        return;
    }
    if (before.at("text") != after.at("text")) {
        changes.push_back(change("code", name, before.at("text"), after.at("text")));
        changes.back()["lines"] = lineDifference(plainText(before.at("text")), plainText(after.at("text")));
    }
    if (member(before, "values") != member(after, "values"))
        changes.push_back(change("parameter", name, member(before, "values"), member(after, "values")));
}

Json codeChange(const std::string& path, const Json& before, const Json& after, const TextOfDigest& textOf)
{
    const auto text = [&](const Json& entry) {
        return entry.is_null() ? std::optional(std::string()) : textOf(split(plainText(entry), ' ').front());
    };
    Json found = change("code", path, shortDigest(before), shortDigest(after));
    const auto old = text(before);
    const auto current = text(after);
    if (old && current)
        found["lines"] = lineDifference(*old, *current);
    return found;
}

void addCommand(Json& changes, const Json& before, const Json& after)
{
    if (before == after)
        return;
    if (before.size() != after.size()) {
        const auto line = [](const Json& words) { return words.is_null() ? words : Json(join(words, " ")); };
        changes.push_back(change("parameter", "run", line(before), line(after)));
        return;
    }
    for (std::size_t word = 0; word < before.size(); ++word) {
        const bool afterFlag =
            word > 0 && before[word - 1] == after[word - 1] && plainText(before[word - 1]).starts_with('-');
        if (before[word] != after[word])
            changes.push_back(change("parameter",
                                     afterFlag ? plainText(before[word - 1]) : phrase("run[%1]", word),
                                     before[word], after[word]));
    }
}

} // namespace

Json shortDigest(const Json& digest)
{
    if (digest.is_null())
        return digest;
    const std::string text = plainText(digest);
    return text.substr(0, kShortDigest) + (text.ends_with(" x") ? " executable" : "");
}

Json stepChanges(const Json& before, const Json& after, const TextOfDigest& textOf)
{
    Json changes = Json::array();
    const auto compare = [&](const char* part, auto changed) {
        forEachDifference(member(before, part), member(after, part), changed);
    };
    const bool sameType = member(before, "uses") == member(after, "uses");
    if (!sameType)
        changes.push_back(change("code", "uses", member(before, "uses"), member(after, "uses")));
    if (before.contains("trial") != after.contains("trial"))
        changes.push_back(change("parameter", "tune", trialText(before), trialText(after)));
    compare("files", [&](const std::string& name, const Json&, const Json&) {
        changes.push_back(change("data", name, fileText(before, name), fileText(after, name)));
    });
    compare("code", [&](const std::string& path, const Json& old, const Json& current) {
        changes.push_back(codeChange(path, old, current, textOf));
    });
    compare("parameters", [&](const std::string& name, const Json& old, const Json& current) {
        // Two step types have different options, and their absence on one side says nothing.
        if (sameType || (!old.is_null() && !current.is_null()))
            addParameter(changes, name, old, current);
    });
    if (!sameType)
        return changes;

    addCommand(changes, member(before, "command"), member(after, "command"));
    for (const auto& [part, kind, prefix] : {std::tuple("env", "parameter", "env "),
                                             {"compute", "environment", ""},
                                             {"packages", "environment", "package "}}) {
        compare(part, [&, kind = kind, prefix = prefix](const std::string& name, const Json& old,
                                                        const Json& current) {
            changes.push_back(change(kind, prefix + name, old, current));
        });
    }
    if (before.contains("program") && after.contains("program") &&
        before.at("program") != after.at("program"))
        changes.push_back(change("environment", "program", shortDigest(member(before, "program")),
                                 shortDigest(member(after, "program"))));
    return changes;
}

} // namespace trainyard
