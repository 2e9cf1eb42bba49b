#pragma once

#include "contract/artifacts.h"
#include "kit/controls.h"
#include "kit/latest_call.h"
#include "preview/evaluation_report.h"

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
    void presentReport(const EvaluationReport& report);
    void presentConfusion(const EvaluationReport& report);
    void presentPredictions(const api::PreviewPage& page);

    LatestCall m_loading;
    std::string m_digest;
    QTreeWidget* m_metrics = makeList({tr("Metric"), tr("Value")});
    Plot* m_roc;
    Plot* m_precision;
    Plot* m_scatter;
    QTableWidget* m_confusion = new QTableWidget;
};

} // namespace trainyard
