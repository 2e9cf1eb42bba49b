#include "runs/log_view.h"

#include "client/run_requests.h"
#include "pipeline/instance_names.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QShortcut>

namespace trainyard {
namespace {

constexpr qint64 kMostCopied = api::kMostLogLines;

QStringList linesOf(const api::LogPage& page)
{
    QStringList lines;
    for (const auto& line : page.lines)
        lines << qs(line);
    return lines;
}

QString roleOf(const api::Step* step, int rank)
{
    return step && rank < std::ssize(step->roles) ? qs(step->roles[static_cast<std::size_t>(rank)])
                                                  : LogView::tr("rank");
}

bool hasLog(const api::Step* step)
{
    return step && (step->attempts > 0 || step->cachedFrom);
}

int attemptAt(const std::vector<api::Attempt>& attempts, double time)
{
    const auto begun =
        std::ranges::count_if(attempts, [&](const api::Attempt& attempt) { return attempt.started <= time; });
    return std::max(1, static_cast<int>(begun));
}

} // namespace

LogView::LogView(RunWatch& run, bool choosesStep) : m_run(run), m_choosesStep(choosesStep)
{
    m_steps->setAccessibleName(tr("Step"));
    m_steps->setFixedWidth(130);
    m_logs->setAccessibleName(tr("Attempt and rank"));
    m_logs->setFixedWidth(184);
    m_search->setFixedWidth(170);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* heading = makeRow({m_steps, m_logs, m_summary, m_follow, m_matches, m_search,
                                makeIconButton("up", tr("Previous match"), [this] { search(-1); }),
                                makeIconButton("down", tr("Next match"), [this] { search(1); })},
                               6, 6);
    heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    m_steps->setVisible(choosesStep);
    addWidget(m_empty);
    addWidget(makeColumn({heading, m_lines}));

    connect(m_steps, &QComboBox::textActivated, this,
            [this](const QString& step) { showProcess(step.toStdString(), 0, -1); });
    connect(m_logs, &QComboBox::activated, this, [this] {
        showProcess(m_wanted.step, m_logs->currentData().toPoint().x(), m_logs->currentData().toPoint().y());
    });
    connect(m_lines, &LogLines::linesWanted, this, [this] { m_pages.request(); });
    connect(m_lines, &LogLines::copyWanted, this, &LogView::copy);
    connect(m_search, &QLineEdit::textChanged, this, [this] { m_typing.start(200); });
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { search(QGuiApplication::keyboardModifiers() & Qt::ShiftModifier ? -1 : 1); });
    if (choosesStep)
        new QShortcut(QKeySequence::Find, this, [this] { m_search->setFocus(); });
    m_typing.setSingleShot(true);
    m_typing.callOnTimeout([this] { search(0); });
    m_poll.setSingleShot(true);
    m_poll.callOnTimeout([this] { refresh(); });
    connect(&run, &RunWatch::runChanged, this, &LogView::refresh);
    connect(&run, &RunWatch::stepChanged, this, [this](const std::string& step) {
        if ((m_choosesStep || liesIn(step, m_scope)) && !m_poll.isActive())
            refresh();
    });
    refresh();
}

void LogView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Find))
        m_search->setFocus();
    else
        QStackedWidget::keyPressEvent(event);
}

void LogView::setStep(const std::string& step)
{
    moveTo(std::exchange(m_scope, step) == step ? m_wanted : Place{m_run.id(), step});
}

void LogView::showProcess(const std::string& step, int attempt, int rank)
{
    moveTo({m_run.id(), step, attempt, rank});
}

void LogView::showMoment(const std::string& step, int rank, double time)
{
    m_moment = time;
    moveTo({m_run.id(), step, 0, rank});
}

void LogView::moveTo(const Place& place)
{
    m_wanted = place;
    refresh();
}

// Until the user chooses, it shows the most telling step: one that failed, else one that runs, else the
// longest.
void LogView::offerSteps()
{
    QStringList names;
    std::pair<std::tuple<bool, bool, double>, std::string> telling;
    for (const auto& name : m_run.run() ? stepsInOrder(*m_run.run()) : Strings()) {
        const api::Step* step = m_run.step(name);
        if (!hasLog(step) || !(m_choosesStep || liesIn(name, m_scope)))
            continue;
        names << qs(name);
        telling = std::max(telling, {{step->state == State::Failed, step->state == State::Running,
                                      elapsedSeconds(*step).value_or(0)},
                                     name});
    }
    // A click on a chart may have led to a step outside the scope.
    if (!names.empty() && !hasLog(m_run.step(m_wanted.step)))
        m_wanted = {m_run.id(), telling.second};
    m_steps->setVisible(m_choosesStep || names.size() > 1);
    if (m_steps->view()->isVisible())
        return;
    m_steps->clear();
    m_steps->addItems(names);
    m_steps->setCurrentText(qs(m_wanted.step));
}

