#pragma once

#include "kit/engine_link.h"

#include <QWidget>

namespace trainyard {

class RunList;

// The table of runs beside the detail of those that are selected in it.
class RunsPage : public QWidget {
    Q_OBJECT

public:
    explicit RunsPage(EngineLink& engine);
    void showRun(const std::string& id);
    void setProject(const std::string& project);

signals:
    void allProjectsWanted();
    void pipelineWanted(const QString& file);

private:
    RunList* m_list;
};

} // namespace trainyard
