#include "launch/job_sending.h"

#include "base/shell.h"
#include "launch/agent_depot.h"
#include "launch/depot_upkeep.h"
#include "launch/program_copies.h"
#include "launch/shell_checks.h"

#include <array>
#include <gnu/libc-version.h>

namespace trainyard {
namespace {

std::string nodeScript(const RemoteWork& work)
{
    const std::string agent = work.installedIn.empty()
                                  ? "\"$TRAINYARD_DEPOT\"/" + shellQuoted(programCopy("trainyard-agent").name)
                                  : shellQuoted(work.installedIn + "/trainyard-agent");
    const std::string node = phrase("exec %1 --node %2", agent, shellQuoted(work.request.folder));
    return phrase(
        R"(r="$TRAINYARD_DEPOT"/%1/%2; mkdir -p "$r" && exec >>"$r/node-$TRAINYARD_NODE.log" 2>&1 || exit; %3)",
        shellQuoted(work.request.folder), kReportsFolder,
        work.setup.empty() ? node : "exec " + shellLine(afterSetup(work.setup, node)));
}

// The spec as it is sent, with the paths of the programs filled in.
std::string planText(const RemoteWork& work, NodeSpec spec)
{
    const std::string depot = NodePlaceholders{spec.job}.depot();
    std::vector<std::pair<std::string, std::string>> paths;
    for (const auto& program : work.programs) {
        const std::string placeholder = programPlaceholder(spec.job, program);
        if (!work.installedIn.empty()) {
            paths.emplace_back(placeholder, phrase("%1/%2", work.installedIn, program));
            continue;
        }
        const ProgramCopy copy = programCopy(program);
        paths.emplace_back(placeholder, phrase("%1/%2", depot, copy.name));
        for (auto& process : spec.processes) {
            if (process.arguments.at(0) == placeholder)
                process.libraries = phrase("%1/%2", depot, copy.libraryFolder);
        }
    }
    spec.libcVersion = ::gnu_get_libc_version();
    Json json = toJson(spec);
    replaceInTexts(json, paths);
    return jsonText(json);
}

// Otherwise the trials of a study would each send the same gigabytes.
std::unique_lock<std::mutex> turnToSend(const Depot& depot, const std::string& name)
{
    static std::array<std::mutex, 64> turns;
    return std::unique_lock(
        turns.at((std::hash<const void*>()(&depot) + std::hash<std::string>()(name)) % turns.size()));
}

} // namespace

bool sendJobFiles(const RemoteWork& work, Depot& depot, JobRequest& request,
                  const std::function<bool()>& beforeEach)
{
    const TemporaryPath libraries(work.folder);
    std::map<std::string, fs::path> files = work.files;
    Strings programs = work.programs;
    programs.emplace_back("trainyard-agent");
    request.bytes = 0;
    for (const auto& program : work.installedIn.empty() ? programs : Strings()) {
        const ProgramCopy copy = programCopy(program);
        files[copy.name] = copy.source;
        for (const auto& [name, library] : copy.libraries) {
            const fs::path link = (files[copy.libraryFolder] = libraries.path() / program) / name;
            fs::create_directories(link.parent_path());
            fs::create_symlink(library, link);
            request.bytes += static_cast<double>(sizeOrZero(library));
        }
    }
    if (!stampsBelow(work.checkpoints).empty())
        files[phrase("%1/%2", request.folder, kCheckpointsFolder)] = work.checkpoints;
    for (const auto& input : work.specs.front().inputs)
        request.bytes += static_cast<double>(input.size);

    request.needs = keysOf(files);
    request.script = nodeScript(work);
    markAsUsed(depot, request.needs);
    for (const auto& name : depot.missing(request.needs)) {
        const auto turn = turnToSend(depot, name);
        if (!beforeEach())
            return false;
        if (!depot.missing({name}).empty())
            depot.put(name, files.at(name));
    }
    return true;
}

void sendNodeSpecs(const RemoteWork& work, Depot& depot, const JobRequest& request)
{
    for (int node = request.firstNode; node < request.firstNode + request.nodes; ++node)
        depot.write(phrase("%1/%2", request.folder, nodeSpecName(node)), planText(work, work.specs.at(node)));
}

} // namespace trainyard
