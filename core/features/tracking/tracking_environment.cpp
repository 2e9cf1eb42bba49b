#include "features/tracking/tracking_environment.h"

#include "features/tracking/hypertune_file.h"
#include "protocol/node_files.h"
#include "site_customize.h"

namespace trainyard {
namespace {

fs::path runIdMarker(const AttemptContext& context)
{
    return context.folder() / "wants-mlflow-run-id";
}

fs::path pythonHookFolder(const AttemptContext& context)
{
    return context.folder() / "python";
}

// In a container, our PYTHONPATH would replace that of the image.
bool takesPythonHook(const AttemptContext& context)
{
    return context.step->image.empty() || member(context.record.placement, "runs_images") == true;
}

// MLflow's client fails on MLFLOW_RUN_ID with any store but ours, and needs none to find the step's run. So
// only code that names the variable gets it.
bool wantsRunId(const AttemptContext& context)
{
    constexpr std::size_t kLongestScript = std::size_t{1} << 20U;
    constexpr int kMostEntries = 2000;
    bool named = false;
    bool choosesStore = false;
    const auto look = [&](std::string_view code) {
        named = named || code.find("MLFLOW_RUN_ID") != std::string_view::npos;
        choosesStore = choosesStore || code.find("set_tracking_uri") != std::string_view::npos;
    };
    for (const auto& argument : context.step->run)
        look(templateSource(argument));
    std::error_code error;
    fs::recursive_directory_iterator file(context.scratchFolder(), error);
    for (int seen = 0; file != fs::end(file) && seen < kMostEntries; file.increment(error), ++seen) {
        if (contains(Strings{".py", ".sh", ".R"}, file->path().extension().native()) &&
            file->is_regular_file(error))
            look(readRange(*file, 0, kLongestScript));
    }
    return named && !choosesStore;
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
    for (int rank = 0; rank < context.step->compute.processCount(); ++rank)
        fs::create_directory(context.processFiles(rank).events());
    if (wantsRunId(context))
        writeFile(runIdMarker(context), {});
    if (takesPythonHook(context)) {
        fs::create_directory(pythonHookFolder(context));
        writeFile(pythonHookFolder(context) / "sitecustomize.py", kSiteCustomize);
    }
}

void addTrackingVariables(const AttemptContext& context, int rank, Environment& variables)
{
    variables.emplace("AIP_TENSORBOARD_LOG_DIR", context.processFiles(rank).events());
    addHypertuneVariables(context, rank, variables);
    // A colon would split the entry in two.
    if (const std::string hook = pythonHookFolder(context);
        takesPythonHook(context) && hook.find(':') == std::string::npos) {
        std::string& path = variables[context.step->compute.isRemote() ? kPythonHookVariable : "PYTHONPATH"];
        path = path.empty() ? hook : hook + ":" + path;
    }
    const EngineInfo& engine = *context.engine;
    const auto chosen = variables.find("MLFLOW_TRACKING_URI");
    // Credentials without an address are for a server that the script names.
    const bool logsElsewhere = chosen == variables.end() ? variables.contains("MLFLOW_TRACKING_TOKEN") ||
                                                               variables.contains("MLFLOW_TRACKING_USERNAME")
                                                         : chosen->second != engine.url;
    if (context.step->env.contains("MLFLOW_TRACKING_URI") || logsElsewhere)
        return;
    const std::string id =
        mlflowRunId({context.run, context.step->id, {context.record.step, context.record.number, rank}});
    variables["MLFLOW_TRACKING_URI"] = engine.url;
    variables["MLFLOW_TRACKING_TOKEN"] = stepToken(engine.signingKey, id);
    variables.erase("MLFLOW_RUN_ID");
    if (fs::exists(runIdMarker(context)))
        variables["MLFLOW_RUN_ID"] = id;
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
