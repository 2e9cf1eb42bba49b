#include "editor/script_needs.h"

#include "base/paths.h"
#include "editor/pipeline_document.h"
#include "workers/python/own_python.h"

namespace trainyard {
namespace {

Strings packageNames(const PythonRequirements& requirements)
{
    Strings names;
    for (const auto& line : requirements.lines)
        names.push_back(replaced(replaced(packageNameIn(line), "-cpu", ""), "-headless", ""));
    return names;
}

Strings packagesNotIn(const PythonRequirements& requirements, Strings packages)
{
    std::erase_if(packages, [listed = packageNames(requirements)](const std::string& package) {
        return contains(listed, packageNames({{package}}).front());
    });
    return packages;
}

bool listsAll(const fs::path& file, const Strings& packages)
{
    try {
        return packagesNotIn(PythonRequirements::read(file), packages).empty();
    } catch (const Error&) {
        return false;
    }
}

std::string withoutPlaceholders(const std::string& text)
{
    return templateSource({{{}, text}});
}

} // namespace

fs::path ownFileOf(const Step& step, const fs::path& name)
{
    std::vector<Source> sources = step.code;
    for (const auto& file : step.files)
        sources.push_back(file.second);
    for (const auto& source : sources) {
        if (source.name == name)
            return source.path;
        if (source.name == "." || isWithin(name.native(), source.name.native()))
            return source.path / name.lexically_relative(source.name);
    }
    return {};
}

bool isOwnFileOf(const Step& step, const fs::path& file)
{
    return std::ranges::any_of(
        step.code, [&](const Source& source) { return isWithin(file.native(), source.path.native()); });
}

YamlNode ScriptCall::run() const
{
    YamlNode list = yamlFrom(start);
    std::ranges::transform(arguments, std::back_inserter(list.items), yamlText);
    return list;
}

std::optional<ScriptCall> scriptCalledBy(const Step& step, const YamlNode& run)
{
    Strings words;
    std::ranges::transform(run.items, std::back_inserter(words), &YamlNode::text);
    const auto script = std::ranges::find_if(words, [](const auto& word) { return word.ends_with(".py"); });
    if (script == words.end() || !std::ranges::all_of(run.items, &YamlNode::isScalar))
        return std::nullopt;
    const fs::path folder = words.size() > 3 && words[0] == "env" && words[1] == "-C" ? words[2] : "";
    const fs::path file = ownFileOf(step, (folder / *script).lexically_normal());
    if (file.empty())
        return std::nullopt;
    return ScriptCall{file, {words.begin(), script + 1}, {script + 1, words.end()}};
}

ScriptNeeds ScriptNeeds::of(const fs::path& script, const fs::path& pipelineFile)
{
    const Environment caller = currentEnvironment();
    const fs::path python = providePython(lockRequirements({.python = ">=3.10"}, caller), caller);
    const CommandOutcome outcome =
        runToEnd(ownPythonCommand(python, "trainyard.scripts", {script, pipelineFile.parent_path()}, caller),
                 std::chrono::seconds(60));
    const std::string lastLine = split(trimmed(outcome.output), '\n').back();
    if (outcome.exitCode != 0)
        throw badInput(lastLine);
    const Json found = parseJson(lastLine, "What the script needs");
    ScriptNeeds needs{.packages = found.at("packages"),
                      .unknownImports = found.at("unknown_imports"),
                      .files = found.at("files"),
                      .runsBeside = found.at("runs_beside")};
    for (const auto& flag : found.at("flags"))
        needs.flags.push_back({flag.at("names"), flag.at("help"), flag.at("fallback"), flag.at("suggested"),
                               flag.at("choices"), flag.at("required"), flag.at("is_switch"),
                               flag.at("many")});
    if (const fs::path beside = script.parent_path() / "requirements.txt"; listsAll(beside, needs.packages))
        needs.requirementsFile = beside;
    return needs;
}

Strings ScriptNeeds::filesMissingFrom(const Step& step, const fs::path& script,
                                      const fs::path& pipelineFile) const
{
    // Code from outside the pipeline's folder keeps only its name, so a file in a subfolder needs all of
    // that.
    const bool isInside = fs::path(pathWrittenIn(pipelineFile, script)).is_relative();
    const fs::path root = isInside ? pipelineFile.parent_path() : script.parent_path();
    Strings missing;
    Strings taken;
    for (const fs::path file : files) {
        if (file == root || !isWithin(file.native(), root.native()) || isOwnFileOf(step, file) ||
            isWithinAny(file.native(), taken))
            continue;
        taken.push_back(isInside ? file : root / *file.lexically_relative(root).begin());
        missing.push_back(pathWrittenIn(pipelineFile, taken.back()));
    }
    return missing;
}

Strings ScriptNeeds::packagesMissingFrom(const Step& step, Strings packages)
{
    if (step.requirementsFile || !step.image.empty())
        return {};
    return packagesNotIn(step.requirements.is_null() ? PythonRequirements()
                                                     : step.requirements.get<PythonRequirements>(),
                         std::move(packages));
}

void appendToList(PipelineEditor& editor, const PipelineDocument& document, const Strings& path,
                  const Strings& items)
{
    const YamlNode& written = document.valueAt(path);
    YamlNode list = written.isList()
                        ? written
                        : yamlList(written.isNull() ? std::vector<YamlNode>() : std::vector{written});
    for (const auto& item : items)
        list.items.push_back(yamlText(withoutPlaceholders(item)));
    if (!items.empty())
        editor.setValue(path, list);
}

void supplyNeeds(PipelineDocument& document, const std::string& id, const ScriptNeeds& needs)
{
    const auto at = [&](const char* key) { return Strings{"steps", id, key}; };
    const Step* step = document.pipeline().find(id);
    auto call = step ? scriptCalledBy(*step, document.valueAt(at("run"))) : std::nullopt;
    if (!call)
        return;
    ScriptArguments arguments(needs.flags, call->arguments);
    for (const auto& flag : needs.flags) {
        if (!flag.suggested.empty() && !arguments.valuesOf(flag))
            arguments.set(flag, Strings{withoutPlaceholders(flag.suggested)});
    }
    call->arguments = arguments.words();
    if (const fs::path name = call->start.back();
        needs.runsBeside && call->start.size() == 2 && name.has_parent_path())
        call->start = {"env", "-C", name.parent_path(), call->start.front(), name.filename()};

    const fs::path pipelineFile = document.source().file;
    const bool lacksPython = !findProgram("python3", environmentValue("PATH"));
    document.edit(PipelineDocument::tr("add what the script needs"), [&](PipelineEditor& editor) {
        editor.setValue(at("run"), call->run());
        appendToList(editor, document, at("code"), needs.filesMissingFrom(*step, call->file, pipelineFile));
        if (!step->hasRequirements() && step->image.empty()) {
            if (!needs.requirementsFile.empty() &&
                !(needs.packages.empty() && needs.unknownImports.empty())) {
                editor.setValue(
                    at("requirements"),
                    yamlText(withoutPlaceholders(pathWrittenIn(pipelineFile, needs.requirementsFile))));
                return;
            }
            if (lacksPython)
                editor.setValue(at("requirements"), yamlList({}));
        }
        appendToList(editor, document, at("requirements"),
                     ScriptNeeds::packagesMissingFrom(*step, needs.packages));
    });
}

} // namespace trainyard
