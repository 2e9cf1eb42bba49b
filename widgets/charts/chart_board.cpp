#include "charts/chart_board.h"

#include <QMenu>
#include <QSettings>

namespace trainyard {

ChartBoard::ChartBoard(EngineLink& engine) : m_engine(engine)
{
    m_toolbar = makeToolbar();
    m_pages->addWidget(m_empty);
    m_pages->addWidget(m_grid);
    fillWith(this, makeColumn({m_toolbar, m_banner, m_pages}));
    connect(&engine, &EngineLink::happened, this, &ChartBoard::take);
    connect(&engine, &EngineLink::connected, this, &ChartBoard::replan);
    presentPlan();
}

QWidget* ChartBoard::makeToolbar()
{
    m_filter->setMaximumWidth(220);
    connect(m_filter, &QLineEdit::textChanged, this, &ChartBoard::presentPlan);
    m_axis->addItems({tr("Steps"), tr("Time")});
    m_axis->setAccessibleName(tr("Horizontal axis"));
    m_axis->setMinimumContentsLength(4);
    connect(m_axis, &QComboBox::currentIndexChanged, this, [this] { zoomTo({}); });
    m_smoothing->setAccessibleName(tr("Smoothing"));
    m_smoothing->setRange(0, 99);
    m_smoothing->setFixedWidth(90);
    m_smoothing->setValue(QSettings().value("charts/smoothing").toInt());
    connect(m_smoothing, &QSlider::valueChanged, this, [this](int value) {
        QSettings().setValue("charts/smoothing", value);
        applyView();
    });

    auto* logarithmic = makeButton(tr("Log scale"), [] {});
    logarithmic->setCheckable(true);
    connect(logarithmic, &QPushButton::toggled, this, [this](bool on) {
        m_view.logarithmic = on;
        applyView();
    });
    auto* menu = new QMenu(this);
    const auto option = [&](const QString& text, bool& flag, void (ChartBoard::*apply)()) {
        QAction* action = menu->addAction(text, this, [this, &flag, apply](bool on) {
            flag = on;
            (this->*apply)();
        });
        action->setCheckable(true);
        return action;
    };
    option(tr("Show what a resume abandoned"), m_view.abandoned, &ChartBoard::applyView);
    option(tr("Show every rank"), m_options.allRanks, &ChartBoard::replan);
    m_overSeeds = option(tr("Mean and spread over seeds"), m_options.overSeeds, &ChartBoard::replan);
    m_follow->setToolTip(tr("While it is zoomed, a chart does not follow new points."));

    QWidget* bar = makeRow({m_filter, m_axis, makeLabel(tr("Smoothing"), "muted"), m_smoothing, logarithmic,
                            makeMenuButton("options", tr("Chart options"), menu), nullptr, m_follow},
                           6);
    bar->layout()->setContentsMargins(Theme::kGap, 6, Theme::kGap, 6);
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    return bar;
}

LiveChart* ChartBoard::makeChart()
{
    auto* chart = new LiveChart(m_engine);
    connect(chart, &Chart::cursorWanted, this, [this](std::optional<double> x) {
        for (const auto& shown : m_grid->charts())
            shown.second->setCursorAt(x);
    });
    connect(chart, &Chart::rangeWanted, this, [this](double from, double to) {
        const double leastSpan = m_view.axis == XAxis::Steps ? 2 : 0.01;
        const double lack = std::max(0.0, leastSpan - (to - from)) / 2;
        zoomTo(std::pair(from - lack, to + lack));
    });
    connect(chart, &Chart::wholeRangeWanted, this, [this] { zoomTo({}); });
    connect(chart, &Chart::pointChosen, this, &ChartBoard::pointChosen);
    connect(chart, &LiveChart::soloWanted, this,
            [this](const QString& title) { m_filter->setText('"' + title + '"'); });
    connect(chart, &LiveChart::failed, this, [this](const QString& cause) { m_banner->present(cause); });
    return chart;
}

void ChartBoard::setRuns(const std::vector<ChartedRun>& runs)
{
    if (runs == m_runs)
        return;
    const bool related = std::ranges::any_of(runs, [&](const ChartedRun& run) {
        return std::ranges::find(m_runs, run.id, &ChartedRun::id) != m_runs.end();
    });
    m_runs = runs;
    if (!related) {
        m_view.range.reset();
        m_plan = std::make_shared<ChartLayout>();
        presentPlan();
    }
    replan();
}

void ChartBoard::setStep(const std::string& step)
{
    if (std::exchange(m_options.step, step) != step)
        replan();
}

void ChartBoard::take(const api::Event& event)
{
    const auto isShown = [this](const std::string& run) {
        return isVisible() && std::ranges::find(m_runs, run, &ChartedRun::id) != m_runs.end();
    };
    if (const auto* changed = std::get_if<api::StepEvent>(&event);
        changed && changed->step.state == State::Cached && isShown(changed->run))
        replan();
    const auto* points = std::get_if<api::PointsEvent>(&event);
    if (!points || !isShown(points->run))
        return;
    if (points->newSeries)
        replan();
    for (const auto& shown : m_grid->charts())
        shown.second->refreshSoon();
}

void ChartBoard::replan()
{
    if (isVisible())
        m_planning.request();
}

void ChartBoard::fetchPlan()
{
    ChartOptions options = m_options;
    options.overSeeds = options.overSeeds && m_runs.size() > 1;
    m_engine.perform(
        this,
        [runs = m_runs, options](EngineClient& client) {
            return std::make_shared<const ChartLayout>(ChartLayout::fetch(client, runs, options));
        },
        [this](const Result<std::shared_ptr<const ChartLayout>>& plan) {
            m_planning.finished();
            if (!plan || (*plan)->runs != m_runs)
                return;
            m_plan = *plan;
            presentPlan();
        });
}

void ChartBoard::presentPlan()
{
    // Any of the words, or a whole name in quotes.
    const QString filter = m_filter->text().trimmed();
    const QStringList words = filter.split(' ', Qt::SkipEmptyParts);
    std::vector<std::size_t> entries;
    for (std::size_t i = 0; i < m_plan->entries.size(); ++i) {
        const QString& title = m_plan->entries[i].title;
        const auto mentions = [&](const QString& word) { return title.contains(word, Qt::CaseInsensitive); };
        if (filter.startsWith('"') ? filter == '"' + title + '"'
                                   : words.empty() || std::ranges::any_of(words, mentions))
            entries.push_back(i);
    }
    m_toolbar->setVisible(!m_plan->entries.empty());
    m_pages->setCurrentIndex(entries.empty() ? 0 : 1);
    if (m_plan->entries.empty())
        m_empty->present(m_runs.empty() ? tr("Run the pipeline to watch it train.")
                         : m_plan->runs.empty()
                             ? QString()
                             : tr("Charts appear here as soon as a step reports a metric, through "
                                  "$TRAINYARD_METRICS, TensorBoard, W&B or MLflow, or prints one."));
    else
        m_empty->present(tr("No chart has that in its name."),
                         {tr("Show all"), [this] { m_filter->clear(); }});
    m_overSeeds->setEnabled(m_runs.size() > 1);
    applyView();
    m_grid->present(m_plan, std::move(entries));
}

void ChartBoard::zoomTo(std::optional<std::pair<double, double>> range)
{
    m_view.range = range;
    applyView();
}

void ChartBoard::applyView()
{
    const XAxis axis = m_plan->hasMetrics && m_axis->currentIndex() == 0 ? XAxis::Steps : XAxis::Elapsed;
    if (std::exchange(m_view.axis, axis) != axis)
        m_view.range.reset();
    m_view.smoothing = m_smoothing->value() / 100.0;
    m_smoothing->setToolTip(QLocale().toString(m_view.smoothing));
    m_axis->setVisible(m_plan->hasMetrics);
    m_follow->setText(std::ranges::any_of(m_runs, &ChartedRun::isLive) ? tr("Follow live")
                                                                       : tr("Reset the zoom"));
    m_follow->setVisible(m_view.range.has_value());
    m_grid->setView(m_view);
}

} // namespace trainyard
