#include "runs/code_diff_view.h"

#include <QTextBlock>

namespace trainyard {

CodeDiffView::CodeDiffView(EngineLink& engine) : m_engine(engine)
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
    m_empty->present({});
    setCurrentWidget(m_empty);
    fetch();
}

void CodeDiffView::fetch()
{
    if (!isVisible() || m_runs.size() != 2)
        return;
    m_engine.perform(
        this,
        [runs = m_runs](EngineClient& client) {
            const auto order = [&](const ChartedRun& run) {
                return std::pair(!run.isBaseline,
                                 client.call({.path = {"runs", run.id}}).value("started", 0.0));
            };
            const std::size_t before = order(runs[0]) < order(runs[1]) ? 0 : 1;
            return client.call({.path = {"runs", runs[1 - before].id, "difference"},
                                .query = {{"baseline", runs[before].id}}});
        },
        [this, runs = m_runs](const Result<Json>& difference) {
            if (runs != m_runs)
                return;
            if (difference && !difference->at("changes").empty()) {
                present(*difference);
                return;
            }
            m_empty->present(!difference                    ? qs(difference.error().what())
                             : difference->at("files") == 0 ? tr("These runs have no stored code to compare.")
                                                            : tr("These runs have the same code."));
            setCurrentWidget(m_empty);
        });
}

void CodeDiffView::present(const Json& difference)
{
    m_text->clear();
    QTextCursor cursor(m_text->document());
    const auto addLine = [&](const QString& text, Tone tone, bool bold = false) {
        QTextCharFormat format;
        format.setForeground(Theme::colour(tone));
        format.setFontWeight(bold ? QFont::Bold : QFont::Normal);
        cursor.insertText(text + '\n', format);
    };
    const auto title = [&](const char* side) {
        const std::string id = difference.at(side);
        return tr("%1 (run %2)").arg(m_runs[m_runs[0].id == id ? 0 : 1].label, qs(id.substr(0, 10)));
    };
    cursor.beginEditBlock();
    addLine("- " + title("baseline"), Tone::Bad);
    addLine("+ " + title("run"), Tone::Good);
    for (const auto& change : difference.at("changes")) {
        const QString path = textOf(change.at("name"));
        addLine('\n' + (change.at("before").is_null()  ? tr("%1 (added)").arg(path)
                        : change.at("after").is_null() ? tr("%1 (removed)").arg(path)
                                                       : path),
                Tone::Text, true);
        if (member(change, "lines").empty())
            addLine("  " + tr("There are no lines to show."), Tone::Muted);
        for (const auto& line : member(change, "lines")) {
            const QString text = textOf(line);
            addLine(text, text.startsWith('-') ? Tone::Bad : text.startsWith('+') ? Tone::Good : Tone::Muted);
        }
    }
    cursor.endEditBlock();
    m_text->moveCursor(QTextCursor::Start);
    setCurrentWidget(m_text);
}

} // namespace trainyard
