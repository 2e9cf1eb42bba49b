#include "workers/agent/node_folders.h"

#include "protocol/inherited_environment.h"
#include "protocol/observations.h"
#include "protocol/working_folder.h"

#include <fcntl.h>

namespace trainyard {

Environment hashedNodeVariables(const std::string& salt)
{
    Environment variables = nodeVariablesThatMatter(currentEnvironment());
    for (auto& variable : variables)
        variable.second = toText(std::hash<std::string>()(salt + variable.second));
    return variables;
}

Json changesOnNode(const fs::path& job, int node, const Environment& variables)
{
    Observations expected = Observations::load(job / kExpectedFolder / toText(node));
    if (!expected.gap.empty())
        return {};
    Strings changes = expected.changes();
    for (const auto& [name, hash] : variables) {
        if (const auto before = expected.variables.extract(name); !before || before.mapped() != hash)
            changes.push_back(phrase("variable %1 changed", name));
    }
    for (const auto& name : keysOf(expected.variables))
        changes.push_back(phrase("variable %1 was removed", name));
    return changes;
}

void fillWorkingFolder(const NodeSpec& spec, const fs::path& depot, const fs::path& job,
                       const fs::path& folder, int node)
{
    if (!spec.data.empty())
        layOutFiles(depot / spec.data, folder, Sharing::HardLink);
    // Every node can resume from them, and only the first sends them back unchanged.
    if (fs::exists(job / kCarriedFolder) && node == 0)
        placeTree(job / kCarriedFolder, folder, Sharing::Copy);
    else if (fs::exists(job / kCarriedFolder))
        layOutFiles(job / kCarriedFolder, folder, Sharing::Copy);
    if (!spec.code.empty())
        layOutFiles(depot / spec.code, folder, Sharing::Copy);
    for (const auto& [path, stored] : spec.links) {
        fs::create_directories(fs::path(path).parent_path());
        placeTree(stored, path, Sharing::HardLink);
    }
}

void handOverFiles(const fs::path& folder, const fs::path& job, int node)
{
    // They would mean nothing on the engine's machine, and sending follows them.
    for (const auto& name : writtenFiles(folder)) {
        if (fs::is_symlink(folder / name))
            fs::remove(folder / name);
    }
    fs::create_directories(job / kFilesFolder);
    if (leaveOnlyWritten(folder))
        placeTree(folder, job / kFilesFolder / (node == 0 ? "" : phrase("node-%1", node)), Sharing::HardLink);
}

fs::path afresh(const fs::path& file)
{
    const FileDescriptor folder(::open(file.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    return file;
}

} // namespace trainyard
