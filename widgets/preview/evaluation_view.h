#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QTableWidget>

namespace trainyard {

class Plot;

// An evaluation's metrics with, for a classifier, its curves and confusion matrix and, for regression, its
// predictions against the truth.
class EvaluationView : public QWidget {
    Q_OBJECT

public:
    // `columns` is how many of its parts stand side by side.
    EvaluationView(EngineLink& engine, int columns);
    void present(const std::string& digest);

private:
    void presentReport(const Json& report);
    void presentConfusion(const Json& report);
    void presentPredictions(const Json& page);

    EngineLink& m_engine;
    std::string m_digest;
    QTreeWidget* m_metrics = makeList({tr("Metric"), tr("Value")});
    Plot* m_roc;
    Plot* m_precision;
    Plot* m_scatter;
    QTableWidget* m_confusion = new QTableWidget;
};

} // namespace trainyard
