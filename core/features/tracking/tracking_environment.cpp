#include "features/tracking/tracking_environment.h"

#include "features/tracking/feature.h"
#include "features/tracking/hypertune_file.h"
#include "protocol/node_files.h"
#include "protocol/wandb_settings.h"
#include "workers/python/own_python.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

fs::path runIdMarker(const AttemptContext& context)
{
    return context.folder() / "wants-mlflow-run-id";
}

fs::path wandbOfflineMarker(const AttemptContext& context)
{
    return context.folder() / "wandb-is-offline";
}

// In a container, our PYTHONPATH would replace that of the image.
bool takesPythonHook(const AttemptContext& context)
{
    return context.step->image.empty() || member(context.record.placement, "runs_images") == true;
}

// What the step's command and scripts say about their loggers.
struct LoggerMentions {
    bool runId = false;
    bool mlflowStore = false;
    bool wandbServer = false;
};

LoggerMentions loggerMentionsIn(const AttemptContext& context)
{
    static const QRegularExpression wandbServer(QStringLiteral(
        R"(WANDB_BASE_URL(?:["']\] *=[^=]|(?:=|["']: *)["']?http)|setdefault\(["']WANDB_BASE_URL|)"
        R"(wandb\.(?:login|Settings)\([^)]*\b(?:host|base_url) *=)"));
    constexpr std::size_t kLongestScript = std::size_t{1} << 20U;
    constexpr int kMostEntries = 2000;
    LoggerMentions found;
    const auto look = [&](std::string_view code) {
        const auto has = [&](std::string_view word) { return code.find(word) != std::string_view::npos; };
        found.runId = found.runId || has("MLFLOW_RUN_ID");
        found.mlflowStore = found.mlflowStore || has("set_tracking_uri");
        found.wandbServer =
            found.wandbServer || ((has("WANDB_") || has("wandb.")) &&
                                  QString::fromUtf8(QByteArrayView(code)).contains(wandbServer));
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
    return found;
}

// A node checks its own environment, and a container has none of the caller's.
bool hasStepChosenForWandb(const AttemptContext& context)
{
    const Step& step = *context.step;
    const auto chooses = [](const auto& variables) {
        return std::ranges::any_of(keysOf(variables), isWandbChoice);
    };
    const auto poolChooses = [&](const Pool& pool) { return chooses(pool.env); };
    return chooses(step.env) || chooses(step.secrets) ||
           std::ranges::any_of(step.compute.pools, poolChooses) ||
           choosesForWandb(context.scratchFolder() / "wandb/settings") ||
           (!step.compute.isRemote() && step.image.empty() &&
            hasChosenForWandb(context.job->submission.environment));
}

// W&B's client writes its file in every mode, and the step's run is read from that.
void addWandbVariables(const AttemptContext& context, Environment& variables)
{
    variables.emplace("WANDB_X_TRANSACTION_LOG_FLUSH_INTERVAL", "1");
    if (!fs::exists(wandbOfflineMarker(context)))
        return;
    variables["WANDB_MODE"] = "offline";
    variables.emplace("WANDB_ERROR_REPORTING", "false");
    if (context.step->compute.isRemote() && context.step->image.empty())
        variables[kWandbDefaultVariable] = "1";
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

fs::path pythonHookFolder(const AttemptContext& context)
{
    return context.folder() / "python";
}

void prepareTracking(const AttemptContext& context)
{
    for (int rank = 0; rank < context.step->compute.processCount(); ++rank)
        fs::create_directory(context.processFiles(rank).events());
    const LoggerMentions mentions = loggerMentionsIn(context);
    // MLflow's client fails on MLFLOW_RUN_ID with any store but ours, and needs none to find the step's run.
    // So only code that names the variable gets it.
    if (mentions.runId && !mentions.mlflowStore)
        writeFile(runIdMarker(context), {});
    if (!mentions.wandbServer && !hasStepChosenForWandb(context))
        writeFile(wandbOfflineMarker(context), {});
    if (takesPythonHook(context))
        writePythonHook(pythonHookFolder(context), false);
}

void addTrackingVariables(const AttemptContext& context, int rank, Environment& variables)
{
    variables.emplace("AIP_TENSORBOARD_LOG_DIR", context.processFiles(rank).events());
    addHypertuneVariables(context, rank, variables);
    addWandbVariables(context, variables);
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
    const std::string id = mlflowRunId(reporterOfRank(context, rank));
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
