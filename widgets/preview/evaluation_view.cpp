#include "preview/evaluation_view.h"

#include "charts/plot.h"
#include "protocol/worker_job.h"

#include <numeric>

namespace trainyard {
namespace {

constexpr int kMostClasses = 30;

void addCurve(Plot& plot, const std::string& label, const std::vector<double>& x,
              const std::vector<double>& y)
{
    if (plot.graphCount() < kMostClasses)
        plot.addSeries(qs(label))->setData({x.begin(), x.end()}, {y.begin(), y.end()}, true);
}

void drawCurves(Plot& roc, Plot& precision, const EvaluationReport& report)
{
    roc.clearGraphs();
    precision.clearGraphs();
    for (const auto& [label, curves] : report.curves) {
        if (curves.roc)
            addCurve(roc, label, curves.roc->falsePositiveRate, curves.roc->truePositiveRate);
        if (curves.pr)
            addCurve(precision, label, curves.pr->recall, curves.pr->precision);
    }
    for (Plot* plot : {&roc, &precision}) {
        plot->legend->setVisible(report.curves.size() > 1 && report.curves.size() <= 6);
        plot->xAxis->setRange(-0.02, 1.02);
        plot->yAxis->setRange(0, 1.02);
        plot->setVisible(plot->graphCount() > 0);
        plot->replot(QCustomPlot::rpQueuedReplot);
    }
}

} // namespace

EvaluationView::EvaluationView(EngineLink& engine, int columns)
    : m_loading(engine),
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
    m_loading.perform([digest](EngineClient& client) { return EvaluationReport::fetch(client, digest); },
                      [this](const Result<EvaluationReport>& report) {
                          presentReport(report ? *report : EvaluationReport());
                      });
}

void EvaluationView::presentReport(const EvaluationReport& report)
{
    constexpr int kMostPredictions = 2000;
    m_metrics->clear();
    for (const auto& [name, value] : report.metrics)
        m_metrics->addTopLevelItem(
            new QTreeWidgetItem({qs(name), value.is_null() ? QString() : metricText(decodeNumber(value))}));
    if (report.task == "binary" && report.classes.size() > 1)
        m_metrics->insertTopLevelItem(0,
                                      new QTreeWidgetItem({tr("positive class"), textOf(report.classes[1])}));
    m_scatter->hide();
    presentConfusion(report);
    drawCurves(*m_roc, *m_precision, report);
    if (report.task != "regression")
        return;
    m_loading.call(api::previewRows,
                   {.digest = m_digest, .path = kPredictionsFile, .limit = kMostPredictions},
                   [this](const Result<api::PreviewPage>& page) {
                       if (page)
                           presentPredictions(*page);
                   });
}

void EvaluationView::presentConfusion(const EvaluationReport& report)
{
    const int rows = std::min(static_cast<int>(report.confusion.size()), kMostClasses);
    const int size = std::ssize(report.classes) < rows ? 0 : rows;
    m_confusion->setVisible(size > 0);
    m_confusion->setRowCount(size);
    m_confusion->setColumnCount(size);
    for (int row = 0; row < size; ++row) {
        const QString label = qs(shortened(plainText(report.classes.at(static_cast<std::size_t>(row))), 16));
        m_confusion->setVerticalHeaderItem(row, new QTableWidgetItem(tr("is %1").arg(label)));
        m_confusion->setHorizontalHeaderItem(row, new QTableWidgetItem(tr("says %1").arg(label)));
        const std::vector<double>& cells = report.confusion.at(static_cast<std::size_t>(row));
        const QVector<double> counts(cells.begin(), cells.end());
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

void EvaluationView::presentPredictions(const api::PreviewPage& page)
{
    m_scatter->clearGraphs();
    QCPGraph* rows = m_scatter->addSeries({});
    rows->setLineStyle(QCPGraph::lsNone);
    rows->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 3));
    const auto number = [](const std::optional<std::string>& cell) {
        return cell ? parseNumber(*cell).value_or(NAN) : NAN;
    };
    for (const auto& row : page.rows) {
        if (row.size() > 2 && std::isfinite(number(row[1]) + number(row[2])))
            rows->addData(number(row[1]), number(row[2]));
    }
    bool found = false;
    const QCPRange range = rows->getKeyRange(found);
    m_scatter->addSeries({})->setData({range.lower, range.upper}, {range.lower, range.upper});
    m_scatter->show();
    m_scatter->fitAndReplot();
}

} // namespace trainyard
