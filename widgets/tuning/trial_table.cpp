#include "tuning/trial_table.h"

#include "kit/text.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace trainyard {
namespace {

constexpr int kNumberRole = Qt::UserRole;
constexpr int kOrderRole = Qt::UserRole + 1;
constexpr int kShownRole = Qt::UserRole + 2;

// The dimensions follow these, and then the time and the note.
enum TrialColumn : std::uint8_t { NumberColumn, StateColumn, ResultColumn, FirstDimension };

} // namespace

class TrialTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(study().trials.size());
    }
    int columnCount(const QModelIndex&) const override { return timeColumn() + 2; }
    const StudyPicture& picture() const { return m_picture; }

    QVariant headerData(int section, Qt::Orientation, int role) const override
    {
        QStringList titles{TrialTable::tr("Trial"), TrialTable::tr("State"), qs(study().tuning.metric)};
        for (const auto& dimension : study().tuning.space.dimensions)
            titles << qs(dimension.name);
        titles << TrialTable::tr("Time") << TrialTable::tr("Note");
        return role == Qt::DisplayRole ? titles.value(section) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const Trial& trial = study().trials.at(static_cast<std::size_t>(index.row()));
        const int column = index.column();
        switch (role) {
        case Qt::DisplayRole:
            return textOf(trial, column).replace('\n', ' ');
        case Qt::ToolTipRole:
            return column > timeColumn() ? plainTip(trial.reason) : QVariant();
        case Qt::DecorationRole:
            return column == StateColumn ? Theme::icon(Study::lookOf(trial).icon, Study::lookOf(trial).tone)
                                         : QVariant();
        case Qt::FontRole:
            return Theme::font(Theme::kBodyText, trial.number == study().best);
        case Qt::ForegroundRole:
            return Theme::colour(trial.succeeded() || trial.state == api::TrialState::Running ? Tone::Text
                                                                                              : Tone::Muted);
        case kNumberRole:
            return trial.number;
        case kOrderRole:
            return orderOf(trial, column);
        case kShownRole:
            return !m_picture.filteredOut.contains(trial.number);
        default:
            return {};
        }
    }

    // Returns whether it is another study.
    bool replace(const StudyPicture& picture)
    {
        const int before = rowCount({});
        const auto after = static_cast<int>(picture.study->trials.size());
        if (picture.study->run != study().run || picture.study->step != study().step || after < before) {
            beginResetModel();
            m_picture = picture;
            endResetModel();
            return true;
        }
        if (after > before)
            beginInsertRows({}, before, after - 1);
        m_picture = picture;
        if (after > before)
            endInsertRows();
        if (before > 0)
            emit dataChanged(index(0, 0), index(before - 1, columnCount({}) - 1));
        return false;
    }

private:
    const Study& study() const { return *m_picture.study; }
    int timeColumn() const
    {
        return FirstDimension + static_cast<int>(study().tuning.space.dimensions.size());
    }

    QString textOf(const Trial& trial, int column) const
    {
        if (column == NumberColumn)
            return QString::number(trial.number);
        if (column == StateColumn)
            return Study::lookOf(trial).word;
        if (column == ResultColumn)
            return std::isnan(trial.value) ? QString() : metricText(trial.value);
        if (column == timeColumn())
            return std::isnan(trial.seconds) ? QString() : qs(durationText(trial.seconds));
        if (column > timeColumn())
            return trial.number == study().best ? TrialTable::tr("best") : trial.reason;
        const auto dimension = static_cast<std::size_t>(column - FirstDimension);
        return Study::valueText(trial.values.at(study().tuning.space.dimensions[dimension].name));
    }

    QVariant orderOf(const Trial& trial, int column) const
    {
        if (column == NumberColumn)
            return trial.number;
        if (column == ResultColumn)
            return std::isnan(trial.value) ? HUGE_VAL : study().tuning.lossOf(trial.value);
        if (column == timeColumn())
            return std::isnan(trial.seconds) ? 0 : trial.seconds;
        if (column == StateColumn || column > timeColumn())
            return textOf(trial, column);
        return trial.positions[static_cast<std::size_t>(column - FirstDimension)];
    }

    StudyPicture m_picture;
};

TrialTable::TrialTable() : m_model(new Model(this))
{
    m_sorted->setSourceModel(m_model);
    m_sorted->setSortRole(kOrderRole);
    m_sorted->setFilterRole(kShownRole);
    m_sorted->setFilterFixedString(QStringLiteral("true"));
    setModel(m_sorted);
    setAccessibleName(tr("Trials"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSortingEnabled(true);
    sortByColumn(ResultColumn, Qt::AscendingOrder);
    header()->setResizeContentsPrecision(30);
    header()->setSectionsMovable(false);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) {
                if (!m_presenting && !rows.empty())
                    emit chosen(rows.first().topLeft().data(kNumberRole).toInt());
            });
    connect(this, &QTreeView::activated, this,
            [this](const QModelIndex& index) { emit opened(index.data(kNumberRole).toInt()); });
}

void TrialTable::present(const StudyPicture& picture)
{
    const QScopedValueRollback presenting(m_presenting, true);
    const bool newChoice = picture.chosen != m_model->picture().chosen;
    const bool another = m_model->replace(picture);
    for (int column = 0; column < header()->count() - 1; ++column) {
        const int needed =
            std::min(220, std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)));
        setColumnWidth(column, another ? needed : std::max(needed, columnWidth(column)));
    }
    // The trials are numbered from 1, without gaps.
    const QModelIndex row = m_sorted->mapFromSource(m_model->index(picture.chosen - 1, 0));
    if (!row.isValid())
        clearSelection();
    else if (newChoice || !selectionModel()->isSelected(row))
        setCurrentIndex(row);
}

} // namespace trainyard
