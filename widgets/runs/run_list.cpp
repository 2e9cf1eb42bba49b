#include "runs/run_list.h"

#include "client/imports.h"
#include "contract/run_labels.h"
#include "kit/saving.h"
#include "runs/run_dialogs.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSettings>

#include <ranges>
#include <set>

namespace trainyard {
namespace {

constexpr int kMostRows = 5000;
constexpr std::size_t kMostCharted = 100;

template <typename T>
T storedSetting(const char* key, const T& fallback)
{
    try {
        return api::decode<T>(parseJson(QSettings().value(key).toString().toStdString(), key));
    } catch (const Error&) {
        return fallback;
    }
}

// A run keeps its colour unless another charted run has the same. To make that rare, a new run takes the
// colour that the fewest runs have had. Ties go by its id, so that its colour is likely the same after a
// restart.
void assignColours(std::vector<ChartedRun>& runs, std::map<std::string, int>& colours)
{
    // The palette's last colour is close to its second, so it is no run's first choice.
    const auto palette = static_cast<int>(Theme::colours().series.size()) - 1;
    std::set<int> taken;
    std::vector<ChartedRun*> waiting;
    for (auto& run : runs) {
        const auto known = colours.find(run.id);
        if (known != colours.end() && taken.insert(known->second).second)
            run.colour = known->second;
        else
            waiting.push_back(&run);
    }
    for (auto* run : waiting) {
        const int favourite = qChecksum(run->id.c_str()) % palette;
        const auto cost = [&](int colour) {
            const auto remembered = std::ranges::count(colours | std::views::values, colour);
            return std::tuple(taken.contains(colour), colour >= palette ? colour : 0, remembered,
                              (colour + palette - favourite) % palette);
        };
        run->colour =
            std::ranges::min(std::views::iota(0, palette + static_cast<int>(runs.size())), {}, cost);
        taken.insert(run->colour);
        colours[run->id] = run->colour;
    }
}

} // namespace

RunList::RunList(EngineLink& engine)
    : m_engine(engine),
      m_columns(storedSetting<std::optional<Strings>>("runs/columns", {})),
      m_baseline(storedSetting<std::optional<api::Run>>("runs/baseline", {}))
{
    buildTable();
    m_filter->setToolTip(
        plainTip(tr("Words, tag:NAME, state:failed, and comparisons such as loss<0.3 or seed=1")));
    auto* widen = makeIconButton("widen", tr("Give the table the whole page"));
    widen->setCheckable(true);
    connect(widen, &QToolButton::toggled, this, [this](bool whole) {
        m_table->setColumnWidth(0, m_table->columnWidth(0) + (whole ? 160 : -160));
        emit widthWanted(whole);
    });
    auto* columns = makeIconButton("columns", tr("Choose columns"), [this] {
        chooseRunColumns(this, m_engine, m_shownColumns,
                         [this](const Strings& wanted) { setColumns(wanted); });
    });
    QMenu* menu = makeMenu();
    m_filterError->setContentsMargins(Theme::kGap, 0, Theme::kGap, 4);
    m_filterError->hide();
    m_status->setContentsMargins(Theme::kGap, 4, Theme::kGap, 6);
    fillWith(this,
             makeColumn({makeRow({m_filter, columns, widen, makeMenuButton("more", tr("Run actions"), menu)},
                                 Theme::kGap, 2),
                         m_filterError, m_table, m_status}));

    connect(m_table, &QWidget::customContextMenuRequested, this,
            [this, menu](QPoint point) { menu->popup(m_table->viewport()->mapToGlobal(point)); });
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout([this] { m_rows.request(); });
    connect(m_filter, &QLineEdit::textChanged, this, [this] { m_soon.start(150); });
    connect(&engine, &EngineLink::connected, this, [this] {
        if (isVisible())
            m_rows.request();
    });
    connect(&engine, &EngineLink::happened, this, [this](const api::Event& event) {
        const bool isSlow =
            std::holds_alternative<api::PointsEvent>(event) || std::holds_alternative<api::StepEvent>(event);
        if (isVisible() && !std::holds_alternative<api::StoppingEvent>(event) &&
            (!m_soon.isActive() || m_soon.remainingTime() > (isSlow ? 2000 : 100)))
            m_soon.start(isSlow ? 2000 : 100);
    });
}

void RunList::buildTable()
{
    m_table->setModel(&m_model);
    m_table->setAccessibleName(tr("Table of runs"));
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(28);
    QHeaderView* header = m_table->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setHighlightSections(false);
    header->setStretchLastSection(true);
    header->setSortIndicatorShown(true);
    connect(header, &QHeaderView::sectionClicked, this, [this](int section) { sortBy(section); });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (m_presenting)
            return;
        if (std::exchange(m_confirming, false))
            emit noticed({});
        m_selected.clear();
        for (const auto& run : selectedRuns())
            m_selected.push_back(run.id);
        announce();
    });
    connect(m_table, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        editLabels(qs(m_model.columns().at(static_cast<std::size_t>(index.column()))));
    });
}

