#include "protocol/network_folders.h"

#include "base/text.h"

#include <fstream>
#include <map>

#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

namespace trainyard {
namespace {

// statfs() has one number for all that use FUSE, and many of those are local.
std::string networkFuseOf(const fs::path& folder)
{
    static const Strings shared = {"blobfuse",  "blobfuse2",     "ceph-fuse", "gcsfuse",
                                   "glusterfs", "goofys",        "juicefs",   "mfs",
                                   "rclone",    "mountpoint-s3", "s3fs",      "sshfs"};
    struct stat status{};
    ::stat(folder.c_str(), &status);
    const std::string device = phrase("%1:%2", major(status.st_dev), minor(status.st_dev));
    std::ifstream mounts("/proc/self/mountinfo");
    for (std::string line; std::getline(mounts, line);) {
        for (const auto& name : split(line, ' ').at(2) == device ? shared : Strings()) {
            if (line.find(phrase(" - fuse.%1 ", name)) != std::string::npos ||
                line.find(phrase(" - fuse %1 ", name)) != std::string::npos)
                return name;
        }
    }
    return {};
}

} // namespace

std::string networkFileSystemOf(const fs::path& folder)
{
    constexpr std::uint32_t kFuse = 0x65735546;
    static const std::map<std::uint32_t, std::string> shared = {
        {0x6969, "NFS"},        {0x517B, "SMB"},      {0xFF534D42, "SMB"},    {0xFE534D42, "SMB"},
        {0x0BD00BD0, "Lustre"}, {0x47504653, "GPFS"}, {0x00C36400, "CephFS"}, {0x19830326, "BeeGFS"},
        {0x5346414F, "AFS"},    {0x6B414653, "AFS"},  {0xAAD7AAEA, "PanFS"},  {0x01161970, "GFS2"},
        {0x7461636F, "OCFS2"}};
    struct statfs system{};
    if (::statfs(folder.c_str(), &system) != 0)
        return {};
    const auto type = static_cast<std::uint32_t>(system.f_type);
    return type == kFuse ? networkFuseOf(folder) : shared.contains(type) ? shared.at(type) : "";
}

} // namespace trainyard
