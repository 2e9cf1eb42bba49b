#pragma once

#include "comparison/comparison.h"
#include "kit/controls.h"

namespace trainyard {

// Shown in place of a verdict when the versions have no rows in common. It offers ways to get some.
class RowsOffer : public QWidget {
    Q_OBJECT

public:
    RowsOffer();
    void presentDifferentRows(const api::DifferentRows& different);
    // The versions share their rows, but all of those were left out. The notes say why.
    void presentNoRows(const Strings& notes);

signals:
    void rowsChosen(const std::string& on);
    void trainedRowsWanted();
    void fileWanted();

private:
    void clearOffers();
    void offer(const QString& text, const std::function<void()>& chosen);
    void offerFile();

    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_text = makeParagraph({}, "muted");
    QWidget* m_choices = makeColumn({}, 0, Theme::kGap);
};

} // namespace trainyard
