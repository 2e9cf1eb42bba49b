#pragma once

#include "editor/run_session.h"

namespace trainyard {

// The columns of the table that really reaches a step, for its column pickers.
class ColumnSource : public QObject {
    Q_OBJECT

public:
    struct Columns {
        QStringList names;
        QString whyNone;
    };

    ColumnSource(const PipelineDocument& document, RunSession& session)
        : m_document(document), m_session(session)
    {
    }

    // Returns what is known now, and emits arrived() when more is. If the table.read step that feeds this one
    // has not run yet, its file is read without a run, unless it is large.
    Columns columnsFor(const Step& step);

signals:
    void arrived();

private:
    Columns columnsOf(const std::string& digest);
    Columns readIfCheap(const Step& step);

    const PipelineDocument& m_document;
    RunSession& m_session;
    std::map<std::string, QStringList> m_known; // by digest; empty while it is being fetched
    std::map<std::string, Columns> m_read;      // by a reader's file, its time and its options
};

} // namespace trainyard
