#include "launch/cluster_depot.h"

#include "base/shell.h"
#include "qt/tr.h"

namespace trainyard {

std::vector<TargetSetting> ClusterDepot::settings(const std::string& folderHelp)
{
    return {
        {"bucket", Tr::tr("Bucket"),
         Tr::tr("s3://BUCKET/PREFIX or gs://BUCKET/PREFIX, through which files reach the nodes")},
        {"folder", Tr::tr("Folder"), folderHelp},
        {"patience", Tr::tr("Patience"),
         Tr::tr(
             "How long a job may hold a part of its nodes, or be too large for the cluster; by default 10m"),
         TargetSetting::Kind::Duration}};
}

ClusterDepot::ClusterDepot(const Json& settings, const Credentials& credentials)
{
    const std::string folder = settingText(settings, "folder");
    if (settings.contains("bucket") == !folder.empty())
        throw badInput(Tr::tr(
            "Files reach the nodes through a `bucket` or through a shared `folder`. Give one of the two."));
    if (folder.empty())
        m_bucket = std::make_unique<BucketDepot>(settingText(settings, "bucket"), credentials);
    else if (folder.starts_with('/'))
        m_folder =
            std::make_unique<AgentDepot>(ShellRoute{Tr::tr("this machine"), {"/bin/sh", "-c"}, folder});
    else
        throw badInput(Tr::tr("`folder` must be a whole path, not '%1'.", shortened(folder)));
}

Depot& ClusterDepot::get()
{
    return m_bucket ? static_cast<Depot&>(*m_bucket) : *m_folder;
}

std::string ClusterDepot::scriptOf(const JobRequest& job, const std::string& folder) const
{
    if (m_bucket)
        return m_bucket->carrying(job);
    return phrase(
        "export TRAINYARD_DEPOT=%1\n"
        R"sh([ ! -d "$TRAINYARD_DEPOT" ] || [ -w "$TRAINYARD_DEPOT" ] || { echo "This node runs as user $(id -u), who )sh"
        R"sh(cannot write $TRAINYARD_DEPOT. Run it as the engine's user, or use a bucket." >&2; exit 1; })sh"
        "\n"
        R"([ -d "$TRAINYARD_DEPOT"/%2 ] || { echo "This node does not share $TRAINYARD_DEPOT." >&2; exit 1; })"
        "\n%3",
        shellQuoted(folder), shellQuoted(job.folder), job.script);
}

} // namespace trainyard
