#pragma once

#include "base/process.h"
#include "contract/caller.h"
#include "pipeline/vertex_settings.h"

#include <mutex>

namespace trainyard::vertex {

// A script under `trainyard vertex`, or one process of a step that such a script has started.
struct Launch {
    VertexSettings settings;                // that its jobs get
    std::optional<Environment> environment; // for those jobs, if it runs on the engine's machine
    fs::path folder;

    std::string starterToken; // of a script. It is checked anew for each request, since it may be revoked

    // Of a step.
    Caller caller;
    std::string run;
    std::int64_t step = 0;
    fs::path attempt;
    Strings covered; // the places, as BUCKET/PREFIX, whose state is in its cache key

    bool ofStep() const { return !run.empty(); }
};

// The launches by their tokens. Nothing is stored: a launcher repeats its request, and a step's launch is
// added again when the next engine picks the step up. Any thread may use it.
class Launches {
public:
    void add(const std::string& token, Launch launch)
    {
        const std::scoped_lock lock(m_mutex);
        m_launches[token] = std::move(launch);
    }

    std::optional<Launch> find(const std::string& token) const
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_launches.find(token);
        return found == m_launches.end() ? std::nullopt : std::optional(found->second);
    }

    void remove(const std::string& token)
    {
        const std::scoped_lock lock(m_mutex);
        m_launches.erase(token);
    }

private:
    mutable std::mutex m_mutex;
    std::map<std::string, Launch> m_launches;
};

} // namespace trainyard::vertex
