#pragma once

#include "workers/agent/system_calls.h"

namespace trainyard {

// Shows the project in the working folder by symbolic links, where no overlay can be mounted.
class ProjectLinks {
public:
    // Makes the links, unless another rank has.
    ProjectLinks(ProcessSetup setup, fs::path workingFolder);

    // Replaces a link with a copy if the call would change the project through that link.
    void prepareFor(const SystemCall& call) const;

private:
    FileDescriptor lock() const;
    void linkEntries(const fs::path& inside) const;
    bool isLinkToProject(const fs::path& inside) const;
    void makeRealFolder(const fs::path& inside) const;
    void detach(const std::string& path, bool needsContent) const;

    ProcessSetup m_setup;
    fs::path m_folder;
};

} // namespace trainyard
