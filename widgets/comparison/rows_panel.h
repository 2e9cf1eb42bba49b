#pragma once

#include "comparison/answer_pane.h"
#include "comparison/figures/card_view.h"
#include "kit/controls.h"
#include "kit/latest_call.h"
#include "kit/text_table.h"

#include <QButtonGroup>
#include <QListWidget>
#include <QStackedWidget>

namespace trainyard {

// The rows behind a number: those that were fixed, those that were broken, or all, as a table or as pictures.
// For a version on its own, it offers the wrong ones, and explains the chosen row.
class RowsPanel : public QWidget {
    Q_OBJECT

public:
    // Which rows. The fields from `version` to `slice` are those of api::ListComparedRows.
    struct Filter {
        QString text; // empty unless it narrows the rows
        std::size_t version = 1;
        std::string actual;
        std::string predicted;
        std::optional<double> threshold;
        std::string column;
        std::optional<std::int64_t> slice;
        bool opensFirst = false; // starts with all rows, and chooses the first

        bool operator==(const Filter&) const = default;
    };

    explicit RowsPanel(EngineLink& engine);

    // Does nothing if neither has changed.
    void present(const Comparison& comparison, const Filter& filter);

signals:
    void filterCleared();

private:
    enum Show : std::uint8_t { Broken, Fixed, Wrong, All };

    void turnTo(std::int64_t offset);
    void fetch();
    void presentPage();
    void presentRow(const QModelIndex& index);
    void presentPictures(const api::ComparedRows& page);

    Comparison m_comparison;
    Filter m_filter;
    std::int64_t m_offset = 0;
    std::optional<api::ComparedRows> m_page;
    LatestCall m_call;
    LatestCall m_explaining;

    QButtonGroup m_show;
    QPushButton* m_chip;
    QPushButton* m_asPictures;
    QLabel* m_status = makeLabel({}, "muted");
    QToolButton* m_previous;
    QToolButton* m_next;
    TextTable* m_table = new TextTable(tr("Rows"));
    AnswerPane* m_answers = new AnswerPane;
    CardBoard* m_why = new CardBoard;
    QListWidget* m_pictures = new QListWidget;
    EmptyState* m_empty = new EmptyState;
    QStackedWidget* m_stack = new QStackedWidget;
};

} // namespace trainyard
