#include "launch/target_kinds.h"

#include "base/units.h"
#include "qt/tr.h"

#include <algorithm>

namespace trainyard {
namespace {

using enum TargetSetting::Kind;

TargetKind withCommonSettings(TargetKind kind)
{
    kind.settings.insert(
        kind.settings.end(),
        {{"setup", Tr::tr("Setup"),
          Tr::tr("A line for a bash login shell on each node, before a step starts, such as: . "
                 "venv/bin/activate")},
         {"programs", Tr::tr("Programs"),
          Tr::tr("A folder on the nodes with Trainyard's agent and workers. Without it, this machine's are "
                 "sent")},
         {"interface", Tr::tr("Interface"),
          Tr::tr("The network interface between nodes, such as ib0. Without it, one that all are on")},
         {"keep-files", Tr::tr("Keep files for"),
          Tr::tr("Inputs and programs that no job has needed for this long are removed; by default 14d"),
          Duration}});
    return kind;
}

double secondsIn(const std::string& text)
{
    constexpr double kLongest = 1e9;
    const double seconds = parseDuration(text).value_or(0);
    return seconds > 0 && seconds < kLongest ? seconds : 0;
}

std::string checkedText(const TargetSetting& setting, const Json& value)
{
    constexpr std::size_t kLongest = 8192;
    std::string text(trimmed(plainText(value)));
    if (value.is_structured() || text.size() > kLongest || text.find('\0') != std::string::npos)
        throw badInput(Tr::tr("`%1` takes text of at most %2 bytes.", setting.name, kLongest));
    if (text.empty())
        return text;
    if (setting.name == "programs" && !text.starts_with('/'))
        throw badInput(Tr::tr("`programs` must be a whole path on the nodes, not '%1'.", shortened(text)));
    if (setting.kind == Duration && secondsIn(text) == 0) {
        throw badInput(
            Tr::tr("`%1` must be a time such as 90m or 12h, not '%2'.", setting.name, shortened(text)));
    }
    return setting.kind == Path ? fs::absolute(text).native() : text;
}

Json checkedValue(const TargetSetting& setting, const Json& value)
{
    if (setting.kind != List) {
        const std::string text = checkedText(setting, value);
        return text.empty() ? Json() : Json(text);
    }
    Json texts;
    for (const auto& item : value) {
        if (const std::string text = checkedText(setting, item); !text.empty())
            texts.push_back(text);
    }
    return texts;
}

} // namespace

const std::vector<TargetKind>& targetKinds()
{
    static const std::vector<TargetKind> kinds = {
        withCommonSettings(sshKind()),
        withCommonSettings(slurmKind()),
        withCommonSettings(rayKind()),
        withCommonSettings(kubernetesKind()),
    };
    return kinds;
}

const TargetKind& targetKind(const std::string& name)
{
    Strings names;
    for (const auto& kind : targetKinds()) {
        if (names.emplace_back(kind.name) == name)
            return kind;
    }
    throw badInput(Tr::tr("There is no kind of target '%1'.", shortened(name)) + suggestion(name, names));
}

Json checkedSettings(const TargetKind& kind, const Json& settings)
{
    if (!settings.is_object())
        throw badInput(Tr::tr("A target's `settings` must be an object."));
    Json checked = Json::object();
    Strings names;
    for (const auto& setting : kind.settings) {
        const Json& given = member(settings, names.emplace_back(setting.name));
        if (Json value = given.is_null() ? Json() : checkedValue(setting, given); !value.is_null())
            checked[setting.name] = std::move(value);
        else if (setting.required)
            throw badInput(Tr::tr("A target of the kind %1 needs `%2`.", kind.name, setting.name));
    }
    for (const auto& given : settings.items()) {
        if (!contains(names, given.key()))
            throw badInput(
                Tr::tr("A target of the kind %1 has no setting `%2`.", kind.name, shortened(given.key())) +
                suggestion(given.key(), names));
    }
    return checked;
}

std::string settingText(const Json& settings, const std::string& name)
{
    return settings.value(name, "");
}

Strings settingList(const Json& settings, const std::string& name)
{
    return settings.value(name, Strings());
}

double settingSeconds(const Json& settings, const std::string& name)
{
    return settings.contains(name) ? secondsIn(settingText(settings, name)) : 0;
}

double keepSecondsOf(const Json& settings)
{
    return secondsIn(settings.value("keep-files", "14d"));
}

double patienceOf(const Json& settings)
{
    return secondsIn(settings.value("patience", "10m"));
}

} // namespace trainyard
