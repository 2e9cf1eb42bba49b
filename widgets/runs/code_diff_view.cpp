#include "runs/code_diff_view.h"

#include <QTextBlock>

namespace trainyard {

CodeDiffView::CodeDiffView(EngineLink& engine) : m_call(engine)
{
    m_text->setReadOnly(true);
    m_text->setFont(Theme::codeFont());
    m_text->setProperty("role", "log");
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setAccessibleName(tr("Changes to the code"));
    addWidget(m_empty);
    addWidget(m_text);
}

void CodeDiffView::setRuns(const std::vector<ChartedRun>& runs)
{
    if (std::exchange(m_runs, runs) == runs)
        return;
    m_call.cancel();
    m_empty->present({});
    setCurrentWidget(m_empty);
    fetch();
}

void CodeDiffView::fetch()
{
    if (!isVisible() || m_runs.size() != 2)
        return;
    m_call.perform(
        [runs = m_runs](EngineClient& client) {
            const auto order = [&](const ChartedRun& run) {
                return std::pair(!run.isBaseline, client.call(api::getRun, {run.id}).started);
            };
            const std::size_t before = order(runs[0]) < order(runs[1]) ? 0 : 1;
            return client.call(api::getRunDifference,
                               {.run = runs[1 - before].id, .baseline = runs[before].id});
        },
        [this](const Result<api::RunDifference>& difference) {
            if (difference && !difference->changes.empty()) {
                present(*difference);
                return;
            }
            m_empty->present(!difference              ? qs(difference.error().what())
                             : difference->files == 0 ? tr("These runs have no stored code to compare.")
                                                      : tr("These runs have the same code."));
            setCurrentWidget(m_empty);
        });
}

void CodeDiffView::present(const api::RunDifference& difference)
{
    m_text->clear();
    QTextCursor cursor(m_text->document());
    const auto addLine = [&](const QString& text, Tone tone, bool bold = false) {
        QTextCharFormat format;
        format.setForeground(Theme::colour(tone));
        format.setFontWeight(bold ? QFont::Bold : QFont::Normal);
        cursor.insertText(text + '\n', format);
    };
    const auto title = [&](const std::string& id) {
        return tr("%1 (run %2)").arg(m_runs[m_runs[0].id == id ? 0 : 1].label, qs(id.substr(0, 10)));
    };
    cursor.beginEditBlock();
    addLine("- " + title(difference.baseline), Tone::Bad);
    addLine("+ " + title(difference.run), Tone::Good);
    for (const auto& [change, steps] : difference.changes) {
        const QString path = qs(change.name);
        addLine('\n' + (change.before.is_null()  ? tr("%1 (added)").arg(path)
                        : change.after.is_null() ? tr("%1 (removed)").arg(path)
                                                 : path),
                Tone::Text, true);
        const Strings lines = change.lines.value_or(Strings());
        if (lines.empty())
            addLine("  " + tr("There are no lines to show."), Tone::Muted);
        for (const auto& line : lines) {
            const QString text = qs(line);
            addLine(text, text.startsWith('-') ? Tone::Bad : text.startsWith('+') ? Tone::Good : Tone::Muted);
        }
    }
    cursor.endEditBlock();
    m_text->moveCursor(QTextCursor::Start);
    setCurrentWidget(m_text);
}

} // namespace trainyard
