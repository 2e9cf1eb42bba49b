#include "runs/run_dialogs.h"

#include "contract/run_labels.h"
#include "kit/controls.h"
#include "kit/dialogs.h"
#include "runs/run_table_model.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

namespace trainyard {
namespace {

struct RunDialogs {
    Q_DECLARE_TR_FUNCTIONS(trainyard::RunDialogs)
};

// The chosen ones first; of the others, as many as a list can show quickly.
void offerColumns(QListWidget& list, const api::ColumnChoices& choices, const Strings& chosen,
                  const QString& filter)
{
    constexpr int kMostListed = 400;
    Strings columns = chosen;
    for (const auto& metric : choices.metrics) {
        const bool hasBest = std::ranges::binary_search(choices.withBest, metric);
        for (const auto& kind : hasBest ? Strings{"last:", "best:"} : Strings{"last:", "min:", "max:"})
            columns.push_back(kind + metric);
    }
    for (const auto& name : choices.params)
        columns.push_back("param:" + name);
    columns.insert(columns.end(), {"pipeline", "project", "gpu_hours", "kilowatt_hours", "cost"});
    const QSignalBlocker quiet(list);
    list.clear();
    for (std::size_t i = 0; i < columns.size() && list.count() < kMostListed; ++i) {
        if ((i >= chosen.size() && contains(chosen, columns[i])) ||
            !qs(columns[i]).contains(filter, Qt::CaseInsensitive))
            continue;
        auto* item = new QListWidgetItem(RunTableModel::titleOf(columns[i]), &list);
        item->setData(Qt::UserRole, qs(columns[i]));
        item->setCheckState(i < chosen.size() ? Qt::Checked : Qt::Unchecked);
    }
}

} // namespace

void editRunLabels(QWidget* parent, const std::vector<api::Run>& runs, const QString& field,
                   const std::function<void(const api::RunChanges&)>& accepted)
{
    Strings shared = tagLabels(runs.front().tags);
    for (const auto& run : runs)
        std::erase_if(
            shared, [own = tagLabels(run.tags)](const std::string& label) { return !contains(own, label); });
    auto* name = new QLineEdit(qs(runs.front().name));
    auto* tags = new QLineEdit(qs(join(shared)));
    auto* note = new QPlainTextEdit(qs(runs.front().note));
    const bool oneProject =
        std::ranges::count(runs, runs.front().project, &api::Run::project) == std::ssize(runs);
    const QString before = oneProject ? qs(runs.front().project) : QString();
    auto* project = new QLineEdit(before);
    project->setPlaceholderText(oneProject ? RunDialogs::tr("None") : RunDialogs::tr("Several"));
    name->setPlaceholderText(qs(runs.front().pipeline));
    name->setMaxLength(120);
    tags->setPlaceholderText(RunDialogs::tr("baseline, team=vision"));
    note->setTabChangesFocus(true);
    auto* content = new QWidget;
    auto* form = new QFormLayout(content);
    form->setContentsMargins({});
    form->addRow(RunDialogs::tr("Name"), name);
    form->addRow(RunDialogs::tr("Tags"), tags);
    form->addRow(RunDialogs::tr("Project"), project);
    form->addRow(RunDialogs::tr("Note"), note);
    const bool one = runs.size() == 1;
    form->setRowVisible(name, one);
    form->setRowVisible(note, one);
    openDialog(parent,
               one ? RunDialogs::tr("Name, tags and note")
                   : RunDialogs::tr("Tags and project of %1 runs").arg(runs.size()),
               content, [=] {
                   api::RunChanges changes{.tags = tagChanges(shared, tags->text().toStdString())};
                   if (project->text() != before)
                       changes.project = project->text().toStdString();
                   if (one) {
                       changes.name = name->text().toStdString();
                       changes.note = note->toPlainText().toStdString();
                   }
                   accepted(changes);
               });
    name->selectAll();
    project->selectAll();
    (field == "project"        ? project
     : !one || field == "tags" ? tags
     : field == "note"         ? static_cast<QWidget*>(note)
                               : name)
        ->setFocus();
}

void chooseRunColumns(QWidget* parent, EngineLink& engine, const Strings& columns,
                      const std::function<void(const Strings&)>& accepted)
{
    const auto chosen = std::make_shared<Strings>(columns);
    const auto choices = std::make_shared<api::ColumnChoices>();
    auto* filter = makeSearchField(RunDialogs::tr("Find a metric or parameter"));
    auto* list = new QListWidget;
    list->setAccessibleName(RunDialogs::tr("Columns"));
    list->setMinimumHeight(340);
    const auto offer = [=] { offerColumns(*list, *choices, *chosen, filter->text().trimmed()); };
    QObject::connect(filter, &QLineEdit::textChanged, list, offer);
    QObject::connect(list, &QListWidget::itemChanged, list, [chosen](const QListWidgetItem* item) {
        const std::string column = item->data(Qt::UserRole).toString().toStdString();
        std::erase(*chosen, column);
        if (item->checkState() == Qt::Checked)
            chosen->push_back(column);
    });
    engine.call(list, api::listRunColumns, {}, [=](const Result<api::ColumnChoices>& found) {
        *choices = found ? *found : api::ColumnChoices();
        offer();
    });
    offer();
    QLabel* help = makeParagraph(
        RunDialogs::tr("The best value is the least for a loss or an error, and otherwise the greatest."),
        "help");
    openDialog(parent, RunDialogs::tr("Columns"), makeColumn({filter, list, help}, 0, Theme::kGap),
               [=] { accepted(*chosen); });
}

} // namespace trainyard