QMenu* RunList::makeMenu()
{
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& text, const QString& keys, const std::function<void()>& command) {
        QAction* action = menu->addAction(text, QKeySequence(keys), this, command);
        action->setShortcutContext(Qt::WidgetShortcut);
        m_table->addAction(action);
        return action;
    };
    add(tr("Name, tags and note…"), tr("F2"), [this] { editLabels({}); });
    add(tr("Move to a project…"), {}, [this] { editLabels(QStringLiteral("project")); });
    QAction* pin = add({}, tr("Ctrl+B"), [this] { togglePin(); });
    add(tr("Delete…"), tr("Del"), [this] { confirmDeletion(); });
    menu->addSeparator();
    add(tr("Sort by the current column"), tr("Ctrl+Down"),
        [this] { sortBy(m_table->currentIndex().column()); });
    QAction* reset = add(tr("Show the default columns"), {}, [this] { setColumns({}); });
    add(tr("Export the table as CSV…"), {}, [this] {
        if (const QString file = askWhereToSave(this, tr("runs"), "csv"); !file.isEmpty())
            exportCsv(file);
    });
    add(tr("Import runs…"), {}, [this] { askForImport(); });
    connect(menu, &QMenu::aboutToShow, this, [this, pin, reset] {
        reset->setEnabled(m_columns.has_value());
        pin->setText(isBaselineSelected() ? tr("Unpin the baseline") : tr("Pin as the baseline"));
    });
    return menu;
}

void RunList::setColumns(const std::optional<Strings>& columns)
{
    m_columns = columns;
    QSettings().setValue("runs/columns", qs(jsonText(api::encode(m_columns))));
    m_rows.request();
}

void RunList::setProject(const std::string& project)
{
    if (std::exchange(m_project, project) != project && isVisible())
        m_rows.request();
}

void RunList::sortBy(int column)
{
    if (column < 0)
        return;
    const std::string& name = m_model.columns().at(static_cast<std::size_t>(column));
    m_descending = name == m_sort ? !m_descending : name == "started";
    m_sort = name;
    m_rows.request();
}

api::RunQuery RunList::query() const
{
    return {.filter = m_filter->text().toStdString(),
            .columns = m_columns.value_or(Strings()),
            .sort = m_sort,
            .descending = m_descending,
            .project = m_project,
            .defaultColumns = !m_columns};
}

void RunList::fetch()
{
    struct Answer {
        std::shared_ptr<const api::RunTable> table;
        std::optional<api::Run> baseline; // as it is now; empty if it was deleted
        std::string baselineLabel;
    };
    api::RunQuery asked = query();
    asked.limit = kMostRows;
    const std::string baseline = m_baseline ? m_baseline->id : "";
    m_engine.perform(
        this,
        [asked, baseline](EngineClient& client) {
            Answer answer{std::make_shared<api::RunTable>(client.call(api::queryRuns, {asked}))};
            if (baseline.empty())
                return answer;
            if (const auto rows = client.call(api::queryRuns, {{.runs = Strings{baseline}}}).rows;
                !rows.empty()) {
                answer.baseline = rows.front().run;
                answer.baselineLabel = rows.front().label;
            }
            return answer;
        },
        [this, baseline](const Result<Answer>& answer) {
            if (!m_rows.finished() && m_model.rowCount() > 0)
                return;
            if (answer && !baseline.empty())
                std::tie(m_baseline, m_baselineLabel) = std::tie(answer->baseline, answer->baselineLabel);
            if (answer)
                present(answer->table);
            else
                m_filterError->setText(answer.error().what());
            m_filterError->setVisible(!answer);
        });
}

