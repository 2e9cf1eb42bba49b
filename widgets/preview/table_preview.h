#pragma once

#include "contract/artifacts.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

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
    void presentPage(const api::PreviewPage& page);

    LatestCall m_page;
    LatestCall m_histograms;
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
};

} // namespace trainyard
