#pragma once

#include "launch/agent_depot.h"
#include "launch/bucket_depot.h"

namespace trainyard {

// The depot of a cluster that has no shell to log in to: a bucket, or a folder that this machine shares with
// the nodes.
class ClusterDepot {
public:
    // Declares the target settings `bucket`, `folder` and `patience`.
    static std::vector<TargetSetting> settings(const std::string& folderHelp);

    // Throws unless exactly one of `bucket` and `folder` is set.
    ClusterDepot(const Json& settings, const Credentials& credentials);

    Depot& get();
    // Returns the script for the job's nodes. `folder` is the path at which they see a shared depot.
    std::string scriptOf(const JobRequest& job, const std::string& folder) const;

private:
    std::unique_ptr<BucketDepot> m_bucket;
    std::unique_ptr<AgentDepot> m_folder;
};

} // namespace trainyard
