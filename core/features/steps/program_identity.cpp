#include "features/steps/program_identity.h"

#include "containers/container_runtime.h"

#include <QUrl>

#include <algorithm>

namespace trainyard {
namespace {

constexpr auto kPythonProbe = "import sys; print('', sys.version.split()[0], *sys.path, sep='\\n@')";

bool isPython(const fs::path& program)
{
    const std::string name = program.filename();
    return name.starts_with("python") && name.find_first_not_of("0123456789.t", 6) == std::string::npos;
}

// The program that a first line such as "#!/usr/bin/env python3" leads to.
std::string interpreterIn(std::string_view line)
{
    for (const auto& word : split(trimmed(line), ' ')) {
        if (!word.empty() && !word.starts_with('-') && fs::path(word).filename() != "env")
            return word;
    }
    return {};
}

std::vector<fs::path> childrenOf(const fs::path& folder)
{
    std::error_code error;
    return {fs::directory_iterator(folder, error), fs::directory_iterator()};
}

// Where an interpreter that must not be run keeps its packages, judging by its place on disk.
std::vector<fs::path> conventionalPackageFolders(const fs::path& python, const Environment& caller)
{
    const fs::path prefix = python.parent_path().parent_path();
    std::vector<fs::path> libraries{prefix / "lib", prefix / "local/lib"};
    if (caller.contains("HOME") && !fs::exists(prefix / "pyvenv.cfg"))
        libraries.push_back(fs::path(caller.at("HOME")) / ".local/lib");
    std::vector<fs::path> folders;
    for (const auto& library : libraries) {
        for (const auto& child : childrenOf(library)) {
            if (isPython(child))
                folders.insert(folders.end(), {child / "site-packages", child / "dist-packages"});
        }
    }
    std::ranges::sort(folders);
    return folders;
}

// Code that is imported from where it is being edited has no version, so its sources stand in for one.
std::string sourcesDigest(const fs::path& folder, const FileHasher& hasher)
{
    constexpr int kMostEntries = 50'000;
    std::map<fs::path, std::string> sources;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (int seen = 0; entry != fs::end(entry) && seen < kMostEntries; entry.increment(error), ++seen) {
        const fs::path& path = entry->path();
        const auto holds = [&](const char* name) { return fs::exists(path / name, error); };
        if (entry->is_directory(error) &&
            (path.filename().native().starts_with('.') || holds("pyvenv.cfg") || holds("trainyard.db")))
            entry.disable_recursion_pending();
        else if (path.extension() == ".py" && entry->is_regular_file(error))
            sources[path.lexically_relative(folder)] = hasher.digest(path);
    }
    Hasher all;
    for (const auto& [path, digest] : sources)
        all.add(path.native() + '\0' + digest);
    return all.finish().substr(0, 16);
}

void addPackagesIn(const fs::path& folder, const FileHasher& hasher, Json& packages)
{
    if (!folder.filename().native().ends_with("-packages") &&
        folder.native().find("/lib/python") == std::string::npos &&
        folder.native().find("/lib64/python") == std::string::npos)
        packages["sources in " + folder.filename().native()].push_back(sourcesDigest(folder, hasher));
    auto entries = childrenOf(folder);
    std::ranges::sort(entries);
    for (const auto& entry : entries) {
        if (entry.extension() != ".dist-info" && entry.extension() != ".egg-info")
            continue;
        const Strings words = split(entry.stem().native(), '-');
        std::string version = words.size() > 1 ? words[1] : "";
        const Json origin = Json::parse(readRange(entry / "direct_url.json", 0, 8192), nullptr, false);
        if (member(member(origin, "dir_info"), "editable") == true)
            version +=
                "+" + sourcesDigest(
                          QUrl(plainText(member(origin, "url")).c_str()).toLocalFile().toStdString(), hasher);
        packages.emplace(lowered(words[0]), version);
    }
}

// Relative entries lead into the step's code, which is in the key already.
void addPythonPath(const std::string& entries, const FileHasher& hasher, Json& packages)
{
    for (const auto& entry : split(entries, ':')) {
        if (entry.starts_with('/'))
            addPackagesIn(entry, hasher, packages);
    }
}

// Planning must not run what a pipeline file points at. So an interpreter is asked for its search path only
// if it is on the caller's own PATH, where it may also be a shim that only running can see through.
Json pythonPackages(const fs::path& python, const Environment& caller, const FileHasher& hasher)
{
    Json packages = Json::object();
    std::vector<fs::path> folders;
    if (caller.contains("PATH") && findProgram(python.filename(), caller.at("PATH")) == python) {
        for (const auto& line :
             split(runToEnd({{python, "-c", kPythonProbe}, caller}, std::chrono::seconds(60)).output, '\n')) {
            if (line.starts_with("@/"))
                folders.emplace_back(line.substr(1));
            else if (line.starts_with('@') && !packages.contains("python"))
                packages["python"] = line.substr(1);
        }
    } else {
        folders = conventionalPackageFolders(python, caller);
        if (caller.contains("PYTHONPATH"))
            addPythonPath(caller.at("PYTHONPATH"), hasher, packages);
    }
    for (const auto& folder : folders)
        addPackagesIn(folder, hasher, packages);
    return packages;
}

} // namespace

Json ProgramIdentities::of(const Step& step, const Submission& submission)
{
    if (step.type->runner == Runner::ComponentWorker)
        return ofComponent(step, submission);
    return step.image.empty() ? Json() : ofImage(step, submission);
}

Json ProgramIdentities::ofImage(const Step& step, const Submission& submission)
{
    // The key has the name too, which is all that can be known of an image on a target.
    if (step.compute.isRemote() || step.image.find("@sha256:") != std::string::npos)
        return {};
    const std::scoped_lock lock(m_mutex);
    return once({"image", step.image}, [&] {
        const auto runtime = kfp::ContainerRuntime::find(submission.environment);
        return runtime ? Json{{"digest", runtime->imageIdentity(step.image)}} : Json();
    });
}

Json ProgramIdentities::once(const Question& question, const std::function<Json()>& answer)
{
    if (!m_known.contains(question))
        m_known.emplace(question, answer());
    return m_known.at(question);
}

Json ProgramIdentities::identify(const std::string& name, const std::string& searchPath,
                                 const Environment& caller, int depth) const
{
    const auto program = name.empty() || depth > 3 ? std::nullopt : findProgram(name, searchPath);
    if (!program)
        return {};
    Json identity = {{"digest", m_hasher.digest(*program)}};
    if (isPython(*program)) {
        identity["packages"] = pythonPackages(*program, caller, m_hasher);
    } else if (const std::string head = readRange(*program, 0, 256); head.starts_with("#!")) {
        const Json interpreter =
            identify(interpreterIn(split(head.substr(2), '\n').front()), searchPath, caller, depth + 1);
        identity["digest"] =
            digestOf(plainText(identity["digest"]) + plainText(member(interpreter, "digest")));
        identity["packages"] = member(interpreter, "packages");
    }
    return identity;
}

} // namespace trainyard
