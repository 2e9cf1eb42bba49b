#include "protocol/container_labels.h"

#include "base/process.h"
#include "protocol/agent_record.h"

namespace trainyard {

Strings containerMarks()
{
    Strings options;
    for (const char* marker : {kMarkerVariable, kNodeVariable}) {
        if (const std::string value = environmentValue(marker); !value.empty())
            options.insert(options.end(), {"--label", phrase("%1=%2", marker, value), "--env", marker});
    }
    return options;
}

void removeContainers(const char* marker, const std::string& value)
{
    constexpr std::chrono::seconds kPatience(60);
    for (const char* name : {"podman", "docker"}) {
        const auto runtime = findProgram(name, environmentValue("PATH"));
        if (!runtime || value.empty())
            continue;
        Command command{{*runtime, "ps", "--all", "--format", "id={{.ID}}", "--filter",
                         phrase("label=%1=%2", marker, value)},
                        currentEnvironment()};
        for (const auto& line : split(runToEnd(command, kPatience).output, '\n')) {
            if (!line.starts_with("id="))
                continue;
            // Otherwise Podman would wait ten seconds more.
            command.arguments = {*runtime, "kill", line.substr(3)};
            runToEnd(command, kPatience);
            command.arguments = {*runtime, "rm", "--force", line.substr(3)};
            runToEnd(command, kPatience);
        }
    }
}

} // namespace trainyard
