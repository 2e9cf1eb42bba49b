#pragma once

#include "comparison/comparison.h"
#include "kit/engine_link.h"

#include <QWidget>

// The tabs of a comparison.
namespace trainyard {

class ComparisonPage : public QWidget {
    Q_OBJECT

public:
    // Call it again when a detail has arrived. The user's choices on the page stay, as far as they still
    // apply.
    void present(const Comparison& comparison);

signals:
    void candidateChosen(std::size_t version);
    void sliceWanted(const trainyard::api::ComparedSlice& slice);
    void stepWanted(const std::string& step);

protected:
    const Comparison& comparison() const { return m_comparison; }
    // Called before refresh() when the versions or the rows have changed.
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
    void choose(const std::optional<api::ComparedSlice>& slice);

private:
    void reset() override;
    void refresh() override;

    CardBoard* m_board;
    ComboBox* m_column;
    RowsPanel* m_rows;
    std::optional<api::ComparedSlice> m_slice;
};

// The rows of a version on its own, beside what each column adds to the chosen one's prediction.
class WhyPage : public ComparisonPage {
public:
    explicit WhyPage(EngineLink& engine);

private:
    void refresh() override;

    RowsPanel* m_rows;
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
