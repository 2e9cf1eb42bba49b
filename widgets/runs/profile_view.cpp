#include "runs/profile_view.h"

#include "runs/trace_view.h"

#include <QScrollArea>

namespace trainyard {

ProfileView::ProfileView(RunWatch& run) : m_run(run), m_timeline(new TraceView(run.engine()))
{
    m_ranks->setAccessibleName(tr("Traces"));
    m_kernels->setAccessibleName(tr("Costliest kernels"));
    m_note->setContentsMargins(Theme::kGap, 4, Theme::kGap, 4);
    auto* scroller = new QScrollArea;
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_timeline);
    fillWith(this, makeSplitter("profile", Qt::Vertical, {m_ranks, m_kernels, makeColumn({m_note, scroller})},
                                {110, 170, 350}, 2));
    connect(m_ranks, &QTreeWidget::currentItemChanged, this, &ProfileView::presentChosen);
    connect(&run, &RunWatch::runChanged, this, &ProfileView::lookForTraces);
    connect(&run, &RunWatch::ticked, this, [this] {
        if (!m_listing.isPending() && m_sinceListing.isValid() && m_sinceListing.hasExpired(15'000))
            lookForTraces();
    });
}

void ProfileView::lookForTraces()
{
    if (std::exchange(m_listedRun, m_run.id()) != m_run.id()) {
        m_listing.cancel();
        takeFiles({});
    }
    if (!m_run.run())
        return;
    m_sinceListing.start();
    m_listing.call(api::listTraces, {m_run.id()}, [this](const Result<std::vector<api::TraceFile>>& files) {
        // One that was still being written has to be read again.
        const bool torn =
            std::ranges::any_of(m_summaries, [](const auto& one) { return !one.problem.empty(); });
        if (files && (*files != m_files || torn))
            takeFiles(*files);
    });
}

void ProfileView::takeFiles(std::vector<api::TraceFile> files)
{
    m_files = std::move(files);
    m_summarising.cancel();
    m_ranks->clear();
    m_summaries.clear();
    emit tracesChanged();
    summarise();
}

void ProfileView::summarise()
{
    if (!isVisible() || m_files.empty() || !m_summaries.empty())
        return;
    m_note->setText(tr("Reading the traces…"));
    m_summarising.call(api::summariseTraces, {m_run.id()},
                       [this](const Result<std::vector<api::TraceSummary>>& summaries) {
                           if (!summaries) {
                               m_note->setText(summaries.error().what());
                               return;
                           }
                           m_summaries = *summaries;
                           presentSummaries();
                       });
}

void ProfileView::presentSummaries()
{
    const auto& run = m_run.run();
    const bool namesSteps = run && run->steps.size() > 1;
    for (const auto& summary : m_summaries) {
        const auto share = [&](double seconds) {
            return tr("%1%").arg(summary.seconds > 0 ? qRound(100 * seconds / summary.seconds) : 0);
        };
        const QString path = qs(summary.file.path);
        auto* item =
            new QTreeWidgetItem(m_ranks, {summary.rank ? QString::number(*summary.rank) : QStringLiteral("–"),
                                          spanText(summary.seconds), share(summary.compute),
                                          share(summary.communication), share(summary.idle),
                                          namesSteps ? tr("%1: %2").arg(qs(summary.file.step), path) : path});
        item->setData(2, Qt::DecorationRole, colourOf(api::SpanKind::Compute));
        item->setData(3, Qt::DecorationRole, colourOf(api::SpanKind::Communication));
        if (!summary.problem.empty())
            item->setIcon(5, Theme::icon("problem", Tone::Warning));
    }
    m_ranks->setCurrentItem(m_ranks->topLevelItem(0));
}

void ProfileView::presentChosen()
{
    m_kernels->clear();
    const int row = m_ranks->indexOfTopLevelItem(m_ranks->currentItem());
    m_timeline->setVisible(row >= 0);
    if (row < 0)
        return;
    const api::TraceSummary& summary = m_summaries.at(static_cast<std::size_t>(row));
    for (const auto& kernel : summary.kernels) {
        const QString name = qs(shortened(kernel.name, 600));
        (new QTreeWidgetItem(m_kernels, {spanText(kernel.seconds), QString::number(kernel.calls), name}))
            ->setToolTip(2, plainTip(name));
    }
    m_note->setText(
        QStringList{qs(summary.problem),
                    summary.onGpu ? tr("The figures are the GPU's.") : tr("The figures are the CPU's."),
                    tr("Scroll to zoom, and drag to pan.")}
            .join(' ')
            .trimmed());
    m_timeline->present(m_run.id(), summary);
}

} // namespace trainyard
