#include "tuning/study_panel.h"

#include "kit/saving.h"
#include "tuning/parallel_coordinates.h"
#include "tuning/trial_plots.h"
#include "tuning/trial_table.h"

#include <QClipboard>
#include <QGuiApplication>

namespace trainyard {

StudyPanel::StudyPanel(RunWatch& run)
    : m_run(run),
      m_coordinates(new ParallelCoordinates),
      m_views{new TrialHistory, new TrialCurves, m_coordinates},
      m_table(new TrialTable)
{
    m_steps->setAccessibleName(tr("Tuned step"));
    m_steps->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_headline->setFont(Theme::font(Theme::kBodyText, true));
    m_copy->setToolTip(tr("Copy the values of the selected trial, or else of the best, as YAML"));
    QWidget* words = makeColumn({m_headline, m_progress}, 0, 2);
    words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* heading =
        makeRow({m_steps, words, m_copy, makeButton(tr("Export…"), [this] { exportTrials(); })});
    heading->layout()->setContentsMargins(12, Theme::kGap, Theme::kGap, 0);
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    QWidget* pictures =
        makeColumn({makeRow({m_views[0], m_views[1]}), m_coordinates}, Theme::kGap, Theme::kGap);
    m_content =
        makeColumn({heading, makeSplitter("study", Qt::Vertical, {pictures, m_table}, {420, 200}, 0)});
    fillWith(this, makeColumn({m_banner, m_empty, m_content}));
    m_content->hide();

    for (TrialView* view : m_views) {
        connect(view, &TrialView::chosen, this, &StudyPanel::choose);
        connect(view, &TrialView::opened, this, &StudyPanel::open);
    }
    connect(m_table, &TrialTable::chosen, this, &StudyPanel::choose);
    connect(m_table, &TrialTable::opened, this, &StudyPanel::open);
    connect(m_coordinates, &ParallelCoordinates::filtersChanged, this, &StudyPanel::present);
    connect(m_steps, &QComboBox::activated, this, [this] {
        m_answers.cancel();
        m_soon.start(0);
    });
    connect(&run, &RunWatch::stepChanged, this, &StudyPanel::refreshSoon);
    connect(&run, &RunWatch::ticked, this, &StudyPanel::refreshSoon);
    connect(&run, &RunWatch::runChanged, this, [this] {
        if (m_run.id() != m_picture.study->run) {
            m_answers.cancel();
            take({});
        }
        m_soon.start(0);
    });
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout([this] {
        if (!isVisible() || m_run.id().empty())
            return;
        // Replacing a pending call at each tick could keep a slow answer from ever arriving.
        if (m_answers.isPending())
            refreshSoon();
        else
            fetch();
    });
}

// The slower the answers, the less often it asks, so that watching does not slow the trials.
void StudyPanel::refreshSoon()
{
    constexpr qint64 kLeastPause = 250;
    if (!m_soon.isActive() && m_run.engine().isListening())
        m_soon.start(static_cast<int>(std::max(kLeastPause, 4 * m_answerMilliseconds)));
}

void StudyPanel::fetch()
{
    m_sinceRequest.start();
    const auto ask = [run = m_run.id(), wanted = m_steps->currentText()](EngineClient& client) {
        Answer answer;
        for (const auto& summary : client.call(api::listRunStudies, {run}))
            answer.steps << qs(summary.step);
        if (answer.steps.empty())
            return answer;
        const std::string step =
            (answer.steps.contains(wanted) ? wanted : answer.steps.first()).toStdString();
        answer.study = std::make_shared<Study>(
            Study::fromApi(client.call(api::getStudy, {.run = run, .step = step, .curves = true})));
        return answer;
    };
    m_answers.perform(ask, [this](const Result<Answer>& answer) {
        m_answerMilliseconds = m_sinceRequest.elapsed();
        if (answer)
            take(*answer);
        else
            m_banner->present(QString::fromUtf8(answer.error().what()));
    });
}

void StudyPanel::take(const Answer& answer)
{
    const auto before = std::exchange(m_picture.study, answer.study);
    const Study& study = *answer.study;
    if (before->run != study.run || before->step != study.step) {
        m_picture.chosen = 0;
        m_coordinates->clearFilters();
    }
    if (answer.steps.size() != m_steps->count()) {
        m_steps->clear();
        m_steps->addItems(answer.steps);
        m_steps->setCurrentText(qs(study.step));
    }
    m_steps->setVisible(answer.steps.size() > 1);
    m_content->setVisible(!answer.steps.empty());
    m_empty->setVisible(answer.steps.empty());
    m_empty->present(m_run.isActive() ? tr("The study begins once the steps before it are done.")
                                      : tr("The run ended before its study began."));
    if (study.failure.isEmpty())
        m_banner->hide();
    else if (study.failure != before->failure)
        m_banner->present(study.failure);
    present();
}

void StudyPanel::present()
{
    const Study& study = *m_picture.study;
    m_picture.filteredOut = m_coordinates->filteredOut(study);
    m_headline->setText(study.headline());
    m_progress->setText(
        m_picture.filteredOut.empty()
            ? study.progress()
            : tr("%1  ·  %2 filtered out").arg(study.progress()).arg(m_picture.filteredOut.size()));
    m_copy->setEnabled(m_picture.chosen != 0 || study.best != 0);
    for (TrialView* view : m_views)
        view->present(m_picture);
    m_table->present(m_picture);
}

void StudyPanel::choose(int trial)
{
    m_picture.chosen = trial;
    present();
}

void StudyPanel::open(int trial)
{
    if (const Trial* found = m_picture.study->find(trial); found && !found->step.empty())
        emit trialOpened(std::string(found->run), std::string(found->step));
}

void StudyPanel::copyValues() const
{
    const Study& study = *m_picture.study;
    if (const Trial* trial = study.find(m_picture.chosen != 0 ? m_picture.chosen : study.best))
        QGuiApplication::clipboard()->setText(qs(valuesYaml(trial->values)));
}

void StudyPanel::exportTrials()
{
    const auto study = m_picture.study;
    if (const QString file = askWhereToSave(this, tr("%1 trials").arg(qs(study->step)), "csv");
        !file.isEmpty()) {
        saveAnswer(m_run.engine(), this, callOf(api::getStudyCsv, {study->run, study->step}), file,
                   [this](const QString& cause) { m_banner->present(cause); });
    }
}

} // namespace trainyard
