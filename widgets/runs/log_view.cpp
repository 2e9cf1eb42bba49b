#include "runs/log_view.h"

#include <QRegularExpression>
#include <QScrollBar>

namespace trainyard {
namespace {

constexpr std::int64_t kShownBytes = std::int64_t{128} * 1024;

// As a terminal would leave it: no colour codes, and only the last state of a redrawn line.
QString readable(const std::string& log)
{
    static const QRegularExpression escapes(QStringLiteral("\x1b\\[[0-9;?]*[A-Za-z]"));
    Strings lines = split(trimmed(log), '\n');
    for (auto& line : lines) {
        line.erase(line.find_last_not_of('\r') + 1);
        line = shortened(line.substr(line.rfind('\r') + 1), 2000);
    }
    return qs(join(lines, "\n")).remove(escapes);
}

} // namespace

LogView::LogView(RunWatch& run) : m_run(run)
{
    m_text->setReadOnly(true);
    m_text->setFont(Theme::codeFont());
    m_text->setProperty("role", "log");
    m_text->setAccessibleName(tr("Log"));
    m_logs->setAccessibleName(tr("Attempt and rank"));
    m_logs->setFixedWidth(170);
    QWidget* heading = makeRow({m_summary, m_logs}, Theme::kGap);
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    addWidget(m_empty);
    addWidget(makeColumn({heading, m_text}));

    connect(m_logs, &QComboBox::activated, this, [this] {
        m_chosen = m_logs->currentData().toPoint();
        refresh();
    });
    connect(&run, &RunWatch::runChanged, this, &LogView::refresh);
    connect(&run, &RunWatch::stepChanged, this, [this](const std::string& step) {
        if (step == m_step)
            refresh();
    });
    refresh();
}

void LogView::setStep(const std::string& step)
{
    if (std::exchange(m_step, step) != step)
        m_chosen.reset();
    refresh();
}

void LogView::refresh()
{
    const Json& step = m_run.step(m_step);
    const bool hasLog = member(step, "attempts") > 0 || step.contains("cached_from");
    setCurrentIndex(hasLog ? 1 : 0);
    m_empty->present(m_step.empty() ? tr("Select a step to see its log.")
                                    : tr("%1 has not run yet.").arg(qs(m_step)));
    if (!hasLog || !isVisible())
        return;
    const QString reason =
        step.at("state") == "succeeded" ? QString() : textOf(step.at("reason")).section('\n', 0, 0);
    const QString word = Theme::look(step).word;
    m_summary->setText(reason.isEmpty() ? tr("%1: %2").arg(qs(m_step), word)
                                        : tr("%1: %2 — %3").arg(qs(m_step), word, reason.left(300)));
    m_excerpts.request();
}

void LogView::fetch()
{
    const Strings step{"runs", m_run.id(), "steps", m_step};
    m_run.engine().perform(
        this,
        [step, chosen = m_chosen, failedRank = member(m_run.step(m_step), "rank")](EngineClient& client) {
            const auto pathTo = [&](const char* part) {
                Strings path = step;
                path.emplace_back(part);
                return path;
            };
            Excerpt excerpt{client.call({.path = pathTo("attempts")})};
            const QPoint latest(static_cast<int>(excerpt.attempts.size()),
                                failedRank.is_null() ? 0 : failedRank.get<int>());
            excerpt.choice = chosen && chosen->x() <= latest.x() ? *chosen : latest;
            const auto size = excerpt.attempts.at(excerpt.choice.x() - 1)
                                  .at("log_sizes")
                                  .at(excerpt.choice.y())
                                  .get<std::int64_t>();
            excerpt.text =
                client.fetch({.path = pathTo("log"),
                              .query = {{"attempt", toText(excerpt.choice.x())},
                                        {"rank", toText(excerpt.choice.y())},
                                        {"offset", toText(std::max<std::int64_t>(0, size - kShownBytes))},
                                        {"limit", toText(kShownBytes)}}});
            if (size > kShownBytes)
                excerpt.text =
                    phrase("%1\n%2",
                           tr("[This is the end of the log. For all of it: trainyard runs logs %1 %2]")
                               .arg(qs(step[1]), qs(step[3]))
                               .toStdString(),
                           excerpt.text.substr(excerpt.text.find('\n') + 1));
            return excerpt;
        },
        [this](const Result<Excerpt>& excerpt) {
            m_excerpts.finished();
            present(excerpt ? *excerpt : Excerpt{.text = excerpt.error().what()});
        });
}

void LogView::present(const Excerpt& excerpt)
{
    if (!m_logs->view()->isVisible()) {
        m_logs->clear();
        for (const auto& attempt : excerpt.attempts) {
            for (int rank = 0; rank < std::ssize(attempt.at("log_sizes")); ++rank)
                m_logs->addItem(tr("Attempt %1, rank %2").arg(textOf(attempt.at("number"))).arg(rank),
                                QPoint(attempt.at("number"), rank));
        }
        m_logs->setCurrentIndex(m_logs->findData(excerpt.choice));
        m_logs->setVisible(m_logs->count() > 1);
    }
    const QString text = readable(excerpt.text);
    if (text == m_text->toPlainText())
        return;
    QScrollBar* scroll = m_text->verticalScrollBar();
    const int position = scroll->value();
    const bool following = position == scroll->maximum();
    m_text->setPlainText(text);
    scroll->setValue(following ? scroll->maximum() : position);
}

} // namespace trainyard
