#include "features/vertex/host_programs.h"

#include "containers/kfp_conventions.h"
#include "features/vertex/objects.h"
#include "features/vertex/runs.h"
#include "pipeline/importers/kfp/bindings.h"
#include "pipeline/importers/kfp/installer.h"
#include "workers/python/own_python.h"

#include <QProcess>
#include <QRegularExpression>

namespace trainyard::vertex {
namespace {

Strings wordsAt(const Json& spec, const char* field)
{
    Strings words;
    // Numbers in a training pipeline have passed through doubles.
    for (const auto& word : member(spec, field))
        words.push_back(word.is_number() ? numberText(word.get<double>()) : plainText(word));
    return words;
}

Strings packageCommand(const Program& program, const char* mode)
{
    Strings words = {"python3", "-m", "trainyard_vertex.job", mode, program.module};
    words.insert(words.end(), program.packages.begin(), program.packages.end());
    words.emplace_back("--");
    words.insert(words.end(), program.command.begin(), program.command.end());
    return words;
}

// What CustomJob.from_local_script writes for an image that is not Google's.
Program withScriptAsPackage(Program program)
{
    static const QRegularExpression script(
        R"(\Apip install --upgrade pip && pip3 install -q --user /gcs/(\S+) && python3 -m (\S+)(.*)\z)");
    const auto match =
        script.match(QString::fromStdString(program.command.size() == 3 ? program.command.back() : ""));
    if (!match.hasMatch())
        return program;
    program = {
        program.image, {}, match.captured(2).toStdString(), {"gs://" + match.captured(1).toStdString()}};
    for (const auto& word : QProcess::splitCommand(match.captured(3)))
        program.command.push_back(word.toStdString());
    return program;
}

void addOnce(Strings& all, const Strings& more)
{
    std::ranges::copy_if(more, std::back_inserter(all),
                         [&](const std::string& one) { return !contains(all, one); });
}

} // namespace

Program programOf(const Json& pool)
{
    const Json& container = member(pool, "containerSpec");
    const Json& package = member(pool, "pythonPackageSpec");
    if (container.empty() == package.empty())
        throw badInput("A worker pool needs either a container_spec or a python_package_spec.");
    if (container.empty()) {
        if (textAt(package, "pythonModule").empty())
            throw badInput("A python_package_spec needs a python_module, such as trainer.task.");
        return {textAt(package, "executorImageUri"), wordsAt(package, "args"),
                textAt(package, "pythonModule"), wordsAt(package, "packageUris")};
    }
    Strings command =
        member(container, "command").empty() ? Strings{kfp::kEntryPointWord} : wordsAt(container, "command");
    std::ranges::move(wordsAt(container, "args"), std::back_inserter(command));
    return withScriptAsPackage({textAt(container, "imageUri"), command});
}

Strings commandInImage(const Program& program)
{
    return program.module.empty() ? program.command : packageCommand(program, "install");
}

Strings HostPrograms::commandFor(Program program)
{
    if (!program.module.empty()) {
        addOnce(m_packages, program.packages);
        return packageCommand(program, "unpack");
    }
    if (program.command.front() == kfp::kEntryPointWord)
        throw badInput(
            phrase("The job runs the entry point of %1, which needs Podman or Docker. To run it without "
                   "containers, give it a `command`.",
                   program.image));
    Json command = program.command;
    PythonRequirements wanted;
    kfp::addInstalledPackages(kfp::takeInstaller(command), wanted);
    addOnce(m_requirements, wanted.lines);
    addOnce(m_requirements, wanted.withoutDependencies);
    Strings words = command;
    if (words.front() == "python")
        words.front() = "python3";
    addCode(words);
    return words;
}

// An image is usually built from the script's folder, so that stands in for its files.
void HostPrograms::addCode(const Strings& command)
{
    const fs::path& folder = m_call.launch.folder;
    const bool isModule = command.size() > 2 && command[1] == "-m";
    for (std::size_t place = 0; !folder.empty() && place < std::min<std::size_t>(command.size(), 3);
         ++place) {
        const fs::path named =
            fs::path(isModule && place == 2 ? replaced(command[2], ".", "/") : command[place])
                .lexically_normal();
        std::error_code absent;
        if (named.empty() || named.is_absolute() || named.native().starts_with('.') ||
            !(fs::exists(folder / named, absent) || fs::exists(folder / (named.native() + ".py"), absent)))
            continue;
        if (fs::exists(folder / *named.begin()))
            addOnce(m_code, {folder / *named.begin()});
        for (const auto& entry : fs::directory_iterator(folder)) {
            if (entry.path().extension() == ".py")
                addOnce(m_code, {entry.path()});
        }
        return;
    }
}

Json HostPrograms::needs() const
{
    Storage& storage = m_call.service.storage;
    const TemporaryPath folder(storage.workspace.scratch());
    writePythonHook(folder.path(), true);
    Json archives = Json::array();
    for (const auto& uri : m_packages) {
        const Address address = Address::of(uri);
        const fs::path copies = folder.path() / toText(archives.size());
        const Objects objects(storage, address.bucket);
        objects.copyOut(objects.get(address.name).name, copies);
        archives.push_back(copies / lastPart(address.name));
    }
    Environment variables = environmentOf(m_call);
    const auto python = findProgram("python3", variables["PATH"]);
    if (!python)
        throw badInput("Without containers the job needs python3, which is not on the engine's PATH.");
    const CommandOutcome outcome =
        runToEnd({{*python, "-m", "trainyard_vertex.needs",
                   jsonText({{"archives", archives}, {"requirements", m_requirements}})},
                  variables,
                  folder.path()},
                 std::chrono::minutes(5));
    if (outcome.exitCode != 0)
        throw badInput(
            phrase("The job's packages cannot be read: %1", split(trimmed(outcome.output), '\n').back()));
    return parseJson(split(trimmed(outcome.output), '\n').back(), "What the job needs");
}

void HostPrograms::complete(Json& step) const
{
    if (!m_code.empty())
        step["code"] = kfp::literal(m_code);
    if (m_packages.empty() && m_requirements.empty())
        return;
    if (const Json found = needs();
        (m_onTarget || found.at("present") != true) && !found.at("requirements").empty())
        step["requirements"] = kfp::literal(found.at("requirements"));
}

} // namespace trainyard::vertex
