#pragma once

#include "editor/pipeline_document.h"

#include <QLockFile>
#include <QThreadPool>

namespace trainyard {

// Keeps a document's unsaved text on disk, so that it comes back after a crash or a quit.
class Draft : public QObject {
public:
    struct Recovered {
        std::string id;
        fs::path file;
        std::string savedText;
        std::string text;
    };

    // Returns the drafts that no open window holds.
    static std::vector<Recovered> abandoned();

    // With the id of a recovered draft, it takes that one over.
    explicit Draft(const PipelineDocument& document, const std::string& id = {});

    // Returns once the current state is on disk.
    void flush();
    void discard();

private:
    void store();

    const PipelineDocument& m_document;
    fs::path m_path;
    QLockFile m_lock;
    bool m_discarded = false;
    QTimer m_pause;
    QThreadPool m_writer; // one thread, so that writes keep their order
};

} // namespace trainyard
