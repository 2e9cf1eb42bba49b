#pragma once

#include "pipeline/editing/pipeline_editor.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>

namespace trainyard {

// One open pipeline. Only its text is stored: every edit is an undoable change of that text, and the
// canvas, the inspector and the plan all follow from reading it again.
class PipelineDocument : public QObject {
    Q_OBJECT

public:
    // `file` is empty for a pipeline that has not been saved yet.
    PipelineDocument(fs::path file, std::string savedText);

    const fs::path& file() const { return m_file; }
    QString title() const;
    const std::string& text() const { return m_text; }
    const std::string& savedText() const { return m_savedText; }
    bool isModified() const { return m_text != m_savedText; }

    PipelineSource source(const Overrides& overrides = {}) const;
    const PipelineReading& reading() const { return m_reading; }
    // The group that is being edited. pipeline(), positions(), valueAt() and edit() all refer to this group.
    const GroupPath& groupPath() const { return m_groupPath; }
    void setGroupPath(GroupPath groupPath);
    const Pipeline& pipeline() const { return m_groupPath.stops.empty() ? m_reading.pipeline : m_inGroup; }
    // Returns the name by which a Problem refers to this step.
    std::string problemName(const std::string& step) const;
    // A null node where the text has none.
    const YamlNode& valueAt(const Strings& path) const;
    const Positions& positions() const { return m_positions; }
    QUndoStack& history() { return m_history; }

    // Makes one undoable change. Returns why the edit was refused, in which case nothing has changed.
    std::optional<QString> edit(const QString& label, const std::function<void(PipelineEditor&)>& change);
    // `tree` is as for readTakingSteps().
    void replaceText(const QString& label, const std::string& text, std::optional<YamlNode> tree = {});

    // These throw when the file cannot be written. save() writes nothing over a change made elsewhere.
    void save();
    void saveAs(const fs::path& file);
    // Reloads the file if another program has changed it. With unsaved edits, it emits conflicted() instead.
    void checkFile();
    void resolveConflict(bool keepMine);

signals:
    // `inMeaning` is false when only positions, frames or comments changed.
    void changed(bool inMeaning);
    void savedStateChanged();
    void conflicted();
    void vanished();

private:
    class TextChange;

    // `oldText` is what was last read, if only the text has changed since.
    void reread(const std::optional<std::string>& oldText = {});
    void follow();
    void watchFile();
    void write(const fs::path& file);
    std::optional<std::string> foreignText() const;

    fs::path m_file;
    std::string m_text;
    std::string m_savedText;
    PipelineReading m_reading;
    std::optional<YamlNode> m_editedTree; // on its way from replaceText() to reread(), through the history
    GroupPath m_groupPath;
    Pipeline m_inGroup;
    Positions m_positions;
    std::map<Strings, Positions> m_remembered; // by group: of steps that have, or had, no place in the file
    QUndoStack m_history;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
};

} // namespace trainyard
