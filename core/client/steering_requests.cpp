#include "client/steering_requests.h"

#include "base/process.h"

namespace trainyard {

api::Run forkRun(EngineClient& client, api::ForkRun asked)
{
    // Chosen here, so that repeating the request cannot start a second run.
    asked.body.id = randomHex(10);
    if (!client.isRemote())
        asked.body.environment = currentEnvironment();
    return client.call(api::forkRun, asked);
}

} // namespace trainyard
