#include "launch/kubectl.h"

#include "base/process.h"
#include "qt/tr.h"

namespace trainyard {

Json Kubectl::pinned() const
{
    Json place = {{"kubernetes", m_place.at("kubernetes")},
                  {"namespace", member(m_place, "namespace")},
                  {"kubeconfig", member(m_place, "kubeconfig")}};
    if (const std::string files = environmentValue("KUBECONFIG"); place.at("kubeconfig").is_null())
        place["kubeconfig"] = files.empty() ? environmentValue("HOME") + "/.kube/config" : files;
    if (place.at("kubernetes") != "current" && !place.at("namespace").is_null())
        return place;
    const Json context = jsonOf({"config", "view", "--minify", "--output=json"}).at("contexts").at(0);
    place["kubernetes"] = context.at("name");
    if (place.at("namespace").is_null())
        place["namespace"] = context.at("context").value("namespace", "default");
    return place;
}

Json Kubectl::jsonOf(const Strings& arguments) const
{
    // Warnings come through the same pipe, on lines of their own.
    const std::string output = "\n" + run(arguments);
    const auto start = std::min(output.find("\n{"), output.size());
    return parseJson(output.substr(start, output.rfind("\n}") + 2 - start), "kubectl's answer");
}

Json Kubectl::itemsOf(Strings arguments) const
{
    arguments.insert(arguments.begin(), {"get", "--output=json"});
    return jsonOf(arguments).at("items");
}

std::string Kubectl::run(const Strings& arguments) const
{
    static const Strings passingTroubles = {"Unable to connect to the server: dial",
                                            "was refused",
                                            "connection refused",
                                            "imeout",
                                            "ServiceUnavailable",
                                            "unexpected EOF",
                                            "connection reset",
                                            "InternalError"};
    const auto program = findProgram("kubectl", environmentValue("PATH"));
    if (!program)
        throw badInput(Tr::tr("There is no kubectl on the engine's PATH."));
    Command command{{*program, "--request-timeout=30s"}, currentEnvironment()};
    if (const std::string context = m_place.at("kubernetes"); context != "current")
        command.arguments.push_back("--context=" + context);
    if (m_place.contains("namespace"))
        command.arguments.push_back("--namespace=" + plainText(m_place.at("namespace")));
    // Unlike the option, the variable may list several files.
    if (m_place.contains("kubeconfig"))
        command.environment["KUBECONFIG"] = m_place.at("kubeconfig");
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    const CommandOutcome outcome = runToEnd(command, std::chrono::seconds(120));
    if (outcome.exitCode == 0)
        return outcome.output;
    const std::string said = shortened(split(trimmed(outcome.output), '\n').back(), 600);
    const auto isSaid = [&](const std::string& sign) { return said.find(sign) != std::string::npos; };
    if (outcome.exitCode < 0 || std::ranges::any_of(passingTroubles, isSaid))
        throw Error(ErrorCode::Unreachable, Tr::tr("Cannot reach Kubernetes: %1", said));
    throw badInput(Tr::tr("Kubernetes refuses: %1", said));
}

} // namespace trainyard
