#include "features/tracking/run_secrets.h"

#include "base/clock.h"
#include "base/json.h"
#include "protocol/secrets.h"

namespace trainyard {

Strings secretsAround(const Workspace& workspace, const std::string& run)
{
    Strings secrets;
    try {
        secrets = Secrets(workspace.root()).confidentialValues();
    } catch (const Error&) {
        // No step gets a secret from a damaged file, and it must not stop those that need none.
        secrets.clear();
    }
    std::vector<Environment> environments{currentEnvironment()};
    const std::string stored = run.empty() ? "" : readRange(workspace.inheritedEnvironment(run), 0, SIZE_MAX);
    if (const Json inherited = Json::parse(stored, nullptr, false); inherited.is_object())
        environments.push_back(inherited);
    for (const auto& variables : environments) {
        for (const auto& name : secretVariables(variables))
            secrets.push_back(variables.at(name));
    }
    return secrets;
}

std::string RunSecrets::masked(const std::string& run, std::string_view text)
{
    constexpr double kSecondsFresh = 1;
    constexpr double kSecondsKept = 3600;
    if (const double time = now(); time > m_known[run].readAt + kSecondsFresh) {
        Known& known = m_known[run];
        // A process still has a secret that has been changed or removed since it started.
        for (auto& secret : secretsAround(m_workspace, run)) {
            if (!contains(known.secrets, secret))
                known.secrets.push_back(std::move(secret));
        }
        known.mask = SecretMask(known.secrets);
        known.readAt = time;
        std::erase_if(m_known, [&](const auto& entry) { return time > entry.second.readAt + kSecondsKept; });
    }
    return m_known.at(run).mask.applyTo(text);
}

std::string RunSecrets::masked(const std::string& run, std::string_view name, std::string_view value)
{
    return masked(run, maskedByName(name, value));
}

} // namespace trainyard