void RunList::present(const std::shared_ptr<const api::RunTable>& table)
{
    const auto isSought = [this](const api::RunRow& row) { return row.run.id == m_sought; };
    if (!m_sought.empty() && !m_project.empty() && std::ranges::none_of(table->rows, isSought)) {
        m_sought.clear();
        emit allProjectsWanted();
        return;
    }
    m_sought.clear();
    m_shownColumns = table->columns;
    const QScopedValueRollback presenting(m_presenting, true);
    const Strings before = m_model.columns();
    m_model.present(table);
    // With room for the icon, in any language.
    int stateWidth = 112;
    for (const State state : {State::Succeeded, State::Failed, State::Cancelled})
        stateWidth = std::max(stateWidth, fontMetrics().horizontalAdvance(Theme::look(state).word) + 40);
    const std::map<std::string, int> widths = {
        {"name", 168}, {"state", stateWidth}, {"started", 130}, {"seconds", 96}, {"tags", 170}};
    for (int column = 0; before != m_model.columns() && column < m_model.columnCount(); ++column) {
        const auto width = widths.find(m_model.columns()[static_cast<std::size_t>(column)]);
        m_table->setColumnWidth(
            column, width != widths.end()
                        ? width->second
                        : std::clamp(m_table->horizontalHeader()->sectionSizeHint(column), 92, 200));
    }
    m_table->horizontalHeader()->setSortIndicator(m_model.columnOf(m_sort),
                                                  m_descending ? Qt::DescendingOrder : Qt::AscendingOrder);

    const auto total = static_cast<int>(table->total);
    const int shown = m_model.rowCount();
    m_status->setText(shown < total ? tr("%L1 of %L2 runs").arg(shown).arg(total)
                      : total > 1
                          ? tr("%L1 runs. Select several, with Ctrl or Shift, to compare them.").arg(total)
                          : QString());
    restoreSelection();
    emit counted(total);
}

void RunList::restoreSelection()
{
    QItemSelection selection;
    std::erase_if(m_selected, [&](const std::string& id) {
        const int row = m_model.rowOf(id);
        if (row >= 0)
            selection.select(m_model.index(row, 0), m_model.index(row, m_model.columnCount() - 1));
        return row < 0;
    });
    if (m_selected.empty() && m_model.rowCount() > 0) {
        m_selected = {m_model.run(0).id};
        selection.select(m_model.index(0, 0), m_model.index(0, m_model.columnCount() - 1));
    }
    if (!selection.empty() && !selection.contains(m_table->currentIndex()))
        m_table->selectionModel()->setCurrentIndex(selection.front().topLeft(),
                                                   QItemSelectionModel::NoUpdate);
    m_table->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    announce();
}

void RunList::select(const std::string& id)
{
    m_filter->clear();
    m_selected = {id};
    m_sought = id;
    m_rows.request();
}

std::vector<api::Run> RunList::selectedRuns() const
{
    std::set<int> rows;
    for (const auto& range : m_table->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.insert(row);
    }
    std::vector<api::Run> runs;
    runs.reserve(rows.size());
    for (const int row : rows)
        runs.push_back(m_model.run(row));
    return runs;
}

