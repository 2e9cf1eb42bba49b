#pragma once

#include "base/content/digest.h"
#include "pipeline/pipeline.h"

namespace trainyard {

// Steps that were saved for use in other pipelines. Each is a folder with component.yaml, in the format of a
// pipeline, and under code/ a copy of its code.
class ComponentLibrary {
public:
    struct Entry {
        std::string name;
        std::string uses;
        std::string description;
    };

    explicit ComponentLibrary(const fs::path& folder) : m_folder(folder), m_hasher(folder / ".digests") {}

    // Returns the components, sorted by name.
    std::vector<Entry> list() const;
    // `yaml` is what PipelineEditor::copy() returns for one step of `pipelineFile`. Replaces any component
    // with the same name.
    void save(const std::string& yaml, const fs::path& pipelineFile) const;
    // Copies the component's code next to `pipelineFile`, and returns the text to paste. Throws rather than
    // overwrite a file with different content.
    std::string take(const std::string& name, const fs::path& pipelineFile) const;
    bool hasCode(const std::string& name) const;
    void remove(const std::string& name) const;

private:
    fs::path folderOf(const std::string& name) const;

    fs::path m_folder;
    FileHasher m_hasher;
};

} // namespace trainyard
