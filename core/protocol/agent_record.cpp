#include "protocol/agent_record.h"

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

NLOHMANN_JSON_SERIALIZE_ENUM(StopCause, {{StopCause::None, nullptr},
                                         {StopCause::Asked, "asked"},
                                         {StopCause::Timeout, "timeout"}})

std::string recordLine(const AgentStart& start)
{
    return jsonText({{"version", 1}, {"pid", start.pid}, {"identity", start.identity}}) + "\n";
}

std::string recordLine(const ProcessExit& exit)
{
    return jsonText({{"code", exit.code},
                     {"signal", exit.signal},
                     {"stopped", exit.stopped},
                     {"time", exit.time}}) +
           "\n";
}

AgentRecord parseAgentRecord(std::string_view text)
{
    Strings lines = split(text, '\n');
    lines.pop_back();
    AgentRecord record;
    for (const auto& line : lines) {
        const Json fields = Json::parse(line, nullptr, false);
        if (fields.contains("pid"))
            record.start = AgentStart{fields.at("pid"), fields.at("identity")};
        else if (fields.contains("code"))
            record.exit =
                ProcessExit{fields.at("code"), fields.at("signal"), fields.at("stopped"), fields.at("time")};
    }
    return record;
}

AgentRecord readAgentRecord(const ProcessFiles& files)
{
    return parseAgentRecord(readRange(files.record(), 0, 4096));
}

} // namespace trainyard
