#include "compute/targets_panel.h"

#include "compute/target_form.h"
#include "launch/target_kinds.h"

#include <QHeaderView>

namespace trainyard {

TargetsPanel::TargetsPanel(EngineLink& engine) : m_engine(engine), m_form(new TargetForm(engine))
{
    m_list->setAccessibleName(tr("Targets"));
    m_findings->setAccessibleName(tr("What the test found"));
    m_fault->setAccessibleName(tr("What is wrong with the target"));
    m_drain = makeButton(tr("Drain"), [this] {
        act({"POST",
             {"targets", selected().at("name"), selected().at("drained") == true ? "resume" : "drain"}});
    });
    m_actions = {makeButton(tr("Test"), [this] { test(textOf(selected().at("name"))); }), m_drain,
                 makeButton(tr("Edit"), [this] { m_form->edit(selected()); }),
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
    present(Json::array());
}

Json TargetsPanel::selected() const
{
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    return row >= 0 && row < std::ssize(m_targets) ? m_targets.at(row) : Json();
}

void TargetsPanel::enableActions()
{
    for (auto* action : m_actions)
        action->setVisible(!selected().is_null());
    m_drain->setText(member(selected(), "drained") == true ? tr("Resume") : tr("Drain"));
}

void TargetsPanel::present(const Json& targets)
{
    const QString chosen = m_wanted.isEmpty() ? textOf(member(selected(), "name")) : m_wanted;
    m_targets = targets;
    QStringList names;
    for (const auto& target : targets)
        names << textOf(target.at("name"));
    m_form->setTaken(names);
    while (m_list->topLevelItemCount() > std::ssize(targets))
        delete m_list->topLevelItem(m_list->topLevelItemCount() - 1);
    for (int row = 0; row < std::ssize(targets); ++row) {
        const Json& target = targets.at(row);
        auto* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        const QString problem = textOf(target.at("problem"));
        const QString state = target.at("drained") == true
                                  ? (target.at("running") == 0 ? tr("Drained") : tr("Draining"))
                              : problem.isEmpty() ? tr("Active")
                                                  : tr("In trouble");
        const QStringList cells{textOf(target.at("name")),
                                qs(targetKind(target.at("kind")).title),
                                state,
                                textOf(target.at("running")),
                                textOf(target.at("waiting")),
                                problem.isEmpty() ? textOf(target.at("summary")) : problem};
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
    const std::string name = selected().at("name");
    const auto remove = [this, name] { act({"DELETE", {"targets", name}}); };
    m_banner->present(tr("Remove %1? Steps that name it can no longer run.").arg(qs(name)),
                      {{tr("Remove the target"), remove}});
}

void TargetsPanel::act(const ApiCall& request)
{
    m_engine.call(this, request, [this](const Result<Json>& answer) {
        report({}, false);
        report(answer ? "" : answer.error().what(), true);
        emit changed();
    });
}

void TargetsPanel::test(const QString& name)
{
    report(tr("Testing %1…").arg(name), false);
    report({}, true);
    m_engine.call(this, {"POST", {"targets", name.toStdString(), "test"}},
                  [this, name](const Result<Json>& tested) {
                      QStringList passed;
                      QStringList failed;
                      for (const auto& check : tested ? tested->at("checks") : Json())
                          (check.at("ok") == true ? passed : failed)
                              << tr("%1 — %2").arg(textOf(check.at("name")), textOf(check.at("detail")));
                      if (!tested)
                          failed << tested.error().what();
                      if (failed.isEmpty())
                          passed.prepend(tr("%1 is ready.").arg(name));
                      report(passed.join('\n'), false);
                      report(failed.join('\n'), true);
                  });
}

} // namespace trainyard
