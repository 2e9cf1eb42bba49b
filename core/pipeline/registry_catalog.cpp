#include "pipeline/catalogs.h"
#include "pipeline/endpoint_options.h"
#include "pipeline/model_name.h"
#include "pipeline/names.h"
#include "pipeline/pipeline.h"
#include "qt/tr.h"

#include <algorithm>

namespace trainyard {
namespace {

using enum OptionKind;

void finishRegister(Step& step, const Complain& complain)
{
    if (const auto fault = modelNameFault(step.with.value("name", "unnamed")))
        complain("name", *fault);
    for (const auto& alias : member(step.with, "aliases")) {
        if (const auto fault = aliasFault(plainText(alias)))
            complain("aliases", *fault);
    }
    for (const auto& label : member(step.with, "labels")) {
        if (trimmed(split(plainText(label), '=').front()).empty())
            complain("labels",
                     Tr::tr("A label is NAME or NAME=VALUE, unlike '%1'.", shortened(plainText(label))));
    }
}

StepType registerStep()
{
    return {.name = "model.register",
            .group = Tr::tr("Models"),
            .summary = Tr::tr("Adds a model to the registry as a new version, unless it is there already, "
                              "and moves aliases to it."),
            .inputs = {{"model", PortType::Model}, {"evaluation", PortType::Evaluation, true}},
            .outputs = {{"version", PortType::Value}},
            .options = {{"name", Text, Tr::tr("The model's name in the registry."), {}, true},
                        {"aliases", Texts, Tr::tr("Aliases to move to this version, such as champion.")},
                        {"description", Text, Tr::tr("What sets this version apart.")},
                        {"labels", Texts, Tr::tr("Labels to find it by, each NAME or NAME=VALUE.")},
                        {.name = "threshold",
                         .kind = Number,
                         .help = Tr::tr("Of two classes, predict the positive one above this probability."),
                         .least = 0,
                         .most = 1}},
            .alwaysRuns = true,
            .finish = finishRegister};
}

void finishDeploy(Step& step, const Complain& complain)
{
    if (const auto fault = endpointNameFault(step.with.value("endpoint", "unnamed")))
        complain("endpoint", *fault);
    if (!step.with.contains("model") && !step.inputs.contains("version"))
        complain("model", Tr::tr("Give a `model`, or connect the input `version`."));
    for (const auto& rule : rolloutOptions()) {
        if (step.with.contains(rule.name) && !isRollout(step.with))
            complain(rule.name,
                     Tr::tr("`%1` is for a rollout. Set `percent` below 100, or `shadow`.", rule.name));
    }
}

StepType deployStep()
{
    StepType type{
        .name = "model.deploy",
        .group = Tr::tr("Models"),
        .summary = Tr::tr(
            "Serves a version or an alias at an endpoint. Settings that are not given stay as they are."),
        .inputs = {{"version", PortType::Value, true}},
        .outputs = {{"url", PortType::Value}},
        .options = {{"endpoint", Text, Tr::tr("The endpoint's name."), {}, true},
                    {"model", Text,
                     Tr::tr("NAME@ALIAS to follow, or NAME@VERSION, in place of the input `version`.")},
                    {"percent", Integer,
                     Tr::tr("Its share of the traffic. Below 100 it is a rollout, and its aliases move when "
                            "that ends well."),
                     100, false, 0, 100},
                    {"shadow", Boolean, Tr::tr("A rollout in which it only gets copies of the requests.")}},
        .alwaysRuns = true,
        .finish = finishDeploy};
    std::vector<Option> options = rolloutOptions();
    std::ranges::copy(endpointOptions(), std::back_inserter(options));
    for (Option& option : options) {
        if (const Json usual = std::exchange(option.fallback, nullptr); !usual.is_null())
            option.help +=
                Tr::tr(" Default: %1.", option.kind == Duration ? durationText(usual) : plainText(usual));
        type.options.push_back(std::move(option));
    }
    type.common = {"endpoint", "model", "percent", "shadow"};
    return type;
}

StepType labelledRequestsStep()
{
    return {.name = "endpoint.labels",
            .group = Tr::tr("Models"),
            .summary = Tr::tr("Reads an endpoint's labelled requests as a table to train on."),
            .outputs = {{"table", PortType::Table}},
            .options = {{"endpoint", Text, Tr::tr("The endpoint's name."), {}, true},
                        {"details", Boolean, Tr::tr("Add each request's id, time and answer."), false}},
            .alwaysRuns = true};
}

} // namespace

std::optional<std::string> modelNameFault(std::string_view name)
{
    constexpr std::size_t kLongest = 255;
    const auto unfit = [](unsigned char c) {
        return c < ' ' || c == '/' || c == '@' || c == ':' || c == 0x7f;
    };
    if (!name.empty() && name.size() <= kLongest && name == trimmed(name) && name[0] != '-' &&
        name[0] != '.' && std::ranges::none_of(name, unfit))
        return std::nullopt;
    return Tr::tr(
        "'%1' cannot be a name: a model's has up to %2 bytes, none of them '/', '@' or ':', and starts "
        "with neither '-', '.' nor a space.",
        shortened(name), kLongest);
}

std::vector<StepType> registrySteps()
{
    return {registerStep(), deployStep(), labelledRequestsStep()};
}

} // namespace trainyard
