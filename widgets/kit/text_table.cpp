#include "kit/text_table.h"

#include "kit/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace trainyard {

class TextTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_content.rows.size());
    }
    int columnCount(const QModelIndex&) const override { return static_cast<int>(m_content.titles.size()); }
    const QStringList& row(int number) const { return m_content.rows[static_cast<std::size_t>(number)]; }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const QString text = row(index.row()).value(index.column());
        if (role == Qt::ToolTipRole && text.size() > 30)
            return plainTip(text);
        return role == Qt::DisplayRole ? QVariant(text.left(200).replace('\n', ' ')) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation, int role) const override
    {
        return role == Qt::DisplayRole ? m_content.titles.value(section) : QVariant();
    }

    // Returns whether the table's shape changed.
    bool replace(TextRows content)
    {
        const bool reshaped =
            content.titles != m_content.titles || content.rows.size() != m_content.rows.size();
        if (reshaped)
            beginResetModel();
        m_content = std::move(content);
        if (reshaped)
            endResetModel();
        return reshaped;
    }

private:
    TextRows m_content;
};

TextTable::TextTable(const QString& name) : m_model(new Model(this))
{
    setModel(m_model);
    setAccessibleName(name);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    header()->setResizeContentsPrecision(30);
}

void TextTable::present(TextRows content)
{
    const int position = verticalScrollBar()->value();
    const bool reshaped = m_model->replace(std::move(content));
    for (int column = 0; column < header()->count(); ++column)
        setColumnWidth(column,
                       std::clamp(std::max({sizeHintForColumn(column) + 12, header()->sectionSizeHint(column),
                                            reshaped ? 0 : columnWidth(column)}),
                                  50, 300));
    verticalScrollBar()->setValue(position);
    viewport()->update();
}

void TextTable::keyPressEvent(QKeyEvent* event)
{
    if (!event->matches(QKeySequence::Copy)) {
        QTreeView::keyPressEvent(event);
        return;
    }
    QStringList lines;
    for (const auto& index : selectionModel()->selectedRows())
        lines << m_model->row(index.row()).join('\t');
    QGuiApplication::clipboard()->setText(lines.join('\n'));
}

} // namespace trainyard
