#include "editor/problem_list.h"

namespace trainyard {

ProblemList::ProblemList()
{
    auto* none = new EmptyState;
    none->present(tr("No problems."));
    addWidget(none);
    addWidget(m_list);
    m_list->setAccessibleName(tr("Problems"));
    connect(m_list, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int column) {
        const Problem problem = m_problems.at(static_cast<std::size_t>(m_list->indexOfTopLevelItem(item)));
        emit chosen(problem);
        if (column == 1 && problem.line > 0)
            emit lineChosen(problem);
    });
    connect(m_list, &QTreeWidget::itemActivated, this, &ProblemList::choose);
}

void ProblemList::present(const Problems& problems)
{
    constexpr std::size_t kMostListed = 500;
    setCurrentIndex(problems.empty() ? 0 : 1);
    if (problems == m_problems)
        return;
    m_problems = problems;
    m_list->clear();
    for (std::size_t i = 0; i < std::min(problems.size(), kMostListed); ++i) {
        const Problem& problem = problems[i];
        auto* item = new QTreeWidgetItem(
            m_list, {qs(problem.step), problem.line > 0 ? QString::number(problem.line) : QString(),
                     qs(problem.message).remove('`').simplified()});
        item->setIcon(0, Theme::icon("problem", Tone::Warning));
        item->setForeground(1, Theme::colours().accent);
        item->setToolTip(1, tr("Show this line"));
        item->setToolTip(2, plainTip(qs(problem.message)));
    }
}

void ProblemList::chooseNext()
{
    if (m_list->topLevelItemCount() == 0)
        return;
    m_list->setCurrentItem(m_list->topLevelItem((m_list->indexOfTopLevelItem(m_list->currentItem()) + 1) %
                                                m_list->topLevelItemCount()));
    choose(m_list->currentItem());
}

void ProblemList::choose(QTreeWidgetItem* item)
{
    // A copy, since acting on it may change the list.
    emit chosen(Problem(m_problems.at(static_cast<std::size_t>(m_list->indexOfTopLevelItem(item)))));
}

} // namespace trainyard
