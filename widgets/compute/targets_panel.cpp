#include "compute/targets_panel.h"

#include "compute/target_form.h"
#include "launch/target_kinds.h"

#include <QHeaderView>

namespace trainyard {

template <typename Answer>
void TargetsPanel::act(const api::Route<api::TargetRef, Answer>& route, const std::string& name)
{
    m_engine.call(this, route, {name}, [this](const Result<Answer>& answer) {
        report({}, false);
        report(answer ? "" : answer.error().what(), true);
        emit changed();
    });
}

TargetsPanel::TargetsPanel(EngineLink& engine) : m_engine(engine), m_form(new TargetForm(engine))
{
    m_list->setAccessibleName(tr("Targets"));
    m_findings->setAccessibleName(tr("What the test found"));
    m_fault->setAccessibleName(tr("What is wrong with the target"));
    m_drain = makeButton(tr("Drain"), [this] {
        if (const auto target = selected())
            act(target->drained ? api::resumeTarget : api::drainTarget, target->name);
    });
    m_actions = {makeButton(tr("Test"),
                            [this] {
                                if (const auto target = selected())
                                    test(qs(target->name));
                            }),
                 m_drain, makeButton(tr("Edit"), [this] { m_form->edit(selected()); }),
                 makeButton(tr("Remove"), [this] { askToRemove(); })};
    QList<QWidget*> top{makeLabel(tr("TARGETS"), "section"), nullptr};
    std::ranges::copy(m_actions, std::back_inserter(top));
    top << makeButton(tr("Add a target"), [this] { m_form->edit({}); });
    fillWith(this, makeColumn({makeRow(top), m_banner, m_empty, m_list, m_findings, m_fault, m_form}, 0,
                              Theme::kGap));
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, &TargetsPanel::enableActions);
    connect(m_form, &TargetForm::saved, this, [this](const QString& name) {
        m_wanted = name;
        test(name);
        emit changed();
    });
    m_findings->hide();
    m_fault->hide();
    present({});
}

std::optional<api::Target> TargetsPanel::selected() const
{
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    return row >= 0 && row < std::ssize(m_targets) ? std::optional(m_targets.at(row)) : std::nullopt;
}

void TargetsPanel::enableActions()
{
    const auto target = selected();
    for (auto* action : m_actions)
        action->setVisible(target.has_value());
    m_drain->setText(target && target->drained ? tr("Resume") : tr("Drain"));
}

void TargetsPanel::present(const std::vector<api::Target>& targets)
{
    const auto before = selected();
    const QString chosen = m_wanted.isEmpty() && before ? qs(before->name) : m_wanted;
    m_targets = targets;
    QStringList names;
    for (const auto& target : targets)
        names << qs(target.name);
    m_form->setTaken(names);
    while (m_list->topLevelItemCount() > std::ssize(targets))
        delete m_list->topLevelItem(m_list->topLevelItemCount() - 1);
    for (int row = 0; row < std::ssize(targets); ++row) {
        const api::Target& target = targets.at(row);
        auto* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        const QString problem = qs(target.problem);
        const QString state = target.drained      ? (target.running == 0 ? tr("Drained") : tr("Draining"))
                              : problem.isEmpty() ? tr("Active")
                                                  : tr("In trouble");
        const QStringList cells{qs(target.name),
                                qs(targetKind(target.kind).title),
                                state,
                                QString::number(target.running),
                                QString::number(target.waiting),
                                problem.isEmpty() ? qs(target.summary) : problem};
        for (int column = 0; column < cells.size(); ++column) {
            item->setText(column, cells[column]);
            item->setToolTip(column, plainTip(cells[column]));
        }
        if (cells[0] == m_wanted)
            m_wanted.clear();
        if (cells[0] == chosen || row == 0)
            m_list->setCurrentItem(item);
    }
    m_empty->setVisible(targets.empty());
    m_list->setVisible(!targets.empty());
    m_list->setFixedHeight(m_list->header()->sizeHint().height() +
                           m_list->topLevelItemCount() * m_list->sizeHintForRow(0) + Theme::kGap);
    enableActions();
}

void TargetsPanel::report(const QString& text, bool failed)
{
    QLabel* label = failed ? m_fault : m_findings;
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

void TargetsPanel::askToRemove()
{
    const auto target = selected();
    if (!target)
        return;
    const std::string name = target->name;
    const auto remove = [this, name] { act(api::removeTarget, name); };
    m_banner->present(tr("Remove %1? Steps that name it can no longer run.").arg(qs(name)),
                      {{tr("Remove the target"), remove}});
}

void TargetsPanel::test(const QString& name)
{
    report(tr("Testing %1…").arg(name), false);
    report({}, true);
    m_engine.call(this, api::testTarget, {name.toStdString()},
                  [this, name](const Result<api::SetupReport>& tested) {
                      QStringList passed;
                      QStringList failed;
                      for (const auto& check : tested ? tested->checks : std::vector<api::SetupCheck>())
                          (check.ok ? passed : failed) << tr("%1 — %2").arg(qs(check.name), qs(check.detail));
                      if (!tested)
                          failed << tested.error().what();
                      if (failed.isEmpty())
                          passed.prepend(tr("%1 is ready.").arg(name));
                      report(passed.join('\n'), false);
                      report(failed.join('\n'), true);
                  });
}

} // namespace trainyard
