#pragma once

#include "support/sandbox.h"

namespace trainyard {

// A sandbox whose target `far` is the system that with.sh has started. Its steps have $SHARED, a folder
// through which a test and a step can wait for each other.
class ClusterBox : public Sandbox {
public:
    ClusterBox();

    static std::string kind() { return environmentValue("CLUSTER_KIND"); }
    static fs::path folder() { return environmentValue("CLUSTER_FOLDER"); }
    fs::path shared(const std::string& name) const { return m_shared.path() / name; }

    // Replaces `far` with the fixture's target and these further arguments.
    Finished addTarget(const Strings& more = {}) const;

    // A pipeline of one step, `work`, that runs the script with sh. `more` is YAML inside the step's braces.
    std::string pipelineOf(const std::string& script, const std::string& more = {},
                           const std::string& compute = {}) const;
    // Gives the run's id.
    std::string start(const std::string& pipeline) const;
    Json step(const std::string& run, const std::string& name = "work") const;
    std::string log(const std::string& run, const std::string& name = "work") const;
    // The run's state once it has ended, with the reason if it has not succeeded.
    std::string outcome(const std::string& run) const;
    // With SIGKILL, as a machine's failure would.
    bool killNode(int number) const;

private:
    TemporaryPath m_shared;
};

} // namespace trainyard
