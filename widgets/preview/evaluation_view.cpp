#include "preview/evaluation_view.h"

#include "charts/plot.h"
#include "protocol/worker_job.h"

#include <QStyledItemDelegate>

#include <numeric>

namespace trainyard {
namespace {

constexpr int kMostClasses = 100;
// With more, neither the headers nor a legend have room for every class.
constexpr int kFewClasses = 6;

// The style sheet would drop the cells' backgrounds.
class ShadingDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        painter->fillRect(option.rect, index.data(Qt::BackgroundRole).value<QBrush>());
        QStyledItemDelegate::paint(painter, option, index);
    }
};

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
        plot->legend->setVisible(report.curves.size() > 1);
        plot->xAxis->setRange(-0.02, 1.02);
        plot->yAxis->setRange(0, 1.02);
        plot->setVisible(plot->graphCount() > 0);
        plot->replot(QCustomPlot::rpQueuedReplot);
    }
}

// The class of which the smallest share was recognised.
QString weakestClass(const EvaluationReport& report)
{
    std::size_t weakest = 0;
    double least = HUGE_VAL;
    for (std::size_t row = 0; row < std::min(report.confusion.size(), report.classes.size()); ++row) {
        const std::vector<double>& counts = report.confusion[row];
        if (const double recall =
                row < counts.size() ? counts[row] / std::reduce(counts.begin(), counts.end()) : NAN;
            recall < least)
            std::tie(weakest, least) = std::pair(row, recall);
    }
    return textOf(report.classes.at(weakest));
}

} // namespace

EvaluationView::EvaluationView(EngineLink& engine, int columns)
    : m_loading(engine),
      m_columns(columns),
      m_roc(new Plot(tr("false positive rate"), tr("true positive rate"))),
      m_precision(new Plot(tr("recall"), tr("precision"))),
      m_scatter(new Plot(tr("actual"), tr("predicted")))
{
    m_metrics->setAccessibleName(tr("Metrics"));
    m_metrics->setMinimumWidth(160);
    m_metrics->header()->setStretchLastSection(false);
    m_confusion->setAccessibleName(tr("Confusion matrix"));
    m_confusion->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_confusion->setSelectionMode(QAbstractItemView::NoSelection);
    m_confusion->setTabKeyNavigation(false);
    m_confusion->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_confusion->verticalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_confusion->setWordWrap(false);
    m_confusion->setItemDelegate(new ShadingDelegate(m_confusion));
    for (QHeaderView* header : {m_confusion->horizontalHeader(), m_confusion->verticalHeader()}) {
        header->setMinimumSectionSize(header->orientation() == Qt::Horizontal ? 19 : 14);
        header->setTextElideMode(Qt::ElideRight);
        header->setStyleSheet(QStringLiteral("QHeaderView::section { padding: 0 2px; }"));
    }
    connect(m_confusion, &QTableWidget::currentItemChanged, this, [this](const QTableWidgetItem* cell) {
        if (cell && !m_highlighted.isEmpty())
            highlight(m_confusion->verticalHeaderItem(cell->row())->data(Qt::UserRole).toString());
    });
    // A change of theme gives every curve its own colour again.
    connect(&Theme::instance(), &Theme::changed, this, [this] { highlight(m_highlighted); });
    m_grid->setContentsMargins(4, 4, Theme::kGap, 4);
    arrange(false);
    m_scatter->hide();
}

void EvaluationView::arrange(bool manyClasses)
{
    const bool spans = manyClasses && m_columns == 2;
    const int columns = spans ? 3 : m_columns;
    const QList<QWidget*> parts = spans ? QList<QWidget*>{m_metrics, m_roc, m_precision, m_confusion}
                                        : QList<QWidget*>{m_metrics, m_confusion, m_roc, m_precision};
    m_grid->removeWidget(m_scatter);
    for (int part = 0; part < parts.size(); ++part) {
        parts[part]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_grid->removeWidget(parts[part]);
        m_grid->addWidget(parts[part], part / columns, part % columns, 1, spans && part == 3 ? columns : 1);
        m_grid->setColumnStretch(part, part >= columns ? 0 : manyClasses && !spans && part == 1 ? 2 : 1);
        m_grid->setRowStretch(part / columns, spans && part == 3 ? 2 : 1);
    }
    m_grid->addWidget(m_scatter, 0, 1, -1, columns - 1);
}

