#pragma once

#include "base/text.h"
#include "contract/models.h"
#include "kit/latest_call.h"

#include <QAbstractTableModel>

namespace trainyard {

using VersionRows = std::map<std::string, std::int64_t>; // by NAME@VERSION

// The versions that match a search. It knows their count, and fetches only those that come into view.
class VersionModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Version, Aliases, Metric, Registered, ScoredOn, Notes };

    explicit VersionModel(EngineLink& engine, QObject* parent)
        : QAbstractTableModel(parent), m_fetching(engine)
    {
    }

    // Ignores the query's `offset`, `limit` and body. It fetches the rows around `row`, and the positions of
    // the references.
    void reload(const api::PageVersions& query, int row, const Strings& references);
    void need(int first, int last);
    void setMetric(const std::string& metric);
    const std::string& metric() const { return m_metric; }
    // Null until it has arrived.
    const api::ModelVersion* version(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex& = {}) const override { return Notes + 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    // It follows the model's reset.
    void reloaded(const trainyard::VersionRows& positions);
    void failed(const QString& cause);

private:
    void fetch(int row, const std::optional<Strings>& located);
    void takePage(const api::VersionPage& page, int first, bool anew);
    QString textAt(const api::ModelVersion& version, int column) const;

    LatestCall m_fetching;
    api::PageVersions m_query;
    std::string m_metric;
    std::map<int, api::ModelVersion> m_rows;
    int m_count = 0;
    bool m_waiting = false;
};

} // namespace trainyard
