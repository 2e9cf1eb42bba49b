#include "store/mlflow_contents.h"

#include "store/mlflow_database.h"

#include <unordered_map>

namespace trainyard {
namespace {

// The tables differ between MLflow's releases, so this reads whichever columns there are.
class MlflowTables {
public:
    using Row = ForeignDatabase::Row;

    explicit MlflowTables(const fs::path& file) : m_name(file.filename()), m_database(open(file))
    {
        try {
            // Without it, SQLite reads nothing of a file that is shorter than its header says.
            m_database.forEachRow("PRAGMA writable_schema = ON", {}, {});
            m_database.forEachRow("SELECT name FROM sqlite_master WHERE type = 'table'", {},
                                  [&](const Row& row) { m_tables.push_back(row.text(0)); });
        } catch (const Error& error) {
            if (!contains(m_tables, "runs"))
                throw badInput(phrase("%1 cannot be read: %2.", file, error.what()));
        }
        if (!contains(m_tables, "runs") || !contains(m_tables, "experiments"))
            throw badInput(phrase("%1 is not an MLflow store: it has no runs and experiments.", file));
    }

    // A column that the table lacks reads as empty. The rows come in the order in which they were written.
    void read(const std::string& table, std::string_view columns, Strings& faults,
              const std::function<void(const Row&)>& visit)
    {
        if (!contains(m_tables, table))
            return;
        try {
            Strings present;
            m_database.forEachRow("SELECT name FROM pragma_table_info(?)", {table},
                                  [&](const Row& row) { present.push_back(row.text(0)); });
            Strings selected = split(columns, ' ');
            for (auto& column : selected)
                column = contains(present, column) ? column : "NULL";
            m_database.forEachRow(phrase("SELECT %1 FROM %2 NOT INDEXED", join(selected), table), {}, visit);
        } catch (const Error& error) {
            const std::string fault =
                phrase("%1: the table %2 cannot be read to its end (%3). The rows before "
                       "that place are imported",
                       m_name, table, error.what());
            if (!contains(faults, fault))
                faults.push_back(fault);
        }
    }

    // No more than this many points are in the store.
    std::uint64_t mostPoints() const { return m_bytes / kLeastBytesOfAPoint; }

private:
    static constexpr std::uint64_t kLeastBytesOfAPoint = 100;
    static constexpr int kPatienceMs = 10'000;

    ForeignDatabase open(const fs::path& file)
    {
        using enum ForeignDatabase::Mode;
        const std::uint64_t pending =
            sizeOrZero(file.native() + "-wal") + sizeOrZero(file.native() + "-journal");
        m_bytes = sizeOrZero(file) + pending;
        // Even a reader leaves files beside a database in WAL mode, which byte 18 announces.
        if (pending == 0)
            return {file,
                    readRange(file, 18, 1) == "\2" && !fs::exists(file.native() + "-shm") ? Still : Shared,
                    kPatienceMs};
        const std::string stamp = databaseStamp(file);
        const fs::path copy = copyDatabase(file, m_copy.path());
        return databaseStamp(file) == stamp ? ForeignDatabase(copy, OwnCopy)
                                            : ForeignDatabase(file, Shared, kPatienceMs);
    }

    std::string m_name;
    std::uint64_t m_bytes = 0;
    TemporaryPath m_copy{fs::temp_directory_path()};
    ForeignDatabase m_database;
    Strings m_tables;
};

using StoreRow = MlflowTables::Row;

double secondsIn(const StoreRow& row, int column)
{
    return row.number(column) / 1000;
}

// Finds the items of a list by a key of theirs. The list must not change meanwhile.
template <typename Item>
class ItemsByKey {
public:
    template <typename Key>
    ItemsByKey(std::span<Item> items, Key keyOf)
    {
        for (auto& item : items)
            m_items.emplace(keyOf(item), &item);
    }

