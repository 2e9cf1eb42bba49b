#include "preview/evaluation_view.h"

#include "charts/plot.h"
#include "protocol/worker_job.h"

#include <numeric>

namespace trainyard {
namespace {

constexpr int kMostClasses = 30;

void drawCurves(Plot& plot, const Json& curves, const char* kind, const char* x, const char* y)
{
    plot.clearGraphs();
    for (const auto& [label, curve] : curves.items()) {
        if (plot.graphCount() < kMostClasses && curve.contains(kind))
            plot.addSeries(qs(label))->setData(curve.at(kind).at(x).get<QVector<double>>(),
                                               curve.at(kind).at(y).get<QVector<double>>(), true);
    }
    plot.legend->setVisible(curves.size() > 1 && curves.size() <= 6);
    plot.xAxis->setRange(-0.02, 1.02);
    plot.yAxis->setRange(0, 1.02);
    plot.setVisible(plot.graphCount() > 0);
    plot.replot(QCustomPlot::rpQueuedReplot);
}

} // namespace

EvaluationView::EvaluationView(EngineLink& engine, int columns)
    : m_engine(engine),
      m_roc(new Plot(tr("false positive rate"), tr("true positive rate"))),
      m_precision(new Plot(tr("recall"), tr("precision"))),
      m_scatter(new Plot(tr("actual"), tr("predicted")))
{
    m_metrics->setAccessibleName(tr("Metrics"));
    m_metrics->setMinimumWidth(160);
    m_confusion->setAccessibleName(tr("Confusion matrix"));
    m_confusion->setToolTip(tr("Each row is an actual class, and each column a predicted one."));
    m_confusion->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_confusion->setSelectionMode(QAbstractItemView::NoSelection);
    m_confusion->setTabKeyNavigation(false);
    m_confusion->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_confusion->verticalHeader()->setSectionResizeMode(QHeaderView::Stretch);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(4, 4, Theme::kGap, 4);
    const QList<QWidget*> parts{m_metrics, m_confusion, m_roc, m_precision};
    for (int part = 0; part < parts.size(); ++part) {
        parts[part]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->addWidget(parts[part], part / columns, part % columns);
        grid->setColumnStretch(part % columns, 1);
        grid->setRowStretch(part / columns, 1);
    }
    grid->addWidget(m_scatter, 0, 1, -1, -1);
    m_scatter->hide();
}

void EvaluationView::present(const std::string& digest)
{
    m_digest = digest;
    m_engine.call(this, {.path = {"artifacts", digest}, .query = {{"path", kEvaluationFile}}},
                  [this, digest](const Result<Json>& report) {
                      if (digest == m_digest)
                          presentReport(report ? *report : Json());
                  });
}

void EvaluationView::presentReport(const Json& report)
{
    m_metrics->clear();
    for (const auto& [name, value] : member(report, "metrics").items())
        m_metrics->addTopLevelItem(new QTreeWidgetItem({qs(name), metricText(value)}));
    if (const Json& classes = member(report, "classes");
        member(report, "task") == "binary" && classes.is_array() && classes.size() > 1)
        m_metrics->insertTopLevelItem(0, new QTreeWidgetItem({tr("positive class"), textOf(classes[1])}));
    m_scatter->hide();
    try {
        presentConfusion(report);
        drawCurves(*m_roc, member(report, "curves"), "roc", "false_positive_rate", "true_positive_rate");
        drawCurves(*m_precision, member(report, "curves"), "pr", "recall", "precision");
    } catch (const Json::exception&) {
        // A command's own evaluation need hold nothing but metrics.
        for (QWidget* part : QList<QWidget*>{m_confusion, m_roc, m_precision})
            part->hide();
    }
    if (member(report, "task") != "regression")
        return;
    const ApiCall call{.path = {"artifacts", m_digest, "rows"},
                       .query = {{"path", kPredictionsFile}, {"limit", "2000"}}};
    m_engine.call(this, call, [this, digest = m_digest](const Result<Json>& page) {
        if (page && digest == m_digest)
            presentPredictions(*page);
    });
}

void EvaluationView::presentConfusion(const Json& report)
{
    const Json& matrix = member(report, "confusion");
    const int size = std::min(static_cast<int>(matrix.size()), kMostClasses);
    m_confusion->setVisible(size > 0);
    m_confusion->setRowCount(size);
    m_confusion->setColumnCount(size);
    for (int row = 0; row < size; ++row) {
        const QString label =
            qs(shortened(plainText(report.at("classes").at(static_cast<std::size_t>(row))), 16));
        m_confusion->setVerticalHeaderItem(row, new QTableWidgetItem(tr("is %1").arg(label)));
        m_confusion->setHorizontalHeaderItem(row, new QTableWidgetItem(tr("says %1").arg(label)));
        const auto counts = matrix.at(static_cast<std::size_t>(row)).get<QVector<double>>();
        const double total = std::max(1.0, std::accumulate(counts.begin(), counts.end(), 0.0));
        for (int column = 0; column < size; ++column) {
            auto* cell = new QTableWidgetItem(
                QString::number(counts.value(column), 'g', counts.value(column) < 1 ? 3 : 12));
            cell->setTextAlignment(Qt::AlignCenter);
            cell->setBackground(
                Theme::tint(Tone::Accent, static_cast<int>(130 * counts.value(column) / total)));
            m_confusion->setItem(row, column, cell);
        }
    }
}

void EvaluationView::presentPredictions(const Json& page)
{
    m_scatter->clearGraphs();
    QCPGraph* rows = m_scatter->addSeries({});
    rows->setLineStyle(QCPGraph::lsNone);
    rows->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 3));
    for (const auto& row : page.at("rows")) {
        if (row.size() > 2 && std::isfinite(decodeNumber(row[1]) + decodeNumber(row[2])))
            rows->addData(decodeNumber(row[1]), decodeNumber(row[2]));
    }
    bool found = false;
    const QCPRange range = rows->getKeyRange(found);
    m_scatter->addSeries({})->setData({range.lower, range.upper}, {range.lower, range.upper});
    m_scatter->show();
    m_scatter->fitAndReplot();
}

} // namespace trainyard
