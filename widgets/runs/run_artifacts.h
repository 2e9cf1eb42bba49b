#pragma once

#include "graph/run_watch.h"
#include "kit/controls.h"

#include <QStackedWidget>

namespace trainyard {

class ArtifactView;

// The steps' outputs, the files that they logged and those that they left in their working folders, with a
// preview of the chosen one.
class RunArtifacts : public QStackedWidget {
    Q_OBJECT

public:
    explicit RunArtifacts(RunWatch& run);

signals:
    void failed(const QString& cause);

protected:
    void showEvent(QShowEvent*) override;

private:
    void present();
    void fetchLeftFiles();
    void addLeftFiles(const std::string& step, Json& artifacts) const;
    void preview();
    void save();
    void copyLeftFiles();
    const Json& chosen() const;

    RunWatch& m_run;
    Json m_artifacts; // [{step, name, artifact}], in the list's order; one that was left also has `left`
    std::string m_listedRun;
    std::map<std::string, Json> m_listedStates; // by step: how it stood when its files were asked for
    std::map<std::string, Json> m_leftFiles;    // by step: {folder, files, more}
    EmptyState* m_empty = new EmptyState;
    QLabel* m_status = makeLabel({}, "muted");
    QTreeWidget* m_list = makeList({tr("Step"), tr("Artifact"), tr("Type"), tr("Size")});
    QPushButton* m_save = makeButton(tr("Save as…"), [this] { save(); });
    QPushButton* m_copyAll = makeButton(tr("Copy out all files…"), [this] { copyLeftFiles(); });
    ArtifactView* m_preview;
};

} // namespace trainyard
