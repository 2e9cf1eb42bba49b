#pragma once

#include "base/files.h"

#include <memory>

#include <sys/mman.h>

namespace trainyard {

// Maps the first `bytes` of a file into memory that is shared between processes, for as long as the pointer
// lives.
inline std::shared_ptr<char> mapFile(const FileDescriptor& file, std::size_t bytes, int protection,
                                     const fs::path& path)
{
    void* start = ::mmap(nullptr, bytes, protection, MAP_SHARED, file.get(), 0);
    if (start == MAP_FAILED)
        throw systemError("map", path);
    return {static_cast<char*>(start), [bytes](char* mapped) { ::munmap(mapped, bytes); }};
}

} // namespace trainyard
