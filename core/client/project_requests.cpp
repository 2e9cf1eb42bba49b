#include "client/project_requests.h"

#include "base/units.h"
#include "pipeline/command_words.h"
#include "pipeline/importers/importers.h"
#include "pipeline/litter.h"
#include "pipeline/project_files.h"
#include "pipeline/project_name.h"
#include "qt/tr.h"

#include <QRegularExpression>

#include <future>

namespace trainyard {
namespace {

const QRegularExpression& secretMarks()
{
    static const QRegularExpression marks(R"(\*\*\*([A-Z]\w+)\*\*\*)");
    return marks;
}

std::string withoutSecretFiles(const std::string& diff)
{
    std::string kept;
    bool secret = false;
    for (const auto& line : split(diff, '\n')) {
        if (line.starts_with("diff --git "))
            secret = holdsSecrets(line.substr(line.rfind('/') + 1));
        kept += secret ? "" : line + "\n";
    }
    return trimmed(kept).empty() ? "" : kept.substr(0, kept.size() - (kept.ends_with("\n\n") ? 1 : 0));
}

Json readGitState(const fs::path& folder, const Strings& dataFolders)
{
    constexpr std::size_t kLongestDiff = std::size_t{1} << 20U;
    constexpr std::size_t kMostExclusions = 200;
    const auto git = findProgram("git", environmentValue("PATH"));
    if (!git)
        return {};
    const auto ask = [&](Strings words) {
        words.insert(words.begin(), {*git, "--no-optional-locks", "-c", "core.safecrlf=false"});
        const auto outcome = runToEnd({words, currentEnvironment(), folder}, std::chrono::seconds(30));
        return outcome.exitCode == 0 ? outcome.output : "";
    };
    const Strings head = split(trimmed(ask({"rev-parse", "HEAD", "--abbrev-ref", "HEAD"})), '\n');
    if (head.size() != 2)
        return {};
    Strings diff{"diff", "HEAD", "--no-color", "--no-ext-diff", "--", ":/"};
    for (std::size_t i = 0; i < std::min(dataFolders.size(), kMostExclusions); ++i)
        diff.push_back(":(exclude,literal)" + dataFolders[i]);
    return api::encode(api::GitState{.commit = head[0],
                                     .branch = head[1],
                                     .diff = shortened(withoutSecretFiles(ask(diff)), kLongestDiff)});
}

std::string pipelineTextOf(const Project& project, const Json& compute)
{
    Strings run = project.command;
    for (auto& word : run) {
        if (Json::parse(jsonText(word)) != word)
            throw badInput(Tr::tr("The argument '%1' is not UTF-8 text.", word));
        word = replaced(word, "${{", "$${{");
    }
    const std::string name = fs::path(project.folder).filename();
    Json step = {{"uses", "command"}, {"code", {"."}}, {"run", run}, {"cache", false}};
    if (!compute.empty())
        step["compute"] = compute;
    return jsonText(
        {{"version", 1}, {"name", name.empty() ? "project" : name}, {"steps", {{kProjectStep, step}}}}, 2);
}

FileTree codeTreeOf(const fs::path& folder, const ProjectFiles& files, const FileHasher& hasher)
{
    FileTree tree{.folder = true};
    for (const auto& name : files.code) {
        const fs::path file = folder / name;
        tree.entries.push_back({name, hasher.digest(file), fs::file_size(file),
                                (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none});
    }
    return tree;
}

// All else that a command on another machine may need.
FileTree dataTreeOf(const fs::path& folder, const ProjectFiles& files, const FileHasher& hasher,
                    const fs::path& workspace)
{
    return scanTree(folder, hasher, [&](const fs::path& path) {
        std::error_code broken;
        const auto status = fs::status(path, broken);
        return files.code.contains(path.lexically_relative(folder)) || holdsSecrets(path) ||
               contains(files.direct, path.native()) ||
               (fs::is_directory(status)
                    ? isLitter(path) || isEnvironmentFolder(path) || fs::equivalent(path, workspace, broken)
                    : !fs::is_regular_file(status));
    });
}

// Otherwise uv would build it in the working folder, anew for each run.
void reserveUvEnvironment(const fs::path& folder, const Strings& command, Strings& direct)
{
    const bool usesUv = fs::path(command.front()).filename() == "uv" || fs::exists(folder / "uv.lock");
    const fs::path environment = folder / ".venv";
    std::error_code readOnly;
    if (usesUv && fs::exists(folder / "pyproject.toml") && !contains(direct, environment.native()) &&
        (fs::create_directory(environment, readOnly) || fs::is_directory(environment)))
        direct.push_back(environment);
}

} // namespace

Submission prepareCommand(const EngineClient& client, const fs::path& folder, const Strings& command,
                          const Json& compute)
{
    const Workspace& workspace = client.workspace();
    Submission submission{.projectName = projectNameOf(folder), .environment = currentEnvironment()};
    // Another machine's engine gets no variables, so it could not put the credentials back.
    Environment variables = submission.environment;
    const Strings masked =
        withoutCredentials(command, client.isRemote() ? variables : submission.environment);
    if (client.isRemote() && masked != command)
        throw badInput(
            Tr::tr("The command line holds a credential, which a shared engine would store. Give it to a "
                   "pipeline's step as one of its `secrets`."));
    Strings shown = masked;
    for (auto& word : shown)
        word = QString::fromStdString(word).replace(secretMarks(), "***").toStdString();
    Project project{.folder = folder, .command = masked, .name = runNameOf(shown), .params = flagsOf(shown)};
    submission.source = {pipelineTextOf(project, compute), folder / kCommandFile, folder};
    const PipelineReading reading = readPipeline(submission.source);
    if (!reading.problems.empty())
        throw badInput(reading.problems.front().message);
    project.inPlace = !client.isRemote() && !reading.pipeline.steps.front().compute.isRemote();

    const ProjectFiles files = surveyProject(folder, command, workspace.root());
    auto git = std::async(std::launch::async, readGitState, folder, files.data);
    const FileHasher hasher(workspace.digestMemo());
    submission.addSnapshot(SourceRole::Code, folder, codeTreeOf(folder, files, hasher));
    if (project.inPlace) {
        project.direct = files.direct;
        reserveUvEnvironment(folder, command, project.direct);
    } else {
        submission.addSnapshot(SourceRole::Data, folder, dataTreeOf(folder, files, hasher, workspace.root()));
    }
    project.git = git.get();
    submission.project = std::move(project);
    return submission;
}

Submission prepareCommandAgain(const EngineClient& client, const Submission& earlier)
{
    const Project project = earlier.project.value_or(Project());
    Strings command = project.command;
    for (auto& word : command) {
        for (const auto& [name, value] : currentEnvironment())
            word = replaced(word, secretMark(name), value);
        if (const auto left = secretMarks().match(QString::fromStdString(word)); left.hasMatch())
            throw badInput(
                Tr::tr("The command held a credential, which was not stored. Set %1 to it, and retry.",
                       left.captured(1).toStdString()));
    }
    const Json pipeline = parseJson(earlier.source.text, "The run's pipeline");
    return prepareCommand(client, project.folder, command,
                          member(pipeline.at("steps").at(kProjectStep), "compute"));
}

std::string describeTravel(const Submission& submission)
{
    const auto data = submission.projectData();
    if (!data || !submission.project)
        return {};
    const FileTree& code = submission.snapshot(SourceRole::Code, submission.project->folder);
    std::map<std::string, std::uint64_t> sizes;
    for (const auto& entry : data->entries)
        sizes[entry.path.substr(0, entry.path.find('/'))] += entry.size;
    std::multimap<std::uint64_t, std::string, std::greater<>> bySize;
    for (const auto& [name, size] : sizes)
        bySize.emplace(size, name);
    Strings largest;
    for (auto entry = bySize.begin(); entry != bySize.end() && largest.size() < 5; ++entry)
        largest.push_back(phrase("%1 %2", entry->second, bytesText(static_cast<double>(entry->first))));
    return Tr::tr(
        "To be sent, unless it is there already: %1 files of code (%2), and %3 other files (%4)%5.\n"
        "Virtual environments, .git, .env and keys stay here.",
        code.entries.size(), bytesText(static_cast<double>(code.size())), data->entries.size(),
        bytesText(static_cast<double>(data->size())), largest.empty() ? "" : ": " + join(largest));
}

std::optional<api::GitState> gitStateOf(const Project& project)
{
    try {
        return api::decode<std::optional<api::GitState>>(project.git);
    } catch (const Error&) {
        // The engine stores whatever another client submitted there.
        return std::nullopt;
    }
}

std::optional<Project> projectOf(const api::RunDetails& details)
{
    return details.project.is_object() ? std::optional(details.project.get<Project>()) : std::nullopt;
}

} // namespace trainyard
