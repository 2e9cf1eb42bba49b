#pragma once

#include "comparison/comparison.h"
#include "kit/controls.h"

namespace trainyard {

// Stands in place of a verdict when the versions have no rows in common, and offers to get some.
class RowsOffer : public QWidget {
    Q_OBJECT

public:
    RowsOffer();
    void present(const Comparison& comparison);

signals:
    // For GET /comparisons.
    void optionChosen(const std::string& name, const std::string& value);
    void fileWanted();

private:
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_text = makeParagraph({}, "muted");
    QWidget* m_choices = makeColumn({}, 0, Theme::kGap);
};

} // namespace trainyard