void EvaluationView::highlight(const QString& label)
{
    m_highlighted = label;
    for (Plot* plot : {m_roc, m_precision}) {
        for (int index = 0; index < plot->graphCount() && !label.isEmpty(); ++index) {
            QCPGraph* curve = plot->graph(index);
            const bool isChosen = curve->name() == label;
            curve->setPen(isChosen ? QPen(Theme::colour(Tone::Accent), 2)
                                   : QPen(Theme::tint(Tone::Muted, 70), 1));
            if (isChosen) {
                curve->addToLegend();
                curve->setLayer(curve->layer()); // in front of the others
            } else {
                curve->removeFromLegend();
            }
        }
        plot->axisRect()->insetLayout()->setInsetAlignment(
            0, Qt::AlignBottom | (plot == m_roc ? Qt::AlignRight : Qt::AlignLeft));
        plot->replot(QCustomPlot::rpQueuedReplot);
    }
}

void EvaluationView::present(const std::string& digest)
{
    m_digest = digest;
    m_loading.perform([digest](EngineClient& client) { return EvaluationReport::fetch(client, digest); },
                      [this](const Result<EvaluationReport>& report) {
                          presentReport(report ? *report : EvaluationReport());
                      });
}

void EvaluationView::presentMetrics(const EvaluationReport& report)
{
    const auto text = [](const Json& value) {
        return value.is_null() ? QString() : metricText(decodeNumber(value));
    };
    m_metrics->clear();
    m_metrics->setHeaderLabels({tr("Metric"), report.folds ? tr("Out of fold") : tr("Value")});
    if (report.task == "binary" && report.classes.size() > 1)
        new QTreeWidgetItem(m_metrics, {tr("positive class"), textOf(report.classes[1])});
    for (const auto& [name, value] : report.metrics) {
        auto* item = new QTreeWidgetItem(m_metrics, {qs(name), text(value)});
        if (!report.folds || !report.folds->metrics.contains(name))
            continue;
        const EvaluationReport::FoldScore& score = report.folds->metrics.at(name);
        item->setText(1, text(score.mean) + " ± " + qs(roundedText(decodeNumber(score.std), 2)));
        item->setToolTip(1, tr("The mean and standard deviation of %1 folds. On all rows together: %2")
                                .arg(report.folds->count)
                                .arg(text(value)));
    }
}

void EvaluationView::presentReport(const EvaluationReport& report)
{
    constexpr int kMostPredictions = 2000;
    const bool manyClasses = report.classes.size() > kFewClasses;
    arrange(manyClasses);
    presentMetrics(report);
    m_scatter->hide();
    presentConfusion(report);
    drawCurves(*m_roc, *m_precision, report);
    highlight(manyClasses ? weakestClass(report) : QString());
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
    const bool isLarge = size > kFewClasses;
    const auto labelOf = [&](int index) {
        return textOf(report.classes.at(static_cast<std::size_t>(index)));
    };
    const auto header = [&](int index, const QString& pattern) {
        auto* item = new QTableWidgetItem(
            (isLarge ? "%1" : pattern).arg(qs(shortened(labelOf(index).toStdString(), 16))));
        item->setToolTip(plainTip(pattern.arg(labelOf(index))));
        item->setData(Qt::UserRole, labelOf(index));
        return item;
    };
    m_confusion->clear();
    m_confusion->setVisible(size > 0);
    m_confusion->setRowCount(size);
    m_confusion->setColumnCount(size);
    m_confusion->setStyleSheet(
        isLarge ? "QTableView, QHeaderView { font-size: 9px; } QTableView::item { padding: 0; }" : "");
    for (int row = 0; row < size; ++row) {
        m_confusion->setVerticalHeaderItem(row, header(row, tr("is %1")));
        m_confusion->setHorizontalHeaderItem(row, header(row, tr("says %1")));
        const std::vector<double>& cells = report.confusion.at(static_cast<std::size_t>(row));
        const QVector<double> counts(cells.begin(), cells.end());
        const double total = std::max(1.0, std::accumulate(counts.begin(), counts.end(), 0.0));
        for (int column = 0; column < size; ++column) {
            const double count = counts.value(column);
            const QString text = QString::number(count, 'g', count < 1 ? 3 : 12);
            auto* cell = new QTableWidgetItem(isLarge && count == 0 ? QString() : text);
            cell->setTextAlignment(Qt::AlignCenter);
            cell->setToolTip(plainTip(tr("is %1, says %2: %3").arg(labelOf(row), labelOf(column), text)));
            // The root makes a few mistakes visible.
            cell->setBackground(Theme::tint(row == column ? Tone::Accent : Tone::Warning,
                                            static_cast<int>(150 * std::sqrt(std::fmax(count, 0) / total))));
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
