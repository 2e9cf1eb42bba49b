#include "base/content/open_files.h"

#include <csignal>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/vfs.h>

namespace trainyard {
namespace {

// These refuse a lease whenever the server has not handed the file over, with or without a writer.
bool isOnNetwork(const FileDescriptor& file)
{
    struct statfs system = {};
    return ::fstatfs(file.get(), &system) != 0 || system.f_type == NFS_SUPER_MAGIC ||
           system.f_type == CIFS_SUPER_MAGIC || system.f_type == SMB2_SUPER_MAGIC;
}

} // namespace

bool isOpenForWriting(const fs::path& path)
{
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    // A writer that arrives during the lease raises a signal, and this one is ignored by default.
    return file && ::fcntl(file.get(), F_SETSIG, SIGURG) == 0 &&
           ::fcntl(file.get(), F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN && !isOnNetwork(file);
}

} // namespace trainyard
