#include <sys/vfs.h>

// Preloaded, it makes every folder seem to be on NFS.
extern "C" int statfs(const char*, struct statfs* system) noexcept
{
    *system = {};
    system->f_type = 0x6969;
    return 0;
}
