#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QLineEdit>
#include <QTableWidget>

namespace trainyard {

class ColumnHeader;

// A stored table of any length, a page at a time, under each column's type, missing count and histogram.
class TablePreview : public QWidget {
    Q_OBJECT

public:
    explicit TablePreview(EngineLink& engine);
    void present(const QString& title, const std::string& digest);

private:
    void goTo(std::int64_t row);
    void fetchPage();
    void presentPage(const Json& page);

    EngineLink& m_engine;
    QString m_title;
    std::string m_digest;
    std::int64_t m_offset = 0;
    std::int64_t m_total = 0;
    QLabel* m_summary = makeLabel({}, "muted");
    QLineEdit* m_firstRow = new QLineEdit;
    QToolButton* m_previous;
    QToolButton* m_next;
    QTableWidget* m_table = new QTableWidget;
    ColumnHeader* m_header;
    Refresher m_pages{[this] { fetchPage(); }};
};

} // namespace trainyard
