#pragma once

#include "common/controls.h"
#include "runs/run_watch.h"

#include <QStackedWidget>

namespace trainyard {

class ArtifactView;

// The steps' outputs and the files that they logged, with a preview of the chosen one.
class RunArtifacts : public QStackedWidget {
    Q_OBJECT

public:
    explicit RunArtifacts(RunWatch& run);

signals:
    void failed(const QString& cause);

protected:
    void showEvent(QShowEvent*) override { present(); }

private:
    void present();
    void preview();
    void save();
    const Json& chosen() const;

    RunWatch& m_run;
    Json m_artifacts; // [{step, name, artifact}], in the list's order
    QTreeWidget* m_list = makeList({tr("Step"), tr("Artifact"), tr("Type"), tr("Size")});
    QPushButton* m_save = makeButton(tr("Save as…"), [this] { save(); });
    ArtifactView* m_preview;
};

} // namespace trainyard
