#include "features/steps/pretrained_models.h"

#include "pipeline/cache_key.h"
#include "pipeline/tuning/tuning.h"
#include "protocol/secrets.h"

#include <QUrl>

namespace trainyard {
namespace {

bool isCommit(std::string_view text)
{
    return text.size() == 40 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string inAddress(const std::string& text, const char* kept)
{
    return QUrl::toPercentEncoding(QString::fromStdString(text), kept).toStdString();
}

// Hugging Face as a step's process will see it, through the variables that its Python clients read.
class ModelHub {
public:
    ModelHub(const Workspace& workspace, const Job& job, const Step& step)
        : m_scratch(workspace.scratch()),
          m_variables(job.submission.environment.empty() ? currentEnvironment() : job.submission.environment),
          m_revision(step.with.value("revision", "main"))
    {
        const Secrets secrets(workspace.root());
        for (const auto& [variable, name] : step.secrets)
            m_variables[variable] = contains(secrets.names(), name) ? secrets.value(name) : "";
    }

    const std::string& revision() const { return m_revision; }

    // These two return an empty text if they cannot tell.
    std::string commitOnDisk(const std::string& model) const
    {
        const fs::path cache = setting("HF_HUB_CACHE", setting("HUGGINGFACE_HUB_CACHE", home() / "hub"));
        const fs::path file = cache / ("models--" + replaced(model, "/", "--")) / "refs" / m_revision;
        const std::string commit = isCommit(m_revision) ? m_revision : readRange(file, 0, 40);
        return isCommit(commit) ? commit : "";
    }

    std::string currentCommit(const std::string& model) const
    {
        const bool offline =
            contains(Strings{"1", "on", "yes", "true"}, lowered(setting("HF_HUB_OFFLINE", "")));
        const auto curl = findProgram("curl", environmentValue("PATH"));
        if (isCommit(m_revision) || offline || !curl)
            return {};
        // The token stays off the command line.
        const TemporaryPath headers(m_scratch);
        const std::string token(
            trimmed(setting("HF_TOKEN", readRange(setting("HF_TOKEN_PATH", home() / "token"), 0, 4096))));
        writeFile(headers.path(), token.empty() ? "" : "Authorization: Bearer " + token, 0600);
        const std::string address =
            phrase("%1/api/models/%2/revision/%3", setting("HF_ENDPOINT", "https://huggingface.co"),
                   inAddress(model, "/"), inAddress(m_revision, ""));
        const CommandOutcome outcome =
            runToEnd({{*curl, "--disable", "--silent", "--fail", "--location", "--proto", "=http,https",
                       "--connect-timeout", "5", "--header", "@" + headers.path().native(), "--url", address},
                      m_variables},
                     std::chrono::seconds(20));
        const std::string commit = plainText(member(Json::parse(outcome.output, nullptr, false), "sha"));
        return isCommit(commit) ? commit : "";
    }

private:
    std::string setting(const std::string& name, const std::string& fallback) const
    {
        const auto found = m_variables.find(name);
        return found == m_variables.end() || found->second.empty() ? fallback : found->second;
    }

    fs::path home() const
    {
        return setting("HF_HOME",
                       setting("XDG_CACHE_HOME", setting("HOME", "") + "/.cache") + "/huggingface");
    }

    fs::path m_scratch;
    Environment m_variables;
    std::string m_revision;
};

// A study may try several.
Strings namedModels(const Job& job, const Step& step)
{
    for (const auto& dimension : step.tune ? step.tune->space.dimensions : std::vector<Dimension>()) {
        if (dimension.name == "model")
            return Json(dimension.values).get<Strings>();
    }
    return job.submission.filesOf(step).contains("model") ? Strings() : Strings{step.with.at("model")};
}

// Each branch is looked up once in a run, so that all its steps and trials start from the same commit.
void lookUpCommits(const Workspace& workspace, const Job& job, const Step& step)
{
    const ModelHub hub(workspace, job, step);
    for (const auto& model : namedModels(job, step)) {
        const std::pair branch("pretrained " + model, hub.revision());
        if (const std::scoped_lock lock(job.memoMutex); job.memo.contains(branch))
            continue;
        if (const std::string commit = hub.currentCommit(model); !commit.empty()) {
            const std::scoped_lock lock(job.memoMutex);
            job.memo.emplace(branch, commit);
        }
    }
}

Json commitsOf(const Workspace& workspace, const Job& job, const Step& step)
{
    const ModelHub hub(workspace, job, step);
    Json commits = Json::object();
    for (const auto& model : namedModels(job, step)) {
        const std::scoped_lock lock(job.memoMutex);
        const auto found = job.memo.find({"pretrained " + model, hub.revision()});
        commits[model] = found == job.memo.end() ? Json(hub.commitOnDisk(model)) : found->second;
    }
    return commits;
}

void addCommit(const AttemptContext& context, WorkerJob& job)
{
    job.with["commit"] = member(member(context.keyParts, kPretrainedPart), job.text("model"));
}

} // namespace

StepHandler recipeHandler(const Workspace& workspace)
{
    return {.lookUp = std::bind_front(lookUpCommits, workspace),
            .identity = std::bind_front(commitsOf, workspace),
            .completeJob = addCommit};
}

} // namespace trainyard
