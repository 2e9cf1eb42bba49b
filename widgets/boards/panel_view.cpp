#include "boards/panel_view.h"

#include "boards/scatter_plot.h"
#include "charts/plot.h"
#include "kit/controls.h"
#include "tuning/parallel_coordinates.h"

#include <QContextMenuEvent>
#include <QPlainTextEdit>

namespace trainyard {

PanelView::PanelView(api::BoardPanel panel) : m_panel(std::move(panel))
{
    fillWith(this, m_panel.kind == api::PanelKind::Lines  ? makeChart()
                   : m_panel.kind == api::PanelKind::Note ? makeNote()
                                                          : makePoints());
    m_menuButton = makeIconButton("more", tr("Panel menu"), [this] {
        emit menuWanted(mapToGlobal(m_menuButton->geometry().bottomLeft()));
    });
    m_menuButton->setParent(this);
    m_menuButton->setFocusPolicy(Qt::NoFocus);
}

QWidget* PanelView::makeChart()
{
    m_chart = new Chart;
    m_chart->setLook(
        {.title = qs(m_panel.heading()), .smoothing = m_panel.smoothing, .logarithmic = m_panel.logarithmic});
    connect(m_chart, &Chart::cursorWanted, m_chart, &Chart::setCursorAt);
    connect(m_chart, &Chart::rangeWanted, this, [this](double from, double to) {
        const double lack = std::max(0.0, 2 - (to - from)) / 2;
        m_range.emplace(from - lack, to + lack);
        m_chart->previewRange(from - lack, to + lack);
        emit rangeChanged();
    });
    connect(m_chart, &Chart::wholeRangeWanted, this, [this] {
        m_range.reset();
        emit rangeChanged();
    });
    setFocusProxy(m_chart);
    return m_chart;
}

QWidget* PanelView::makePoints()
{
    if (m_panel.kind == api::PanelKind::Scatter) {
        m_points = new ScatterPlot;
    } else {
        m_points = m_parallel = new ParallelCoordinates;
        connect(m_parallel, &ParallelCoordinates::filtersChanged, this, &PanelView::presentPoints);
    }
    m_points->setAccessibleName(qs(m_panel.heading()));
    m_points->setAccessibleDescription(tr("Left and Right choose a run, and Return opens it."));
    connect(m_points, &TrialView::chosen, this, [this](int number) {
        m_picture.chosen = number;
        presentPoints();
    });
    connect(m_points, &TrialView::opened, this, [this](int number) {
        if (const Trial* trial = m_picture.study->find(number))
            emit runWanted(std::string(trial->run));
    });
    setFocusProxy(m_points);
    return m_points;
}

QWidget* PanelView::makeNote()
{
    QLabel* title = makeLabel(m_panel.title.empty() ? tr("Note") : qs(m_panel.title), "strong");
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title->setContentsMargins(0, 6, 32, 4);
    auto* text = new QPlainTextEdit;
    text->setPlainText(qs(m_panel.text));
    text->setReadOnly(true);
    text->setTabChangesFocus(true);
    text->setContextMenuPolicy(Qt::NoContextMenu);
    text->setAccessibleName(title->text());
    setFocusProxy(text);
    return makeColumn({title, text}, 0, 4);
}

void PanelView::present(const PanelContent& content)
{
    if (m_chart)
        m_chart->present(content.lines, content.notice);
    m_picture.study = content.points;
    m_picture.remark = content.notice;
    if (m_points)
        presentPoints();
}

void PanelView::presentPoints()
{
    if (m_parallel)
        m_picture.filteredOut = m_parallel->filteredOut(*m_picture.study);
    StudyPicture shown = m_picture;
    if (const Trial* chosen = shown.study->find(shown.chosen))
        shown.remark = chosen->label.left(40);
    m_points->present(shown);
}

void PanelView::paintOn(QCPPainter& painter, QSize size, const PanelContent& content)
{
    focusProxy()->resize(size);
    present(content);
    painter.save();
    if (m_chart)
        m_chart->plot().toPainter(&painter, size.width(), size.height());
    else if (m_points)
        m_points->paintOn(painter);
    painter.restore();
}

void PanelView::resizeEvent(QResizeEvent* /*event*/)
{
    m_menuButton->setGeometry(width() - 32, 4, 28, 26);
}

void PanelView::contextMenuEvent(QContextMenuEvent* event)
{
    emit menuWanted(event->globalPos());
}

} // namespace trainyard
