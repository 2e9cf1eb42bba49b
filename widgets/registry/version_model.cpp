#include "registry/version_model.h"

#include "contract/model_reference.h"
#include "contract/run_labels.h"
#include "kit/text.h"

namespace trainyard {
namespace {

constexpr int kPageRows = 200;
constexpr int kRowsAbove = 50;

// For the metrics that differ with the class.
QString positiveOf(const Json& version, const std::string& metric)
{
    return version.at("positive").is_string() &&
                   contains(Strings{"precision", "recall", "f1", "pr_auc"}, metric)
               ? VersionModel::tr(" for “%1”").arg(textOf(version.at("positive")))
               : QString();
}

} // namespace

void VersionModel::reload(const QueryValues& query, int row, const Strings& references)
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
    ApiCall call{"POST", {"model-table"}, m_query, {{"locate", located.value_or(Strings())}}};
    call.query.insert({{"offset", toText(first)}, {"limit", toText(kPageRows)}});
    m_waiting = true;
    m_engine.call(this, call,
                  [this, first, anew = located.has_value(), request = ++m_request](const Result<Json>& page) {
                      if (request != m_request)
                          return;
                      if (!page) {
                          emit failed(page.error().what());
                          return;
                      }
                      // Where the count has changed, an event is on its way, and the reload after it ends the
                      // wait.
                      if (!anew && page->at("matching") != m_count)
                          return;
                      m_waiting = false;
                      if (anew) {
                          beginResetModel();
                          m_rows.clear();
                          m_count = page->at("matching");
                      }
                      int next = first;
                      for (const auto& version : page->at("versions"))
                          m_rows[next++] = version;
                      if (anew) {
                          endResetModel();
                          emit reloaded(page->at("positions"));
                      } else {
                          emit dataChanged(index(first, 0), index(next - 1, Notes));
                      }
                  });
}

void VersionModel::setMetric(const std::string& metric)
{
    m_metric = metric;
    emit headerDataChanged(Qt::Horizontal, Metric, Metric);
    if (m_count > 0)
        emit dataChanged(index(0, Metric), index(m_count - 1, Metric));
}

const Json& VersionModel::version(int row) const
{
    static const Json absent;
    const auto found = m_rows.find(row);
    return found == m_rows.end() ? absent : found->second;
}

QString VersionModel::textAt(const Json& version, int column) const
{
    switch (column) {
    case Version:
        return qs(referenceOf(version));
    case Aliases:
        return qs(join(version.at("aliases")));
    case Metric:
        return version.at("metrics").contains(m_metric)
                   ? metricText(version.at("metrics").at(m_metric)) + positiveOf(version, m_metric)
                   : QStringLiteral("–");
    case Registered:
        return dateTimeText(version.at("created"));
    case ScoredOn:
        return textOf(version.at("table")).left(8);
    default:
        Strings notes = tagLabels(version.at("labels"));
        if (!plainText(version.at("description")).empty())
            notes.insert(notes.begin(), plainText(version.at("description")));
        return qs(shortened(join(notes, " · "), 1000));
    }
}

QVariant VersionModel::data(const QModelIndex& index, int role) const
{
    const Json& shown = version(index.row());
    if (shown.is_null())
        return {};
    if (role == Qt::DisplayRole)
        return textAt(shown, index.column()).left(300).replace('\n', ' ');
    if (role != Qt::ToolTipRole)
        return {};
    return plainTip(index.column() == ScoredOn
                        ? tr("Scores compare, and sort, only among versions with the same test rows.")
                        : textAt(shown, index.column()));
}

QVariant VersionModel::headerData(int section, Qt::Orientation, int role) const
{
    const QStringList titles{
        tr("Version"),    tr("Aliases"),   m_metric.empty() ? tr("Metric") : qs(m_metric),
        tr("Registered"), tr("Test rows"), tr("Notes")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

} // namespace trainyard
