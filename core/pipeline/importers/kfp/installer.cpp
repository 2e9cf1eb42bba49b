#include "pipeline/importers/kfp/installer.h"

#include <QRegularExpression>

namespace trainyard::kfp {
namespace {

void addPipCommand(const QString& command, PythonRequirements& wanted)
{
    static const QRegularExpression word(R"re('([^']*)'|"([^"]*)"|([^\s()]+))re");
    Strings words;
    for (const auto& match : word.globalMatch(command))
        words.push_back(match.captured(match.lastCapturedIndex()).toStdString());
    const Strings valued{"--index-url", "-i", "--extra-index-url", "--trusted-host", "--find-links", "-f"};
    for (auto next = words.begin(); next != words.end(); ++next) {
        if (contains(valued, *next) && next + 1 != words.end()) {
            if (const std::string line = phrase("%1 %2", *next, *(next + 1)); !contains(wanted.lines, line))
                wanted.lines.push_back(line);
            ++next;
        } else if (!next->starts_with('-')) {
            (contains(words, "--no-deps") ? wanted.withoutDependencies : wanted.lines).push_back(*next);
        }
    }
}

} // namespace

std::string takeInstaller(Json& command)
{
    std::string script =
        command.size() > 3 && command[0] == "sh" && command[1] == "-c" ? plainText(command[2]) : "";
    if (script.find("pip install") == std::string::npos || !trimmed(script).ends_with(R"(&& "$0" "$@")"))
        return {};
    command.erase(command.begin(), command.begin() + 3);
    return script;
}

void addInstalledPackages(const std::string& script, PythonRequirements& wanted)
{
    static const QRegularExpression pipCommand(R"(pip install ((?:'[^']*'|[^'&|\n])*))");
    for (const auto& match : pipCommand.globalMatch(QString::fromStdString(script)))
        addPipCommand(match.captured(1), wanted);
}

} // namespace trainyard::kfp
