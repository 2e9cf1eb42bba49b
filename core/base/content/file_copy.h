#pragma once

#include "base/files.h"

// Reading and copying that obey a CancellationScope, and neither read nor fill the holes of a sparse file.
namespace trainyard {

void streamContent(const fs::path& file, const ByteSink& sink);
// `to` must not exist. It shares the blocks of `from` where the file system can.
void copyContent(const fs::path& from, const fs::path& to, unsigned mode);

// Writes a new file, with holes for long runs of zeros.
class SparseWriter {
public:
    SparseWriter(fs::path file, unsigned mode);
    void add(std::string_view bytes);
    void finish();

private:
    fs::path m_path;
    FileDescriptor m_file;
    bool m_endsInHole = false;
};

} // namespace trainyard
