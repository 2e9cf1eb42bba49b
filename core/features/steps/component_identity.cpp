#include "containers/container_runtime.h"
#include "features/steps/program_identity.h"
#include "pipeline/importers/kfp/installer.h"
#include "qt/tr.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

constexpr auto kInterpreterProbe =
    "import os, sys; print('', sys.version.split()[0], os.path.realpath(sys._base_executable), sep='\\n@')";

// {version, python}, or null. A name on the PATH may be a shim for a version that is not installed.
Json interpreterNamed(const std::string& name, const std::string& searchPath, const Environment& caller)
{
    const auto program = findProgram(name, searchPath);
    const Strings words = program ? split(runToEnd({{*program, "-I", "-S", "-c", kInterpreterProbe}, caller},
                                                   std::chrono::seconds(60))
                                              .output,
                                          '@')
                                  : Strings();
    if (words.size() < 3)
        return {};
    return {{"version", trimmed(words[1])}, {"python", trimmed(join({words.begin() + 2, words.end()}, "@"))}};
}

// python3.11 for the image python:3.11-slim.
std::string interpreterOf(const std::string& image)
{
    static const QRegularExpression pattern(R"((?:^|/)python:(3\.\d+))");
    const auto match = pattern.match(QString::fromStdString(image));
    return "python" + (match.hasMatch() ? match.captured(1).toStdString() : "3");
}

// What the component's own installing script asks pip for.
PythonRequirements requirementsOf(const Step& step)
{
    static const QRegularExpression release(R"(^\d[\w.]*$)");
    // Its image would have pip, which some components call.
    PythonRequirements wanted{{"pip"}};
    kfp::addInstalledPackages(step.with.value("install", ""), wanted);
    if (step.with.contains("sdk")) {
        const std::string sdk = step.with.at("sdk");
        wanted.lines.push_back(release.match(QString::fromStdString(sdk)).hasMatch() ? "kfp==" + sdk : "kfp");
    }
    return wanted;
}

// Only the node knows whether it has a container runtime, and which Python.
Json identityOnTarget(const Step& step, const Submission& submission)
{
    Json identity = {{"place", "target"}, {"containers", !submission.noContainers}};
    if (step.with.contains("install") || step.with.contains("sdk"))
        identity.update({{"requirements", requirementsOf(step)},
                         {"interpreter", interpreterOf(step.with.value("image", ""))}});
    return identity;
}

} // namespace

Json ProgramIdentities::ofComponent(const Step& step, const Submission& submission)
{
    const Environment& caller = submission.environment;
    const std::string searchPath = caller.contains("PATH") ? caller.at("PATH") : "/bin:/usr/bin";
    const std::string image = step.with.value("image", "");
    // One of Google Cloud's components, which Trainyard's own code carries out.
    if (!step.with.contains("image"))
        return {{"place", "host"}};
    if (step.compute.isRemote())
        return identityOnTarget(step, submission);
    const std::scoped_lock lock(m_mutex);

    const Json runtime = once({"container runtime", {}}, [&] {
        const auto found = submission.noContainers ? std::nullopt : kfp::ContainerRuntime::find(caller);
        return found ? Json(found->program()) : Json();
    });
    if (runtime.is_string()) {
        const Json id = once({"image of", image}, [&] {
            return Json(kfp::ContainerRuntime(plainText(runtime), caller).imageIdentity(image));
        });
        return {{"place", "container"}, {"container", runtime}, {"digest", id}};
    }

    const auto onHost = [&](const std::string& name) {
        Json identity = once({name, searchPath}, [&] { return identify(name, searchPath, caller, 0); });
        identity["place"] = "host";
        return identity;
    };
    const Json& command = member(step.with, "command");
    if (!step.with.contains("install") && !step.with.contains("sdk"))
        return onHost(command.is_array() && !command.empty() ? plainText(command.front()) : "");
    // It expects its image to have all that it needs, and the caller's Python may have that too.
    if (Json own = step.with.contains("install") ? Json() : onHost("python3");
        member(own, "packages").contains("kfp"))
        return own;

    for (const auto& name : {interpreterOf(image), std::string("python3")}) {
        Json identity =
            once({"interpreter", name}, [&] { return interpreterNamed(name, searchPath, caller); });
        if (identity.is_null())
            continue;
        identity.update({{"place", "host"},
                         {"requirements", requirementsOf(step)},
                         {"packages", {{"python", identity.at("version")}}}});
        return identity;
    }
    throw badInput(
        Tr::tr("Without a container runtime this component needs python3, which is not on the PATH."));
}

} // namespace trainyard