void LogView::refresh()
{
    if (m_wanted.run != m_run.id())
        m_wanted = {m_run.id(), m_scope};
    // A group, a loop and a study have no log of their own, and show those of the steps in them.
    const bool offers = m_choosesStep || (!m_scope.empty() && !hasLog(m_run.step(m_scope)));
    if (offers && isVisible())
        offerSteps();
    else if (!offers)
        m_steps->hide();
    const api::Step* step = m_run.step(m_wanted.step);
    const bool outside = m_run.run() && m_run.run()->source != "pipeline";
    const bool shown = !outside && hasLog(step);
    setCurrentIndex(shown ? 1 : 0);
    m_empty->present(outside ? tr("This run was not started by Trainyard, so its output is not here.")
                     : !m_wanted.step.empty() ? tr("%1 has not run yet.").arg(qs(m_wanted.step))
                     : m_choosesStep          ? tr("No step has run yet.")
                                              : tr("Select a step to see its log."));
    if (!shown || !isVisible() || !m_run.engine().isListening())
        return;
    const QString reason = step->state == State::Succeeded || step->state == State::Running
                               ? QString()
                               : reasonText(step->reason).section('\n', 0, 0);
    const QString state = m_steps->isVisible()
                              ? Theme::look(step->state).word
                              : tr("%1: %2").arg(qs(m_wanted.step), Theme::look(step->state).word);
    m_summary->setText(reason.isEmpty() ? state : tr("%1 — %2").arg(state, reason.left(300)));
    m_summary->setToolTip(plainTip(reason));
    m_pages.request();
    if (step->state == State::Running)
        m_poll.start(250);
}

void LogView::fetch()
{
    constexpr qint64 kMargin = 100;
    const qint64 count = m_lines->visibleCount() + 2 * kMargin;
    const auto moment = std::exchange(m_moment, std::nullopt);
    const api::Step* step = m_run.step(m_wanted.step);
    const int failedRank = step ? step->details.rank.value_or(0) : 0;
    const qint64 first = m_lines->isFollowing() ? -1 : std::max<qint64>(0, m_lines->topLine() - kMargin);
    struct Answer {
        Place place;
        std::vector<api::Attempt> attempts;
        api::LogPage page;
    };
    m_run.engine().perform(
        this,
        [wanted = m_wanted, shown = m_shown, failedRank, moment, first, count](EngineClient& client) {
            const auto attempts = client.call(api::listAttempts, {wanted.run, wanted.step});
            Place place = wanted;
            if (place.attempt == 0)
                place.attempt = attemptAt(attempts, moment.value_or(INFINITY));
            if (place.rank < 0)
                place.rank = failedRank;
            api::ReadLogLines request{.run = place.run,
                                      .step = place.step,
                                      .attempt = place.attempt,
                                      .rank = place.rank,
                                      .count = count,
                                      .time = moment};
            if (place == shown && first >= 0)
                request.first = first;
            return Answer{place, attempts, client.call(api::readLogLines, request)};
        },
        [this, wanted = m_wanted](const Result<Answer>& answer) {
            if (wanted == m_wanted && answer) {
                if (std::exchange(m_shown, answer->place) != answer->place) {
                    m_lines->clear();
                    m_matches->clear();
                }
                present(answer->attempts, answer->page);
            } else if (wanted == m_wanted) {
                m_lines->present(1, 0, {answer.error().what()});
            }
            m_pages.finished();
        });
}

void LogView::present(const std::vector<api::Attempt>& attempts, const api::LogPage& page)
{
    if (!m_logs->view()->isVisible()) {
        m_logs->clear();
        for (const auto& attempt : attempts) {
            for (int rank = 0; rank < std::ssize(attempt.logSizes); ++rank)
                m_logs->addItem(tr("Attempt %1, %2 %3")
                                    .arg(QString::number(attempt.number),
                                         roleOf(m_run.step(m_shown.step), rank), QString::number(rank)),
                                QPoint(attempt.number, rank));
        }
        m_logs->setCurrentIndex(m_logs->findData(QPoint(m_shown.attempt, m_shown.rank)));
        m_logs->setVisible(m_logs->count() > 1);
    }
    m_lines->present(page.total, page.first, linesOf(page));
    if (page.line) {
        m_wanted = m_shown;
        m_lines->reveal(*page.line);
    }
    m_follow->setVisible(!m_lines->isFollowing() && m_run.isActive());
}

// With a direction of 0 the current line counts too.
void LogView::search(int direction)
{
    m_typing.stop();
    m_lines->setHighlight(m_search->text());
    m_matches->clear();
    m_searchCall.cancel();
    if (m_search->text().isEmpty())
        return;
    m_searchCall.call(
        api::searchLog,
        {m_shown.run, m_shown.step, m_shown.attempt, m_shown.rank, m_search->text().toStdString()},
        [this, direction](const Result<api::LogMatches>& found) {
            if (!found)
                return;
            const auto& lines = found->lines;
            if (lines.empty()) {
                m_matches->setText(tr("No match"));
                return;
            }
            const auto next =
                std::ranges::lower_bound(lines, m_lines->currentLine() + (direction > 0 ? 1 : 0)) -
                lines.begin();
            const auto index = (next + std::min(direction, 0) + std::ssize(lines)) % std::ssize(lines);
            m_matches->setText(tr("%L1 of %L2").arg(index + 1).arg(found->count));
            m_lines->reveal(lines[static_cast<std::size_t>(index)]);
        });
}

void LogView::copy(qint64 first, qint64 count)
{
    if (count > kMostCopied)
        m_matches->setText(tr("Copied the first %L1 lines").arg(kMostCopied));
    m_run.engine().call(this, api::readLogLines,
                        {.run = m_shown.run,
                         .step = m_shown.step,
                         .attempt = m_shown.attempt,
                         .rank = m_shown.rank,
                         .count = std::min(count, kMostCopied),
                         .first = first},
                        [](const Result<api::LogPage>& page) {
                            if (page)
                                QGuiApplication::clipboard()->setText(
                                    withoutColourCodes(linesOf(*page).join('\n')));
                        });
}

} // namespace trainyard
