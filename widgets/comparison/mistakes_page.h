#pragma once

#include "comparison/cards/cards.h"
#include "comparison/pages.h"

class QLabel;
class QPushButton;
class QSlider;

namespace trainyard {

class StoredThreshold;

// The confusion matrices under a threshold slider, and below them the rows that were fixed and broken.
class MistakesPage : public ComparisonPage {
    Q_OBJECT

public:
    explicit MistakesPage(EngineLink& engine);

private:
    void reset() override;
    void refresh() override;
    void presentRows();
    // The thresholds that the engine counted at; empty unless both versions gave probabilities.
    std::vector<double> thresholds() const;
    int usualThreshold() const;

    CardBoard* m_board;
    RowsPanel* m_rows;
    QSlider* m_slider;
    QLabel* m_value;
    QPushButton* m_reset;
    QWidget* m_bar;
    StoredThreshold* m_stored;
    std::optional<Cards::ConfusionCell> m_cell;
};

} // namespace trainyard
