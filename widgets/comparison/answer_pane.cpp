#include "comparison/answer_pane.h"

#include "comparison/row_texts.h"
#include "kit/controls.h"

#include <QGridLayout>
#include <QPlainTextEdit>

#include <set>

namespace trainyard {

AnswerPane::AnswerPane() : m_grid(new QGridLayout(this)) {}

void AnswerPane::present(const Comparison& comparison, const Strings& columns, const api::ComparedRow& row)
{
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    QStringList prompt;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        // A conversation holds both the prompt and the answer.
        if (columns[column] != comparison->target || columns.size() == 1)
            prompt << qs(columns[column]) + ": " + qs(row.values.at(column).value_or(""));
    }
    addText(tr("Prompt"), prompt.join('\n'));
    addText(tr("Expected"), textOf(row.actual));
    for (const std::size_t version : std::set<std::size_t>{0, comparison.candidate})
        addText(tr("%1, loss %2").arg(comparison.reference(version), fixedText(row.losses.at(version), 1)),
                textOf(row.predictions.at(version)));
}

void AnswerPane::addText(const QString& title, const QString& text)
{
    const int column = m_grid->count() / 2;
    auto* view = new QPlainTextEdit(text);
    view->setReadOnly(true);
    view->setAccessibleName(title);
    m_grid->addWidget(makeLabel(title, "muted"), 0, column);
    m_grid->addWidget(view, 1, column);
}

} // namespace trainyard
