#include "features/comparison/step_changes.h"

#include "features/comparison/line_difference.h"
#include "qt/tr.h"

#include <set>

namespace trainyard {
namespace {

using api::ChangeKind;
using StepChanges = std::vector<api::StepChange>;

constexpr std::size_t kShortDigest = 12;

// Calls `changed` with each key whose values differ in the two maps. A missing value is null.
template <typename Map, typename Changed>
void forEachDifference(const Map& oldMap, const Map& newMap, Changed changed)
{
    const Json before = api::encode(oldMap);
    const Json after = api::encode(newMap);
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

// "churn.csv, 5000 rows, 3f2a9c0b71de"
Json fileText(const ProvenanceStep& step, const std::string& option)
{
    if (!step.files.contains(option))
        return {};
    Strings facts;
    if (const auto path = step.pathOf(option))
        facts.push_back(split(*path, '/').back());
    if (step.rows)
        facts.push_back(Tr::tr("%1 rows", *step.rows));
    facts.push_back(shortDigest(step.files.at(option)));
    return join(facts);
}

Json trialText(const ProvenanceStep& step)
{
    return step.trial ? Json(Tr::tr("best trial: %1", *step.trial)) : Json();
}

// A query is kept as its text and the values that are bound in it.
void addParameter(StepChanges& changes, const std::string& name, const Json& before, const Json& after)
{
    if (!before.contains("text") || !after.contains("text")) {
        changes.push_back({ChangeKind::Parameter, name, before, after});
        return;
    }
    if (before.at("text") != after.at("text"))
        changes.push_back({ChangeKind::Code, name, before.at("text"), after.at("text"),
                           lineDifference(plainText(before.at("text")), plainText(after.at("text")))});
    if (member(before, "values") != member(after, "values"))
        changes.push_back({ChangeKind::Parameter, name, member(before, "values"), member(after, "values")});
}

void addCommand(StepChanges& changes, const Strings& before, const Strings& after)
{
    if (before.size() != after.size()) {
        const auto line = [](const Strings& words) {
            return words.empty() ? Json() : Json(join(words, " "));
        };
        changes.push_back({ChangeKind::Parameter, "run", line(before), line(after)});
        return;
    }
    for (std::size_t word = 0; word < before.size(); ++word) {
        const bool afterFlag =
            word > 0 && before[word - 1] == after[word - 1] && before[word - 1].starts_with('-');
        if (before[word] != after[word])
            changes.push_back({ChangeKind::Parameter, afterFlag ? before[word - 1] : phrase("run[%1]", word),
                               before[word], after[word]});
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

api::StepChange codeChange(const std::string& path, const Json& before, const Json& after,
                           const TextOfDigest& textOf)
{
    const auto text = [&](const Json& entry) {
        return entry.is_null() ? std::optional(std::string()) : textOf(split(plainText(entry), ' ').front());
    };
    api::StepChange change{ChangeKind::Code, path, shortDigest(before), shortDigest(after)};
    const auto old = text(before);
    const auto current = text(after);
    if (old && current)
        change.lines = lineDifference(*old, *current);
    return change;
}

StepChanges stepChanges(const ProvenanceStep& before, const ProvenanceStep& after, const TextOfDigest& textOf)
{
    StepChanges changes;
    const bool sameType = before.uses == after.uses;
    if (!sameType)
        changes.push_back({ChangeKind::Code, "uses", before.uses, after.uses});
    if (before.trial.has_value() != after.trial.has_value())
        changes.push_back({ChangeKind::Parameter, "tune", trialText(before), trialText(after)});
    forEachDifference(before.files, after.files, [&](const std::string& name, const Json&, const Json&) {
        changes.push_back({ChangeKind::Data, name, fileText(before, name), fileText(after, name)});
    });
    forEachDifference(before.code, after.code,
                      [&](const std::string& path, const Json& old, const Json& current) {
                          changes.push_back(codeChange(path, old, current, textOf));
                      });
    forEachDifference(before.parameters, after.parameters,
                      [&](const std::string& name, const Json& old, const Json& current) {
                          // Two step types have different options, and their absence on one side says
                          // nothing.
                          if (sameType || (!old.is_null() && !current.is_null()))
                              addParameter(changes, name, old, current);
                      });
    if (!sameType)
        return changes;

    addCommand(changes, before.command, after.command);
    const auto addAs = [&](ChangeKind kind, const char* prefix) {
        return [&changes, kind, prefix](const std::string& name, const Json& old, const Json& current) {
            changes.push_back({kind, prefix + name, old, current});
        };
    };
    forEachDifference(before.env, after.env, addAs(ChangeKind::Parameter, "env "));
    forEachDifference(before.compute, after.compute, addAs(ChangeKind::Environment, ""));
    forEachDifference(before.packages, after.packages, addAs(ChangeKind::Environment, "package "));
    if (before.program && after.program && *before.program != *after.program)
        changes.push_back(
            {ChangeKind::Environment, "program", shortDigest(*before.program), shortDigest(*after.program)});
    return changes;
}

} // namespace trainyard