    Item* find(std::string_view key)
    {
        if (key != m_lastKey) {
            const auto found = m_items.find(m_lastKey = key);
            m_last = found == m_items.end() ? nullptr : found->second;
        }
        return m_last;
    }

private:
    std::unordered_map<std::string, Item*> m_items;
    std::string m_lastKey;
    Item* m_last = nullptr;
};

ItemsByKey<MlflowContents::Run> runsById(std::span<MlflowContents::Run> runs)
{
    return {runs, [](const auto& one) { return one.run.id; }};
}

void readExperimentRows(MlflowTables& tables, MlflowContents& store)
{
    tables.read("experiments", "experiment_id name creation_time last_update_time lifecycle_stage",
                store.faults, [&](const StoreRow& row) {
                    if (row.bytes(4) != "deleted")
                        store.experiments.push_back(
                            {row.text(0), row.text(1), secondsIn(row, 2), secondsIn(row, 3)});
                });
    ItemsByKey<api::MlflowExperiment> byId(store.experiments, [](const auto& one) { return one.id; });
    tables.read("experiment_tags", "experiment_id key value", store.faults, [&](const StoreRow& row) {
        if (auto* experiment = byId.find(row.bytes(0)))
            experiment->tags[row.text(1)] = row.text(2);
    });
    tables.read("runs", "run_uuid experiment_id name status start_time end_time artifact_uri lifecycle_stage",
                store.faults, [&](const StoreRow& row) {
                    const auto* experiment = byId.find(row.bytes(1));
                    if (row.bytes(7) == "deleted")
                        ++store.deletedRuns;
                    else
                        store.runs.push_back({{.id = row.text(0),
                                               .experiment = experiment ? experiment->name : "Default",
                                               .name = row.text(2),
                                               .status = row.text(3),
                                               .started = secondsIn(row, 4),
                                               .ended = secondsIn(row, 5)},
                                              row.text(6)});
                });
    store.sortRuns();
}

void readRunRows(MlflowTables& tables, MlflowContents& store)
{
    auto runs = runsById(store.runs);
    for (const auto& [table, texts] :
         {std::pair("params", &api::MlflowRun::params), {"tags", &api::MlflowRun::tags}}) {
        tables.read(table, "run_uuid key value", store.faults, [&, field = texts](const StoreRow& row) {
            if (auto* found = runs.find(row.bytes(0)))
                (found->run.*field)[row.text(1)] = row.text(2);
        });
    }
    std::map<std::string, api::MlflowDataset> datasets;
    tables.read("datasets",
                "dataset_uuid name digest dataset_source_type dataset_source dataset_schema dataset_profile",
                store.faults, [&](const StoreRow& row) {
                    datasets[row.text(0)] = {row.text(1), row.text(2), row.text(3),
                                             row.text(4), row.text(5), row.text(6)};
                });
    std::map<std::string, api::Texts> inputTags;
    tables.read("input_tags", "input_uuid name value", store.faults,
                [&](const StoreRow& row) { inputTags[row.text(0)][row.text(1)] = row.text(2); });
    tables.read("inputs", "input_uuid source_id destination_id", store.faults, [&](const StoreRow& row) {
        const auto dataset = datasets.find(row.text(1));
        if (auto* found = runs.find(row.bytes(2)); found && dataset != datasets.end())
            found->run.datasets.emplace_back(dataset->second).tags = inputTags[row.text(0)];
    });
}

void readLoggedModelRows(MlflowTables& tables, MlflowContents& store)
{
    tables.read("logged_models",
                "model_id name model_type status creation_timestamp_ms source_run_id artifact_location "
                "lifecycle_stage",
                store.faults, [&](const StoreRow& row) {
                    if (row.bytes(7) != "deleted")
                        store.loggedModels.push_back(
                            {{row.text(0), row.text(1), row.text(2), loggedModelStatusNamed(row.integer(3)),
                              secondsIn(row, 4)},
                             row.text(5),
                             row.text(6)});
                });
    ItemsByKey<MlflowContents::LoggedModel> models(store.loggedModels,
                                                   [](const auto& one) { return one.model.id; });
    tables.read("logged_model_params", "model_id param_key param_value", store.faults,
                [&](const StoreRow& row) {
                    if (auto* found = models.find(row.bytes(0)))
                        found->model.params[row.text(1)] = row.text(2);
                });
    tables.read("logged_model_tags", "model_id tag_key tag_value", store.faults, [&](const StoreRow& row) {
        if (auto* found = models.find(row.bytes(0)))
            found->model.tags[row.text(1)] = row.text(2);
    });
    tables.read("logged_model_metrics", "model_id metric_name metric_step metric_value", store.faults,
                [&](const StoreRow& row) {
                    const double value = row.number(3);
                    if (auto* found = models.find(row.bytes(0)))
                        found->score(row.text(1),
                                     {valueInMlflowStore(value, row.bytes(3).empty()), row.integer(2)});
                });
}

void readRegistryRows(MlflowTables& tables, MlflowContents& store)
{
    tables.read("registered_models", "name description creation_time", store.faults,
                [&](const StoreRow& row) {
                    store.registeredModels.push_back(
                        {{.name = row.text(0), .description = row.text(1), .created = secondsIn(row, 2)}});
                });
    ItemsByKey<MlflowContents::RegisteredModel> models(store.registeredModels,
                                                       [](const auto& one) { return one.model.name; });
    tables.read("registered_model_tags", "name key value", store.faults, [&](const StoreRow& row) {
        if (auto* found = models.find(row.bytes(0)))
            found->model.tags[row.text(1)] = row.text(2);
    });
    tables.read("registered_model_aliases", "name alias version", store.faults, [&](const StoreRow& row) {
        if (auto* found = models.find(row.bytes(0)))
            found->model.aliases[row.text(1)] = row.integer(2);
    });
    std::map<std::pair<std::string, std::int64_t>, api::Texts> tags;
    tables.read("model_version_tags", "name version key value", store.faults,
                [&](const StoreRow& row) { tags[{row.text(0), row.integer(1)}][row.text(2)] = row.text(3); });
    tables.read("model_versions",
                "name version creation_time description current_stage run_id source storage_location",
                store.faults, [&](const StoreRow& row) {
                    if (auto* found = models.find(row.bytes(0)))
                        found->versions.push_back(
                            {{row.integer(1), secondsIn(row, 2), row.text(3), row.text(4),
                              tags[{row.text(0), row.integer(1)}], row.text(5)},
                             row.text(6),
                             row.text(7)});
                });
}

// One scan of the table is several times as fast as a query for each run, and needs no intact index.
void readPointRows(MlflowTables& tables, std::span<MlflowContents::Run> wanted, Strings& faults)
{
    auto runs = runsById(wanted);
    tables.read("metrics", "run_uuid key step timestamp value is_nan", faults, [&](const StoreRow& row) {
        auto* found = runs.find(row.bytes(0));
        if (!found)
            return;
        const std::string_view name = row.bytes(1);
        auto series = found->points.find(name);
        if (series == found->points.end())
            series = found->points.try_emplace(std::string(name)).first;
        series->second.push_back(
            {row.integer(2), secondsIn(row, 3), valueInMlflowStore(row.number(4), row.integer(5) != 0)});
    });
}

} // namespace

std::string loggedModelStatusNamed(std::int64_t number)
{
    return number == 2 ? "READY" : number == 3 ? "FAILED" : "PENDING";
}

void MlflowContents::LoggedModel::score(const std::string& metric, const api::MlflowScore& point)
{
    if (auto& last = model.metrics.try_emplace(metric, point).first->second; last.step <= point.step)
        last = point;
}

MlflowContents readMlflowDatabase(const fs::path& file)
{
    // A larger store is scanned several times, for some of its runs each, to bound the memory.
    constexpr std::uint64_t kPointsAtOnce = 20'000'000;
    const auto tables = std::make_shared<MlflowTables>(file);
    MlflowContents store;
    readExperimentRows(*tables, store);
    readRunRows(*tables, store);
    readLoggedModelRows(*tables, store);
    readRegistryRows(*tables, store);
    const std::size_t runsAtOnce = store.runs.size() / (tables->mostPoints() / kPointsAtOnce + 1) + 1;
    store.complete = [tables, runsAtOnce](MlflowContents& contents, std::size_t place) {
        const std::span rest = std::span(contents.runs).subspan(place);
        if (place % runsAtOnce == 0)
            readPointRows(*tables, rest.first(std::min(runsAtOnce, rest.size())), contents.faults);
        // MLflow's own order, which also decides the last value of a step that was logged twice.
        const auto order = [](const MetricPoint& point) {
            return std::tuple(point.time, point.step, std::isnan(point.value) ? 0 : point.value);
        };
        for (auto& [name, points] : rest.front().points) {
            if (!std::ranges::is_sorted(points, {}, order))
                std::ranges::stable_sort(points, {}, order);
        }
    };
    return store;
}

} // namespace trainyard
