#include "launch/shell_checks.h"

#include "base/units.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

std::string describeHost(AgentDepot& depot)
{
    const Json host = depot.ask({{"do", "reading"}});
    Strings gpus;
    for (const auto& gpu : host.at("gpus"))
        gpus.push_back(plainText(gpu.at("name")));
    return Tr::tr("the agent runs on %1, which has %2 CPUs, %3 of memory and %4", plainText(host.at("host")),
                  plainText(host.at("cpus")), bytesText(host.value("memory_total", 0.0)),
                  gpus.empty() ? Tr::tr("no GPU") : join(gpus));
}

std::string describeDisk(AgentDepot& depot)
{
    // The model worker's libraries need most of this.
    constexpr double kLeastBytes = 1e9;
    const double free = depot.ask({{"do", "reading"}}).at("disk_free");
    if (free < kLeastBytes)
        throw badInput(Tr::tr("The disk of %1 has only %2 free.", depot.folder(), bytesText(free)));
    return Tr::tr("%1, with %2 free", depot.folder(), bytesText(free));
}

std::string trySetup(AgentDepot& depot, const std::string& setup)
{
    const CommandOutcome outcome = depot.run(afterSetup(setup, "true"));
    if (outcome.exitCode != 0)
        throw badInput(Tr::tr("It ends with code %1. %2", outcome.exitCode,
                              split(trimmed(outcome.output), '\n').back()));
    return Tr::tr("succeeds");
}

} // namespace

std::vector<TargetSetting> shellSettings(const std::string& folderHelp)
{
    return {{"ssh-config", Tr::tr("SSH configuration"), Tr::tr("A file to use in place of ~/.ssh/config"),
             TargetSetting::Kind::Path},
            {"folder", Tr::tr("Folder"), folderHelp}};
}

std::vector<Backend::Check> shellChecks(AgentDepot& depot, const std::string& setup)
{
    std::vector<Backend::Check> checks = {{"connection", [&] { return describeHost(depot); }},
                                          {"folder", [&] { return describeDisk(depot); }}};
    if (!setup.empty())
        checks.push_back({"setup", [&depot, setup] { return trySetup(depot, setup); }});
    return checks;
}

Strings afterSetup(const std::string& setup, const std::string& command)
{
    return {"bash", "-lc", phrase("{ %1\n} || exit\n%2", setup, command)};
}

} // namespace trainyard
