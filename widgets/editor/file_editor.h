#pragma once

#include "base/files.h"
#include "editor/source_editor.h"

#include <QFileSystemWatcher>

namespace trainyard {

// Edits one of the user's Python files in place, and follows what other programs do to it.
class FileEditor : public SourceEditor {
    Q_OBJECT

public:
    explicit FileEditor(fs::path file);

    // Never writes over a change made elsewhere: the edits then go to a file beside it.
    void commit() override;

signals:
    void saved();
    void failed(const QString& cause);

private:
    void load();
    bool write(const fs::path& file);

    fs::path m_file;
    std::string m_loaded;
    QFileSystemWatcher m_watcher;
};

} // namespace trainyard
