#include "pipeline/triggers/trigger.h"

#include "pipeline/importers/importers.h"
#include "pipeline/names.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

constexpr int kTriggerVersion = 1;

void requireKnownVersion(int version)
{
    if (version != kTriggerVersion)
        throw badInput(Tr::tr("The trigger was made by a newer version of Trainyard."));
}

std::string chosen(const std::string& what, const std::string& given, const Strings& choices)
{
    if (!contains(choices, given))
        throw badInput(Tr::tr("`%1` is one of %2, not '%3'.", what, join(choices), shortened(given)));
    return given;
}

Json settingValue(const TriggerSetting& setting, const Json& given)
{
    constexpr double kLargestNumber = 1e6;
    const std::string text(given.is_null() ? "" : trimmed(plainText(given)));
    if (text.empty() && setting.fallback.is_null())
        throw badInput(Tr::tr("`%1` is needed. %2", setting.name, setting.help));
    if (text.empty())
        return setting.fallback;
    if (setting.type == SettingType::Flag)
        return chosen(setting.name, text, {"true", "false"}) == "true";
    if (setting.type == SettingType::Choice)
        return chosen(setting.name, text, setting.choices);
    if (setting.type != SettingType::Number)
        return Json(text);
    if (const auto number = parseNumber(text); number && *number >= 0 && *number <= kLargestNumber)
        return parseInteger(text) ? Json(static_cast<std::int64_t>(*number)) : Json(*number);
    throw badInput(Tr::tr("`%1` is a number from 0 to 1000000, not '%2'.", setting.name, shortened(text)));
}

Json settingsOf(const TriggerKind& kind, const Json& given, const std::string& folder)
{
    Json settings = Json::object();
    Strings names;
    for (const auto& setting : kind.settings)
        settings[names.emplace_back(setting.name)] = settingValue(setting, member(given, setting.name));
    for (const auto& [name, value] : given.items()) {
        if (!contains(names, name))
            throw badInput(Tr::tr("A trigger of the kind %1 has no `%2`.", kind.name, shortened(name)) +
                           suggestion(name, names));
    }
    if (kind.finish)
        kind.finish(settings, folder);
    return settings;
}

std::string passedValue(const TriggerKind& kind, const std::string& parameter, const std::string& given)
{
    if (kind.values.empty())
        return given.empty() ? parameter : given;
    Strings names;
    for (const auto& value : kind.values)
        names.push_back(value.name);
    if (!given.empty() && !contains(names, given))
        throw badInput(
            Tr::tr("The event has no value '%1' to pass. It has: %2.", shortened(given), join(names)));
    return given.empty() ? names.front() : given;
}

} // namespace

const Strings& overlapRules()
{
    static const Strings rules = {"queue", "skip", "allow"};
    return rules;
}

api::TriggerDefinition Trigger::toApi() const
{
    return {kTriggerVersion,
            name,
            file,
            kind,
            source.get<std::map<std::string, Json>>(),
            {params.begin(), params.end()},
            pass,
            overlap,
            searchPath,
            callerFolder};
}

Trigger Trigger::fromApi(const api::TriggerDefinition& definition)
{
    requireKnownVersion(definition.version);
    Trigger trigger{.name = definition.name,
                    .file = definition.file,
                    .kind = definition.kind,
                    .searchPath = definition.searchPath};
    if (const auto fault = identifierFault(trigger.name))
        throw badInput(*fault);
    trigger.callerFolder = definition.callerFolder.value_or(fs::path(trigger.file).parent_path().native());
    if (!trigger.file.starts_with('/') || !trigger.callerFolder.starts_with('/'))
        throw badInput(Tr::tr("Give the whole path of the pipeline's file."));

    const TriggerKind& kind = triggerKind(trigger.kind);
    trigger.source = settingsOf(kind, definition.source, trigger.callerFolder);
    trigger.overlap = chosen("overlap", definition.overlap.value_or(kind.overlap), overlapRules());
    for (const auto& [name, value] : definition.params)
        trigger.params[name] = plainText(value);
    for (const auto& [name, value] : definition.pass)
        trigger.pass[name] = passedValue(kind, name, value);
    return trigger;
}

Json Trigger::toJson() const
{
    return api::encode(toApi());
}

Trigger Trigger::fromJson(const Json& stored)
{
    // Checked first, since a newer version's fields may not decode.
    requireKnownVersion(stored.value("version", kTriggerVersion));
    return fromApi(api::decode<api::TriggerDefinition>(stored));
}

Overrides Trigger::paramsFor(const Json& values) const
{
    Overrides all = params;
    for (const auto& [parameter, valueName] : pass) {
        if (const Json& value = member(values, valueName); !value.is_null())
            all[parameter] = plainText(value);
    }
    return all;
}

PipelineSource Trigger::loadPipeline(Overrides overrides) const
{
    PipelineSource loaded = loadPipelineFile(file, std::move(overrides));
    loaded.callerFolder = callerFolder;
    return loaded;
}

void Trigger::checkPipeline() const
{
    Json examples = Json::object();
    for (const auto& value : triggerKind(kind).values)
        examples[value.name] = value.example;
    const PipelineSource loaded = loadPipeline(paramsFor(examples));
    // An event may name a file, or choose a value that has no example.
    PipelineReading reading = pass.empty() ? readAndCheckFiles(loaded) : readPipeline(loaded);
    bool awaitsValue = false;
    for (const auto& parameter : keysOf(pass)) {
        const Json& declared = reading.pipeline.params;
        if (!declared.contains(parameter) && !reading.pipeline.steps.empty()) {
            throw badInput(Tr::tr("The pipeline has no parameter '%1'.", parameter) +
                           suggestion(parameter, keysOf(declared.get_ref<const Json::object_t&>())));
        }
        awaitsValue =
            awaitsValue || (!loaded.overrides.contains(parameter) && !reading.pipeline.steps.empty() &&
                            (declared.at(parameter).is_null() || plainText(declared.at(parameter)).empty()));
    }
    if (awaitsValue) {
        std::erase_if(reading.problems, [&](const Problem& problem) {
            return !problem.field.starts_with("params.") ||
                   pass.contains(problem.field.substr(problem.field.find('.') + 1));
        });
    }
    requireValid(std::move(reading), file);
}

} // namespace trainyard
