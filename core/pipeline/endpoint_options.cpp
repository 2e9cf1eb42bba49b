#include "pipeline/endpoint_options.h"

#include "base/units.h"
#include "pipeline/catalogs.h"
#include "pipeline/compute.h"
#include "pipeline/option_values.h"
#include "pipeline/step_fields.h"
#include "pipeline/yaml_writer.h"
#include "protocol/secrets.h"
#include "qt/tr.h"

#include <QProcess>

namespace trainyard {
namespace {

Json changedOptions(const std::vector<Option>& options, const Json& stored, const Json& changes)
{
    const Strings names = optionNames(options);
    for (const auto& change : changes.items()) {
        if (!contains(names, change.key()))
            throw badInput(Tr::tr("An endpoint has no setting `%1`.", shortened(change.key())) +
                           suggestion(change.key(), names));
    }
    Json settings = stored.is_null() ? Json::object() : stored;
    for (const auto& option : options) {
        if (const Json& given = member(changes, option.name);
            !given.is_null() && !given.empty() && !plainText(given).empty())
            settings[option.name] =
                optionValue(option, given.is_string() && option.kind != OptionKind::Text &&
                                            option.kind != OptionKind::Texts
                                        ? YamlNode{.text = given.get<std::string>()}
                                        : yamlFrom(given));
        else if (changes.contains(option.name))
            settings.erase(option.name);
        if (!option.fallback.is_null())
            settings.emplace(option.name, option.fallback);
    }
    return settings;
}

} // namespace

const std::vector<Option>& endpointOptions()
{
    using enum OptionKind;
    static const std::vector<Option> options = {
        {"min_replicas", Integer,
         Tr::tr("The fewest replicas of each version. With 0, a request waits for one to start."), 1, false,
         0, 64},
        {"max_replicas", Integer, Tr::tr("The most replicas of each version."), 2, false, 1, 64},
        {"scale_at", Number, Tr::tr("Add a replica when this many requests wait for each."), 32, false, 0.1,
         100'000},
        {"scale_at_cache", Number,
         Tr::tr("Add a replica of a language model when this share of the replicas' token cache is in use."),
         0.8, false, 0.001, 1},
        {"idle", Duration, Tr::tr("Stop a replica above the minimum after this long without a request."),
         300},
        {"max_waiting", Integer, Tr::tr("With this many requests waiting, further ones get 429."), 1000,
         false, 1, 100'000},
        {"max_batch", Integer, Tr::tr("The most rows that a replica scores at once."), 256, false, 1,
         100'000},
        {.name = "precision",
         .kind = Choice,
         .help = Tr::tr("The precision of a language model's weights, unless it is a GGUF file already."),
         .fallback = "q8_0",
         .choices = {"q4_0", "q8_0", "f16", "bf16", "f32"}},
        {"context", Integer, Tr::tr("The most tokens of a language model's prompt and answer together."),
         4096, false, 256, 1'048'576},
        {"gpu", Boolean,
         Tr::tr("Take a GPU from the queue, for a built-in network, a language model or your own server."),
         false},
        {"gpu_memory", Text, Tr::tr("Take only this much of a GPU, such as 4GB, for all replicas together.")},
        {"host", Text, Tr::tr("The address to listen on, such as 0.0.0.0 for the whole network."),
         "127.0.0.1"},
        {"port", Integer, Tr::tr("The port; a free one if not given."), {}, false, 1, 65'535},
        {"open", Boolean, Tr::tr("Ask for no token."), false},
        {"command", Texts,
         Tr::tr("Your own server, which starts in the model's folder under Vertex AI's AIP_* contract.")},
        {"image", Text, Tr::tr("A container image with your own server.")},
        {"secrets", Texts, Tr::tr("Secrets that your own server gets as variables: NAME, or VARIABLE=NAME.")},
        {"concurrency", Integer,
         Tr::tr("Requests at once for each replica of a language model or your own server."), 4, false, 1,
         256},
        {"health_route", Text, Tr::tr("Your own server's health route, unless it reads AIP_HEALTH_ROUTE.")},
        {"predict_route", Text,
         Tr::tr("Your own server's predict route, unless it reads AIP_PREDICT_ROUTE.")},
        {"log_sample", Number, Tr::tr("The share of requests to log."), 1, false, 0, 1},
        {"log_megabytes", Number, Tr::tr("The most that the request log may take."), 100, false, 0.01,
         100'000},
        {"window", Duration,
         Tr::tr("Monitoring compares the requests of this long with training, and with those before."),
         86'400},
        {"threshold", Number, Tr::tr("The distance above which a significant change raises an alert."), 0.05,
         false, 0, 1}};
    return options;
}

Json changedEndpointSettings(const Json& stored, const Json& changes)
{
    Json settings = changedOptions(endpointOptions(), stored, changes);
    if (settings.at("min_replicas") > settings.at("max_replicas") && !changes.contains("max_replicas"))
        settings["max_replicas"] = settings.at("min_replicas");
    if (settings.at("min_replicas") > settings.at("max_replicas"))
        throw badInput(Tr::tr("`min_replicas` is above `max_replicas`."));
    for (const auto& entry : member(settings, "secrets")) {
        for (const auto& name : split(plainText(entry), '=')) {
            if (const auto fault = secretNameFault(name))
                throw badInput(*fault);
        }
    }
    if (const char* key = "gpu_memory"; settings.contains(key) && !parseBytes(plainText(settings.at(key))))
        throw badInput(Tr::tr("`%1` must be a size such as 512MB or 4GiB, not '%2'.", key,
                              shortened(plainText(settings.at(key)))));
    if (changes.contains("gpu_memory") && settings.contains("gpu_memory") && !changes.contains("gpu"))
        settings["gpu"] = true;
    if (settings.at("host") == "localhost")
        settings["host"] = "127.0.0.1";
    return settings;
}

const std::vector<Option>& rolloutOptions()
{
    using enum OptionKind;
    static const std::vector<Option> options = {
        {.name = "promote",
         .kind = Choice,
         .help = Tr::tr("Whether the rules promote a candidate, or a person does. By default auto for a "
                        "step, and manual otherwise."),
         .choices = {"auto", "manual"}},
        {"min_requests", Integer, Tr::tr("The fewest requests that a candidate must have had."), 100, false,
         0, 1e9},
        {"soak", Duration, Tr::tr("Where no labels arrive, a sound candidate is promoted after this long."),
         86'400},
        {"deadline", Duration, Tr::tr("The longest that a rollout waits for requests and labels."),
         7 * 86'400},
        {"slowdown", Number,
         Tr::tr("A candidate is withdrawn if it is often this many times slower than the champion's p95."), 2,
         false, 1},
        {.name = "metric",
         .kind = Choice,
         .help = Tr::tr("What the labels judge it on. By default as in a gate."),
         .choices = comparedMetrics()},
        {"margin",
         Number,
         Tr::tr("It is promoted once it is no worse by more than this: by default 0.01, or 1% of an error."),
         {},
         false,
         0},
        {"level", Number, Tr::tr("The confidence of the interval, over all looks together."), 0.95, false,
         0.5, 0.999}};
    return options;
}

Json changedRolloutRules(const Json& stored, const Json& changes)
{
    Json rules = changedOptions(rolloutOptions(), stored, changes);
    rules.emplace("promote", "manual");
    return rules;
}

bool isRollout(const Json& with)
{
    return with.value("percent", 100) < 100 || with.value("shadow", false);
}

Json commandIn(const std::string& typed)
{
    if (Json list = Json::parse(typed, nullptr, false); list.is_array())
        return list;
    Json words = Json::array();
    for (const auto& word : QProcess::splitCommand(QString::fromStdString(typed)))
        words.push_back(word.toStdString());
    return words;
}

std::optional<std::string> endpointNameFault(std::string_view name)
{
    const auto fits = [](unsigned char letter) {
        return std::isalnum(letter) || letter == '-' || letter == '_';
    };
    if (!name.empty() && name.size() <= 50 && name[0] != '-' && std::ranges::all_of(name, fits))
        return std::nullopt;
    return Tr::tr("An endpoint's name has up to 50 letters, digits, '-' or '_', unlike '%1'.",
                  shortened(name));
}

} // namespace trainyard
