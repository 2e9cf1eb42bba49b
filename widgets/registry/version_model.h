#pragma once

#include "base/text.h"
#include "kit/engine_link.h"

#include <QAbstractTableModel>

namespace trainyard {

// The versions that match a search. It knows their count, and fetches only those that come into view.
class VersionModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Version, Aliases, Metric, Registered, ScoredOn, Notes };

    explicit VersionModel(EngineLink& engine, QObject* parent) : QAbstractTableModel(parent), m_engine(engine)
    {
    }

    // `query` is that of GET /models. The rows around `row` come first, with the places of the references.
    void reload(const QueryValues& query, int row, const Strings& references);
    void need(int first, int last);
    void setMetric(const std::string& metric);
    const std::string& metric() const { return m_metric; }
    // Null until it has arrived.
    const Json& version(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex& = {}) const override { return Notes + 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    // Rows by NAME@VERSION. It follows the model's reset.
    void reloaded(const trainyard::Json& positions);
    void failed(const QString& cause);

private:
    void fetch(int row, const std::optional<Strings>& located);
    QString textAt(const Json& version, int column) const;

    EngineLink& m_engine;
    QueryValues m_query;
    std::string m_metric;
    std::map<int, Json> m_rows;
    int m_count = 0;
    int m_request = 0; // only the answer to the latest counts
    bool m_waiting = false;
};

} // namespace trainyard
