#pragma once

#include "comparison/comparison.h"
#include "kit/engine_link.h"

#include <QWidget>

// The tabs of a comparison.
namespace trainyard {

class ComparisonPage : public QWidget {
    Q_OBJECT

public:
    // Also when only a detail has arrived. What the user chose on the page stays, as far as it still applies.
    void present(const Comparison& comparison);

signals:
    void candidateChosen(std::size_t version);
    void sliceWanted(const trainyard::Json& slice);
    void stepWanted(const std::string& step);

protected:
    const Comparison& comparison() const { return m_comparison; }
    // Before the first refresh() with other versions or rows.
    virtual void reset() {}
    virtual void refresh() = 0;

private:
    Comparison m_comparison;
};

class CardBoard;
class ComboBox;
class RowsPanel;

class OverviewPage : public ComparisonPage {
public:
    OverviewPage();

private:
    void refresh() override;

    CardBoard* m_board;
};

class CurvesPage : public ComparisonPage {
    Q_OBJECT

public:
    CurvesPage();

private:
    void reset() override;
    void refresh() override;

    CardBoard* m_board;
    ComboBox* m_class;
    QWidget* m_bar;
};

class SlicesPage : public ComparisonPage {
    Q_OBJECT

public:
    explicit SlicesPage(EngineLink& engine);
    // Null for none.
    void choose(const Json& slice);

private:
    void reset() override;
    void refresh() override;

    CardBoard* m_board;
    ComboBox* m_column;
    RowsPanel* m_rows;
    Json m_slice;
};

class CostPage : public ComparisonPage {
public:
    CostPage();

private:
    void refresh() override;

    CardBoard* m_board;
};

class ChangesPage : public ComparisonPage {
public:
    ChangesPage();
    // Empty for all steps.
    void choose(const std::string& step);

private:
    void reset() override { m_step.clear(); }
    void refresh() override;

    CardBoard* m_board;
    std::string m_step;
};

} // namespace trainyard
