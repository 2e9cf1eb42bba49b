#include "runs/run_table_model.h"

#include "contract/run_labels.h"
#include "kit/text.h"
#include "kit/theme.h"

#include <QPainter>

#include <algorithm>

namespace trainyard {
namespace {

constexpr int kLeadingColumns = 2;

QIcon runMarkOf(std::optional<int> colour, bool pinned)
{
    QPixmap picture(32, 32);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    if (pinned) {
        Theme::icon("pin").paint(&painter, picture.rect());
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(picture.rect(), Theme::seriesColour(colour.value_or(0)));
    } else if (colour) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(Theme::seriesColour(*colour));
        painter.drawEllipse(QPointF(16, 16), 9, 9);
    }
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

} // namespace

QString RunTableModel::titleOf(const std::string& column)
{
    const std::map<std::string, QString> titles = {
        {"name", tr("Run")},          {"state", tr("State")},         {"started", tr("Started")},
        {"seconds", tr("Took")},      {"tags", tr("Tags")},           {"note", tr("Note")},
        {"cost", tr("Cost")},         {"gpu_hours", tr("GPU-hours")}, {"kilowatt_hours", tr("kWh")},
        {"pipeline", tr("Pipeline")}, {"project", tr("Project")},     {"param:", tr("%1")},
        {"last:", tr("%1, last")},    {"best:", tr("%1, best")},      {"min:", tr("%1, least")},
        {"max:", tr("%1, greatest")}};
    const auto end = column.find(':') + 1;
    const auto title = titles.find(end == 0 ? column : column.substr(0, end));
    return title == titles.end() ? qs(column)
           : end == 0            ? title->second
                                 : title->second.arg(qs(column.substr(end)));
}

void RunTableModel::present(std::shared_ptr<const api::RunTable> table)
{
    Strings columns{"name", "state"};
    std::ranges::copy(table->columns, std::back_inserter(columns));
    columns.insert(columns.end(), {"started", "seconds", "tags", "note"});
    const auto sameRun = [](const api::RunRow& one, const api::RunRow& other) {
        return one.run.id == other.run.id;
    };
    if (columns == m_columns && std::ranges::equal(table->rows, m_table->rows, sameRun)) {
        m_table = std::move(table);
        setMarks(m_colours, m_baseline);
        return;
    }
    beginResetModel();
    m_table = std::move(table);
    m_columns = std::move(columns);
    endResetModel();
}

void RunTableModel::setMarks(std::map<std::string, int> colours, std::string baseline)
{
    m_colours = std::move(colours);
    m_baseline = std::move(baseline);
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int RunTableModel::rowOf(const std::string& id) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (run(row).id == id)
            return row;
    }
    return -1;
}

int RunTableModel::columnOf(const std::string& name) const
{
    return static_cast<int>(std::ranges::find(m_columns, name) - m_columns.begin());
}

int RunTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table->rows.size());
}

int RunTableModel::columnCount(const QModelIndex&) const
{
    return static_cast<int>(m_columns.size());
}

QString RunTableModel::textAt(const api::RunRow& row, int column) const
{
    const api::Run& run = row.run;
    if (const auto chosen = static_cast<std::size_t>(column - kLeadingColumns); chosen < row.values.size()) {
        const Json& value = row.values[chosen];
        return value.is_number_float() ? metricText(value.get<double>())
               : value.is_null()       ? QStringLiteral("–")
                                       : textOf(value);
    }
    const std::string& name = m_columns[static_cast<std::size_t>(column)];
    return name == "name"      ? qs(row.label)
           : name == "state"   ? Theme::look(api::shownState(run)).word
           : name == "started" ? dateTimeText(run.started)
           : name == "seconds" ? elapsedText(run)
           : name == "tags"    ? qs(join(tagLabels(run.tags)))
                               : qs(run.note);
}

QVariant RunTableModel::iconAt(const api::RunRow& row, int column) const
{
    const api::Run& run = row.run;
    if (column == 1) {
        const StateLook look = Theme::look(api::shownState(run));
        return row.alerts > 0 && run.state != State::Failed ? Theme::icon("problem", Tone::Warning)
                                                            : Theme::icon(look.icon, look.tone);
    }
    const auto colour = m_colours.find(run.id);
    return runMarkOf(colour == m_colours.end() ? std::nullopt : std::optional(colour->second),
                     run.id == m_baseline);
}

QVariant RunTableModel::data(const QModelIndex& index, int role) const
{
    const api::RunRow& shown = rowAt(index.row());
    const api::Run& run = shown.run;
    if (role == Qt::DisplayRole)
        return textAt(shown, index.column()).left(200).replace('\n', ' ');
    if (role == Qt::DecorationRole && index.column() < kLeadingColumns)
        return iconAt(shown, index.column());
    if (role == Qt::ToolTipRole && index.column() == 1)
        return shown.alerts > 0 ? tr("Alerts: %1").arg(shown.alerts) : plainTip(qs(run.reason));
    if (role == Qt::ToolTipRole && index.column() == 0)
        return plainTip(QStringList{textAt(shown, 0), dateTimeText(run.started), qs(run.id)}.join('\n'));
    return role == Qt::ToolTipRole ? plainTip(textAt(shown, index.column()).left(2000)) : QVariant();
}

QVariant RunTableModel::headerData(int section, Qt::Orientation, int role) const
{
    return role == Qt::DisplayRole && section < columnCount()
               ? titleOf(m_columns[static_cast<std::size_t>(section)])
               : QVariant();
}

} // namespace trainyard
