#pragma once

#include "charts/chart_layout.h"
#include "kit/engine_link.h"

#include <QWidget>

namespace trainyard {

class BoardView : public QWidget {
    Q_OBJECT

public:
    explicit BoardView(EngineLink& engine);

    void setRuns(const std::vector<ChartedRun>& runs);

signals:
    void runWanted(const std::string& id);
};

} // namespace trainyard
