#include "runs/health_view.h"

namespace trainyard {

HealthView::HealthView(RunWatch& run, GpuGrid* strip) : m_run(run), m_strip(strip)
{
    setAccessibleName(tr("Health"));
    m_verdict->setAccessibleName(tr("Verdict"));
    m_stacks->setAccessibleName(tr("Stacks"));
    m_stacks->setRootIsDecorated(true);
    m_stacks->setMinimumHeight(260);
    setWidgetResizable(true);
    setWidget(makeColumn({m_findings, m_verdict, m_gpus, m_gpuNote, m_stacksTitle, m_stacks, nullptr},
                         Theme::kMargin - 4, Theme::kGap));
    connect(&run, &RunWatch::runChanged, this, &HealthView::refresh);
    connect(&run, &RunWatch::ticked, this, [this] {
        const bool inSight = isVisible() || m_strip->isVisible();
        if (!m_sinceAnswer.isValid() || m_sinceAnswer.hasExpired(inSight ? 1200 : 4000))
            refresh();
    });
    present();
}

void HealthView::showEvent(QShowEvent* event)
{
    QScrollArea::showEvent(event);
    refresh();
}

void HealthView::hideEvent(QHideEvent* event)
{
    QScrollArea::hideEvent(event);
    QTimer::singleShot(0, this, &HealthView::present);
}

void HealthView::refresh()
{
    if (std::exchange(m_diagnosedRun, m_run.id()) != m_run.id())
        m_diagnosis.reset();
    present();
    if (m_run.run() && (isVisible() || (m_run.isActive() && m_strip->parentWidget()->isVisible())))
        m_diagnosing.request();
}

void HealthView::fetch()
{
    m_run.engine().call(this, api::diagnoseRun, {m_run.id()},
                        [this, id = m_run.id()](const Result<api::Diagnosis>& diagnosis) {
                            m_diagnosing.finished();
                            m_sinceAnswer.start();
                            if (diagnosis && id == m_run.id()) {
                                m_diagnosis = *diagnosis;
                                present();
                            }
                        });
}

void HealthView::present()
{
    const api::Diagnosis diagnosis = m_diagnosis.value_or(api::Diagnosis());
    const auto& run = m_run.run();
    m_findings->present(diagnosis.findings, run && run->steps.size() > 1);
    m_verdict->setText(diagnosis.alerts.empty() ? tr("Nothing looks wrong.")
                                                : tr("Nothing looks wrong apart from the alerts above."));
    m_verdict->setVisible(m_diagnosis && diagnosis.findings.empty());
    m_gpus->present(diagnosis.gpus, diagnosis.findings);
    m_gpuNote->setVisible(!diagnosis.live && !diagnosis.gpus.empty());
    m_strip->present(diagnosis.live && m_run.isActive() && !isVisible() ? diagnosis.gpus
                                                                        : std::vector<api::GpuStatus>(),
                     diagnosis.findings);
    if (std::exchange(m_shownStacks, diagnosis.stacks) != diagnosis.stacks)
        presentStacks();
    m_stacksTitle->setVisible(!m_shownStacks.empty());
    m_stacks->setVisible(!m_shownStacks.empty());
}

void HealthView::presentStacks()
{
    m_stacks->clear();
    for (const auto& stack : m_shownStacks) {
        QStringList facts{qs(api::placeOf(stack)), stack.running ? tr("running") : tr("waiting"),
                          tr("process %1").arg(stack.pid), qs(stack.problem)};
        facts.removeAll({});
        auto* item =
            new QTreeWidgetItem(m_stacks, {tr("%1, rank %2").arg(qs(stack.step), QString::number(stack.rank)),
                                           facts.join(QStringLiteral("  ·  "))});
        item->setToolTip(1, plainTip(item->text(1)));
        for (const auto& frame : stack.frames) {
            const QString place = qs(phrase("%1:%2", frame.file, frame.line));
            (new QTreeWidgetItem(item, {qs(frame.function), place}))->setToolTip(1, plainTip(place));
        }
        item->setExpanded(m_shownStacks.size() == 1);
    }
}

} // namespace trainyard
