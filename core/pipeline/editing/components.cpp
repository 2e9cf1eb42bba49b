#include "pipeline/editing/components.h"

#include "base/content/file_tree.h"
#include "pipeline/importers/importers.h"
#include "pipeline/litter.h"
#include "pipeline/names.h"
#include "qt/tr.h"

#include <algorithm>

#include <ranges>

namespace trainyard {
namespace {

constexpr auto kTextFile = "component.yaml";
constexpr auto kCodeFolder = "code";

void copyFile(const fs::path& from, const fs::path& to)
{
    fs::create_directories(to.parent_path());
    fs::copy_file(from, to, fs::copy_options::skip_existing);
}

} // namespace

fs::path ComponentLibrary::folderOf(const std::string& name) const
{
    if (const auto fault = identifierFault(name))
        throw badInput(*fault);
    return m_folder / name;
}

std::vector<ComponentLibrary::Entry> ComponentLibrary::list() const
{
    std::vector<Entry> entries;
    std::error_code absent;
    for (const auto& folder : fs::directory_iterator(m_folder, absent)) {
        if (identifierFault(folder.path().filename().native()) ||
            !fs::is_regular_file(folder.path() / kTextFile))
            continue;
        Problems ignored;
        const YamlNode root = parseYaml(readFile(folder.path() / kTextFile), ignored).value_or(YamlNode());
        if (const auto& steps = root["steps"].entries; !steps.empty())
            entries.push_back(
                {folder.path().filename(), steps[0].value["uses"].text, steps[0].value["description"].text});
    }
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
}

void ComponentLibrary::save(const std::string& yaml, const fs::path& pipelineFile) const
{
    const PipelineSource source{"version: 1\n" + yaml, pipelineFile};
    const Pipeline pipeline = readPipeline(source).pipeline;
    const std::string& name = pipeline.steps.at(0).id;
    if (findStepType(name))
        throw badInput(Tr::tr("A step type is named '%1' already. Rename the step first.", name));
    fs::create_directories(m_folder);
    const TemporaryPath draft(m_folder);
    fs::create_directory(draft.path());
    writeFile(draft.path() / kTextFile, source.text);
    pipeline.visitSteps([&](const Step& step) {
        std::vector<Source> sources = step.code;
        if (step.requirementsFile &&
            !contains(step.code | std::views::transform(&Source::path), step.requirementsFile->path))
            sources.push_back(*step.requirementsFile);
        for (const auto& code : sources) {
            // Code from elsewhere is named by a path that does not depend on the project.
            if (code.path != (pipelineFile.parent_path() / code.name).lexically_normal() && code.name != ".")
                continue;
            for (const auto& entry : scanTree(code.path, m_hasher, [&](const fs::path& inside) {
                                         return inside == pipelineFile || isLitter(inside);
                                     }).entries)
                copyFile(pathOf(code.path, entry), pathOf(draft.path() / kCodeFolder / code.name, entry));
        }
    });
    remove(name);
    fs::rename(draft.path(), folderOf(name));
}

bool ComponentLibrary::hasCode(const std::string& name) const
{
    return fs::exists(folderOf(name) / kCodeFolder);
}

std::string ComponentLibrary::take(const std::string& name, const fs::path& pipelineFile) const
{
    std::string text = readFile(folderOf(name) / kTextFile);
    const fs::path code = folderOf(name) / kCodeFolder;
    const FileTree tree = hasCode(name) ? scanTree(code, m_hasher) : FileTree();
    for (const auto& entry : tree.entries) {
        const fs::path there = pathOf(pipelineFile.parent_path(), entry);
        if (fs::exists(there) && scanTree(there, m_hasher).digest() != entry.digest)
            throw badInput(Tr::tr("The component brings a file %1, and this project has a different one. "
                                  "Rename or move that first.",
                                  entry.path));
    }
    for (const auto& entry : tree.entries)
        copyFile(pathOf(code, entry), pathOf(pipelineFile.parent_path(), entry));
    return text;
}

void ComponentLibrary::remove(const std::string& name) const
{
    removeTree(folderOf(name));
}

} // namespace trainyard
