#pragma once

#include "contract/artifacts.h"
#include "kit/controls.h"
#include "kit/latest_call.h"
#include "preview/evaluation_report.h"

#include <QGridLayout>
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
    void arrange(bool manyClasses);
    void presentMetrics(const EvaluationReport& report);
    // Among the curves of many classes, only this one's are coloured and named.
    void highlight(const QString& label);
    void presentConfusion(const EvaluationReport& report);
    void presentPredictions(const api::PreviewPage& page);

    LatestCall m_loading;
    std::string m_digest;
    int m_columns;
    QString m_highlighted; // empty if there are few classes
    QGridLayout* m_grid = new QGridLayout(this);
    QTreeWidget* m_metrics = makeList({tr("Metric"), tr("Value")});
    Plot* m_roc;
    Plot* m_precision;
    Plot* m_scatter;
    QTableWidget* m_confusion = new QTableWidget;
};

} // namespace trainyard
