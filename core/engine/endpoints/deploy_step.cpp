#include "engine/endpoints/endpoint_calls.h"
#include "engine/engine_steps.h"
#include "engine/step_outputs.h"
#include "pipeline/tr.h"
#include "store/access.h"
#include "tasks/background.h"

namespace trainyard {

AttemptResult deployModel(const AttemptContext& context)
{
    Services& services = *context.services;
    if (!callOnMainThread([&] { return Access(services.database).rightsOf(context.run).mayPromote; }))
        throw Error(ErrorCode::Forbidden, Tr::tr("Only a run that a promoter has started may deploy."));
    Json settings = context.step->with;
    Json change = {{"model", settings.contains("model") ? plainText(settings.at("model"))
                                                        : plainText(context.inputs.at("version").value)},
                   {"percent", settings.at("percent")}};
    const std::string name = settings.at("endpoint");
    for (const char* own : {"endpoint", "model", "percent"})
        settings.erase(own);
    change["settings"] = settings;
    if (const Environment& caller = context.job->submission.environment;
        caller.contains("PATH") && settings.contains("command"))
        change["path"] = caller.at("PATH");
    const std::string url = changeEndpoint(services, name, change).at("url");
    logLine(context,
            Tr::tr("%1 has %2% of %3.", plainText(change.at("model")), plainText(change.at("percent")), url));
    writeFile(context.output("url"), url);
    return {.outputs = storeOutputs(context)};
}

} // namespace trainyard
