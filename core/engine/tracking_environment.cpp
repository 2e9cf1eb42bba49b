#include "engine/tracking_environment.h"

#include "engine/tuning/hypertune_file.h"

#include <algorithm>

namespace trainyard {
namespace {

fs::path ownServerMarker(const AttemptContext& context)
{
    return context.folder() / "chooses-tracking-server";
}

// Such a script would fail on a run id that its server does not know. If it chooses this engine after all,
// its first run becomes the step's.
bool choosesItsServer(std::string_view code)
{
    return code.find("set_tracking_uri") != std::string_view::npos;
}

// Without the file's variable, all scripts on the machine would write to one file in /tmp.
void addHypertuneVariables(const AttemptContext& context, int rank, Environment& variables)
{
    variables["CLOUD_ML_HP_METRIC_FILE"] = HypertuneFile::of(context.processFiles(rank));
    // Of the steps that have processes, only a trial is named STEP[NUMBER].
    const std::string& name = context.step->id;
    if (!name.ends_with(']'))
        return;
    std::string number = name.substr(name.rfind('[') + 1);
    number.pop_back();
    variables["CLOUD_ML_TRIAL_ID"] = number;
    for (const char* description : {"CLUSTER_SPEC", "TF_CONFIG"}) {
        if (!variables.contains(description))
            continue;
        if (Json cluster = Json::parse(variables[description], nullptr, false);
            member(cluster, "task").is_object()) {
            cluster["task"]["trial"] = number;
            variables[description] = jsonText(cluster);
        }
    }
}

} // namespace

void prepareTracking(const AttemptContext& context)
{
    constexpr std::size_t kLongestScript = std::size_t{1} << 20U;
    for (int rank = 0; rank < context.step->compute.processCount(); ++rank)
        fs::create_directory(context.processFiles(rank).events());
    const auto inArgument = [](const Template& argument) {
        return choosesItsServer(templateSource(argument));
    };
    const auto inFile = [](const fs::directory_entry& file) {
        return file.path().extension() == ".py" && file.is_regular_file() &&
               choosesItsServer(readRange(file, 0, kLongestScript));
    };
    if (std::ranges::any_of(context.step->run, inArgument) ||
        std::any_of(fs::recursive_directory_iterator(context.scratchFolder()), {}, inFile))
        writeFile(ownServerMarker(context), {});
}

void addTrackingVariables(const AttemptContext& context, int rank, Environment& variables)
{
    variables.emplace("AIP_TENSORBOARD_LOG_DIR", context.processFiles(rank).events());
    addHypertuneVariables(context, rank, variables);
    const Services& services = *context.services;
    const auto chosen = variables.find("MLFLOW_TRACKING_URI");
    // The engine listens on its own machine only.
    if (context.step->compute.isRemote() || context.step->env.contains("MLFLOW_TRACKING_URI") ||
        (chosen != variables.end() && chosen->second != services.url))
        return;
    const std::string id =
        mlflowRunId({context.run, context.step->id, {context.record.step, context.record.number, rank}});
    variables["MLFLOW_TRACKING_URI"] = services.url;
    const bool ownServer = fs::exists(ownServerMarker(context));
    if (!ownServer)
        variables["MLFLOW_RUN_ID"] = id;
    if (!ownServer || chosen != variables.end() || !variables.contains("MLFLOW_TRACKING_TOKEN"))
        variables["MLFLOW_TRACKING_TOKEN"] = stepToken(services.signingKey, id);
    if (variables.contains("http_proxy") || variables.contains("HTTP_PROXY")) {
        std::string& exceptions = variables.try_emplace("no_proxy", variables["NO_PROXY"]).first->second;
        if (exceptions != "*")
            exceptions += exceptions.empty() ? "127.0.0.1" : ",127.0.0.1";
    }
}

std::string stepToken(const std::string& signingKey, const std::string& id)
{
    return phrase("%1.%2", digestOf(phrase("%1 %2", id, signingKey)), id);
}

std::string mlflowRunId(const Reporter& reporter)
{
    return phrase("%1-%2-%3-%4", reporter.run, reporter.source.step, reporter.source.attempt,
                  reporter.source.rank);
}

std::optional<Reporter> parseMlflowRunId(const std::string& id)
{
    const Strings parts = split(id, '-');
    if (parts.size() != 4)
        return std::nullopt;
    const auto number = [&](std::size_t part) { return parseInteger(parts[part]).value_or(-1); };
    return Reporter{parts[0], {}, {number(1), static_cast<int>(number(2)), static_cast<int>(number(3))}};
}

} // namespace trainyard
