#pragma once

#include "contract/artifacts.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QLineEdit>
#include <QTableWidget>

namespace trainyard {

class ColumnHeader;
class ProfileList;

// A stored table of any length, a page at a time, under each column's type, missing count and histogram.
class TablePreview : public QWidget {
    Q_OBJECT

public:
    explicit TablePreview(EngineLink& engine);
    // The profile relates the columns to `target`, if the table has it.
    void present(const QString& title, const std::string& digest, const std::string& target);
    void presentSample(const QString& title, const api::StepPreview& sample, const std::string& target);

private:
    void goTo(std::int64_t row);
    void fetchProfile();
    void presentProfile(const std::vector<api::PreviewHistogram>& columns, const std::string& target);
    void presentPage(const api::PreviewPage& page);

    LatestCall m_page;
    LatestCall m_histograms;
    QString m_title;
    std::string m_digest;
    std::string m_target;
    std::int64_t m_offset = 0;
    std::int64_t m_total = 0;
    QLabel* m_summary = makeLabel({}, "muted");
    QLineEdit* m_firstRow = new QLineEdit;
    QToolButton* m_previous;
    QToolButton* m_next;
    QTableWidget* m_table = new QTableWidget;
    ColumnHeader* m_header;
    ProfileList* m_profile;
    QWidget* m_paging = nullptr;
    QLabel* m_warnings = makeParagraph({}, "warning");
};

} // namespace trainyard