void RunList::announce()
{
    std::vector<api::Run> runs = selectedRuns();
    if (runs.size() > kMostCharted) {
        m_status->setText(
            tr("The first %1 of the %L2 selected runs are charted.").arg(kMostCharted).arg(runs.size()));
        runs.resize(kMostCharted);
    }
    const std::string baseline = m_baseline ? m_baseline->id : "";
    if (!runs.empty() && m_baseline) {
        std::erase_if(runs, [&](const api::Run& run) { return run.id == baseline; });
        runs.insert(runs.begin(), *m_baseline);
    }
    std::vector<ChartedRun> charted;
    for (const auto& run : runs) {
        const int row = m_model.rowOf(run.id);
        charted.push_back(
            {run.id, qs(row < 0 ? m_baselineLabel : m_model.label(row)), 0, run.id == baseline, !run.ended});
    }
    if (charted.size() > 1 || m_baseline)
        assignColours(charted, m_colours);
    std::map<std::string, int> marks;
    for (const auto& run : charted) {
        if (charted.size() > 1 || run.isBaseline)
            marks[run.id] = run.colour;
    }
    m_model.setMarks(std::move(marks), baseline);
    emit chosen(m_selected, charted);
}

void RunList::togglePin()
{
    if (m_selected.empty())
        return;
    m_baseline = isBaselineSelected() ? std::nullopt : std::optional(selectedRuns().front());
    QSettings().setValue("runs/baseline", qs(jsonText(api::encode(m_baseline))));
    announce();
    m_rows.request();
}

void RunList::editLabels(const QString& field)
{
    if (const auto runs = selectedRuns(); !runs.empty())
        editRunLabels(this, runs, field, [this, runs](const api::RunChanges& changes) {
            callForEach(runs, [changes](EngineClient& client, const std::string& id) {
                client.call(api::relabelRun, {id, changes});
            });
        });
}

void RunList::confirmDeletion()
{
    const auto runs = selectedRuns();
    if (runs.empty())
        return;
    m_confirming = true;
    const auto remove = [](EngineClient& client, const std::string& id) {
        client.call(api::deleteRun, {id});
    };
    emit noticed(
        runs.size() == 1
            ? tr("Delete %1, of %2, with its metrics and logs? This cannot be undone.")
                  .arg(qs(api::titleOf(runs[0])), dateTimeText(runs[0].started))
            : tr("Delete %1 runs, with their metrics and logs? This cannot be undone.").arg(runs.size()),
        {{tr("Delete"), [this, runs, remove] { callForEach(runs, remove); }}, {tr("Keep"), [] {}}});
}

// One that is refused does not stop the others.
void RunList::callForEach(const std::vector<api::Run>& runs,
                          const std::function<void(EngineClient&, const std::string& id)>& call)
{
    m_engine.perform(
        this,
        [=](EngineClient& client) {
            QStringList refusals;
            for (const auto& run : runs) {
                try {
                    call(client, run.id);
                } catch (const Error& error) {
                    refusals << error.what();
                }
            }
            return refusals;
        },
        [this](const Result<QStringList>& refusals) {
            if (!refusals || !refusals->empty())
                emit noticed(refusals ? refusals->mid(0, 3).join('\n') : refusals.error().what());
        });
}

void RunList::exportCsv(const QString& file)
{
    saveAnswer(m_engine, this, callOf(api::exportRuns, {query()}), file,
               [this](const QString& cause) { emit noticed(cause); });
}

void RunList::askForImport()
{
    if (const QString folder =
            QFileDialog::getExistingDirectory(this, tr("Import a folder of TensorBoard, W&B or MLflow"));
        !folder.isEmpty())
        importFolder(folder);
}

void RunList::importFolder(const QString& folder)
{
    emit informed(tr("Importing %1…").arg(folder));
    m_engine.perform(
        this,
        [path = folder.toStdString()](EngineClient& client) { return trainyard::importFolder(client, path); },
        [this, folder](const Result<std::vector<ImportedRun>>& runs) {
            const auto isRun = [](const ImportedRun& run) { return !run.id.empty(); };
            QStringList lines{runs ? tr("Imported %1. Runs: %2")
                                         .arg(folder, QString::number(std::ranges::count_if(*runs, isRun)))
                                   : runs.error().what()};
            for (const auto& run : runs ? *runs : std::vector<ImportedRun>()) {
                for (const auto& fault : run.faults)
                    lines << qs(fault);
            }
            if (runs && lines.size() == 1)
                emit informed(lines.front());
            else
                emit noticed(lines.mid(0, 4).join('\n'));
            m_rows.request();
        });
}

} // namespace trainyard
