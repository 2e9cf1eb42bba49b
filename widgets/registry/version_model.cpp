#include "registry/version_model.h"

#include "contract/run_labels.h"
#include "kit/text.h"

namespace trainyard {
namespace {

constexpr int kPageRows = 200;
constexpr int kRowsAbove = 50;

// Names the positive class after a metric that depends on it.
QString positiveOf(const api::ModelVersion& version, const std::string& metric)
{
    return version.positive && contains(Strings{"precision", "recall", "f1", "pr_auc"}, metric)
               ? VersionModel::tr(" for “%1”").arg(qs(*version.positive))
               : QString();
}

} // namespace

void VersionModel::reload(const api::PageVersions& query, int row, const Strings& references)
{
    m_query = query;
    fetch(row, references);
}

void VersionModel::need(int first, int last)
{
    for (int row = first; row <= last && !m_waiting; ++row) {
        if (!m_rows.contains(row))
            fetch(row, std::nullopt);
    }
}

void VersionModel::fetch(int row, const std::optional<Strings>& located)
{
    const int first = std::max(0, row - kRowsAbove);
    api::PageVersions query = m_query;
    query.offset = first;
    query.limit = kPageRows;
    query.body.locate = located.value_or(Strings());
    m_waiting = true;
    m_fetching.call(api::pageVersions, query,
                    [this, first, anew = located.has_value()](const Result<api::VersionPage>& page) {
                        if (page)
                            takePage(*page, first, anew);
                        else
                            emit failed(page.error().what());
                    });
}

void VersionModel::takePage(const api::VersionPage& page, int first, bool anew)
{
    // If the count has changed, an event is on its way, and the reload after it ends the wait.
    if (!anew && page.matching != m_count)
        return;
    m_waiting = false;
    if (anew) {
        beginResetModel();
        m_rows.clear();
        m_count = static_cast<int>(page.matching);
    }
    int next = first;
    for (const auto& version : page.versions)
        m_rows[next++] = version;
    if (anew) {
        endResetModel();
        emit reloaded(page.positions);
    } else {
        emit dataChanged(index(first, 0), index(next - 1, Notes));
    }
}

void VersionModel::setMetric(const std::string& metric)
{
    m_metric = metric;
    emit headerDataChanged(Qt::Horizontal, Metric, Metric);
    if (m_count > 0)
        emit dataChanged(index(0, Metric), index(m_count - 1, Metric));
}

const api::ModelVersion* VersionModel::version(int row) const
{
    const auto found = m_rows.find(row);
    return found == m_rows.end() ? nullptr : &found->second;
}

QString VersionModel::textAt(const api::ModelVersion& version, int column) const
{
    switch (column) {
    case Version:
        return qs(version.reference());
    case Aliases:
        return qs(join(version.aliases));
    case Metric:
        return version.metrics.contains(m_metric)
                   ? metricText(version.metrics.at(m_metric)) + positiveOf(version, m_metric)
                   : QStringLiteral("–");
    case Registered:
        return dateTimeText(version.created);
    case ScoredOn:
        return qs(version.table.value_or("")).left(8);
    default:
        Strings notes = tagLabels(version.labels);
        if (!version.description.empty())
            notes.insert(notes.begin(), version.description);
        return qs(shortened(join(notes, " · "), 1000));
    }
}

QVariant VersionModel::data(const QModelIndex& index, int role) const
{
    const api::ModelVersion* shown = version(index.row());
    if (!shown)
        return {};
    if (role == Qt::DisplayRole)
        return textAt(*shown, index.column()).left(300).replace('\n', ' ');
    if (role != Qt::ToolTipRole)
        return {};
    return plainTip(index.column() == ScoredOn
                        ? tr("Scores compare, and sort, only among versions with the same test rows.")
                        : textAt(*shown, index.column()));
}

QVariant VersionModel::headerData(int section, Qt::Orientation, int role) const
{
    const QStringList titles{
        tr("Version"),    tr("Aliases"),   m_metric.empty() ? tr("Metric") : qs(m_metric),
        tr("Registered"), tr("Test rows"), tr("Notes")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

} // namespace trainyard
