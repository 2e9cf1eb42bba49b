#pragma once

#include "kit/controls.h"

namespace trainyard {

// What the Pipelines page shows first: samples, templates and recent files.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage();
    void setRecentFiles(const QStringList& files);

signals:
    void sampleChosen(const QString& name);
    void templateChosen(const QString& name);
    void retrainingWanted();
    void fileChosen(const QString& file);
    void browseWanted();

private:
    QTreeWidget* m_recent = makeList({});
};

} // namespace trainyard
