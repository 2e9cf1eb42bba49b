#include "triggers/form_rows.h"

#include <QGridLayout>
#include <QLineEdit>

#include <algorithm>

namespace trainyard {

QWidget* makeFormRow(const QString& label, QWidget* field, const QString& help)
{
    constexpr int kLabelWidth = 120;
    auto* row = new QWidget;
    auto* grid = new QGridLayout(row);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    QLabel* title = makeParagraph(label, "muted");
    // The rows line up, unless a word is too long to wrap.
    title->setFixedWidth(std::clamp(title->minimumSizeHint().width(), kLabelWidth, 2 * kLabelWidth));
    grid->addWidget(title, 0, 0, qobject_cast<QLabel*>(field) ? Qt::AlignTop : Qt::Alignment());
    grid->addWidget(field, 0, 1);
    grid->setColumnStretch(1, 1);
    if (!help.isEmpty())
        grid->addWidget(makeParagraph(help, "help"), 1, 1);
    return row;
}

QLineEdit* makeTextField(const QString& name, const QString& text)
{
    auto* field = new QLineEdit(text);
    field->setAccessibleName(name);
    field->setCursorPosition(0);
    return field;
}

void replaceContent(QWidget* holder, QWidget* content)
{
    qDeleteAll(holder->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    delete holder->layout();
    fillWith(holder, content);
}

} // namespace trainyard
