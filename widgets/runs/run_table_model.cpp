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
        {"pipeline", tr("Pipeline")}, {"param:", tr("%1")},           {"last:", tr("%1, last")},
        {"best:", tr("%1, best")},    {"min:", tr("%1, least")},      {"max:", tr("%1, greatest")}};
    const auto end = column.find(':') + 1;
    const auto title = titles.find(end == 0 ? column : column.substr(0, end));
    return title == titles.end() ? qs(column)
           : end == 0            ? title->second
                                 : title->second.arg(qs(column.substr(end)));
}

void RunTableModel::present(std::shared_ptr<const Json> table)
{
    Strings columns{"name", "state"};
    std::ranges::copy(table->at("columns").get<Strings>(), std::back_inserter(columns));
    columns.insert(columns.end(), {"started", "seconds", "tags", "note"});
    const auto sameRun = [](const Json& one, const Json& other) { return one.at("id") == other.at("id"); };
    if (columns == m_columns && std::ranges::equal(table->at("rows"), member(*m_table, "rows"), sameRun)) {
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
        if (run(row).at("id").get_ref<const std::string&>() == id)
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
    return parent.isValid() ? 0 : static_cast<int>(member(*m_table, "rows").size());
}

int RunTableModel::columnCount(const QModelIndex&) const
{
    return static_cast<int>(m_columns.size());
}

QString RunTableModel::textAt(const Json& run, int column) const
{
    if (const auto chosen = static_cast<std::size_t>(column - kLeadingColumns);
        chosen < run.at("values").size()) {
        const Json& value = run.at("values")[chosen];
        return value.is_number_float() ? metricText(value)
               : value.is_null()       ? QStringLiteral("–")
                                       : textOf(value);
    }
    const std::string& name = m_columns[static_cast<std::size_t>(column)];
    return name == "name"      ? qs(run.at("name") == runTitle(run)
                                        ? runTitle(run)
                                        : phrase("%1 %2", runTitle(run), plainText(run.at("id")).substr(0, 4)))
           : name == "state"   ? Theme::look(run).word
           : name == "started" ? dateTimeText(run.at("started"))
           : name == "seconds" ? elapsedText(run)
           : name == "tags"    ? qs(join(tagLabels(run.at("tags"))))
                               : textOf(run.at("note"));
}

QVariant RunTableModel::iconAt(const Json& run, int column) const
{
    if (column == 1) {
        const StateLook look = Theme::look(run);
        return run.at("alerts") > 0 && run.at("state") != "failed" ? Theme::icon("problem", Tone::Warning)
                                                                   : Theme::icon(look.icon, look.tone);
    }
    const auto colour = m_colours.find(run.at("id"));
    return runMarkOf(colour == m_colours.end() ? std::nullopt : std::optional(colour->second),
                     run.at("id") == m_baseline);
}

QVariant RunTableModel::data(const QModelIndex& index, int role) const
{
    const Json& shown = run(index.row());
    if (role == Qt::DisplayRole)
        return textAt(shown, index.column()).left(200).replace('\n', ' ');
    if (role == Qt::DecorationRole && index.column() < kLeadingColumns)
        return iconAt(shown, index.column());
    if (role == Qt::ToolTipRole && index.column() == 1)
        return shown.at("alerts") > 0 ? tr("Alerts: %1").arg(textOf(shown.at("alerts")))
                                      : plainTip(textOf(shown.at("reason")));
    if (role == Qt::ToolTipRole && index.column() == 0)
        return plainTip(
            QStringList{textAt(shown, 0), dateTimeText(shown.at("started")), textOf(shown.at("id"))}.join(
                '\n'));
    return role == Qt::ToolTipRole ? plainTip(textAt(shown, index.column()).left(2000)) : QVariant();
}

QVariant RunTableModel::headerData(int section, Qt::Orientation, int role) const
{
    return role == Qt::DisplayRole && section < columnCount()
               ? titleOf(m_columns[static_cast<std::size_t>(section)])
               : QVariant();
}

} // namespace trainyard
