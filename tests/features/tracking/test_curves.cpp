#include "store/curve.h"
#include "store/metric_store.h"
#include "store/migrations.h"
#include "store/run_store.h"
#include "support/tracking.h"

#include <random>

using namespace trainyard;

namespace {

using Points = std::vector<MetricPoint>;

struct Fixture {
    Fixture() : database(box.path("store.db"))
    {
        migrate(database);
        RunStore(database).create({.id = "run"}, Json::object(), {{.name = "step"}});
    }

    void append(const Points& points, int attempt = 1, bool newWriter = false)
    {
        MetricBatch batch;
        batch.series["loss"].restarted = newWriter;
        for (const auto& point : points)
            batch.add("loss", point);
        MetricStore(database).append({1, attempt, 0}, batch);
    }

    Curve curve() { return {database, 1, "loss"}; }

    Sandbox box;
    Database database;
};

Json describe(const Points& points)
{
    Json all = Json::array();
    for (const auto& point : points)
        all.push_back({point.step, point.time, encodeNumber(point.value)});
    return all;
}

Json describe(const Extent& extent)
{
    return {extent.count,     extent.nanCount,     extent.aboveCount,          extent.belowCount,
            extent.leastStep, extent.greatestStep, encodeNumber(extent.least), encodeNumber(extent.greatest),
            extent.sum,       extent.peakStep};
}

Points read(const Curve& curve, Curve::Part part)
{
    Points points;
    curve.forEachPoint(part, [&](const MetricPoint& point) { points.push_back(point); });
    return points;
}

double anyValue(std::mt19937& random)
{
    const std::array odd = {double{NAN}, double{INFINITY}, -double{INFINITY}, 1e9, 0.0};
    return random() % 900 == 0 ? odd.at(random() % odd.size()) : static_cast<double>(random() % 1000);
}

// The columns of a grid, worked out point by point.
std::vector<Extent> plainColumns(const Points& points, const ColumnGrid& grid)
{
    std::map<int, Extent> columns;
    for (const auto& point : points) {
        const double x = grid.axis == Axis::Step ? static_cast<double>(point.step) : point.time;
        if (x < grid.from)
            columns[-1] = extentOf({&point, 1});
        else if (x > grid.to)
            columns.emplace(grid.count, extentOf({&point, 1}));
        else
            columns[std::min(grid.count - 1,
                             static_cast<int>((x - grid.from) * (grid.count / (grid.to - grid.from))))]
                .add(point);
    }
    std::vector<Extent> list;
    list.reserve(columns.size());
    for (const auto& column : columns)
        list.push_back(column.second);
    return list;
}

} // namespace

class CurvesTest : public QObject {
    Q_OBJECT

private slots:
    void everyPointIsKeptAndBucketsHoldTheExtremes()
    {
        Fixture store;
        std::mt19937 random(5);
        Points written;
        while (written.size() < 10'000) {
            Points batch(1 + random() % (random() % 2 == 0 ? 700 : 12));
            for (auto& point : batch) {
                point = {MetricBatch::kNextStep, 1, anyValue(random)};
                written.push_back({std::ssize(written), 1, point.value});
            }
            store.append(batch);
        }
        QVERIFY(describe(read(store.curve(), Curve::Part::Kept)) == describe(written));
        for (const std::int64_t count : {1, 3, 100, 50'000}) {
            const auto buckets = store.curve().buckets(count);
            CHECK_EQUAL(buckets.size(), std::min(count, std::ssize(written)));
            std::size_t first = 0;
            for (const auto& bucket : buckets) {
                const auto size = static_cast<std::size_t>(bucket.count);
                CHECK_EQUAL(describe(bucket), describe(extentOf(std::span(written).subspan(first, size))));
                first += size;
            }
            CHECK_EQUAL(first, written.size());
        }
    }

    void afterAnyResumesEachStepIsThereOnceAndColumnsAreExact()
    {
        for (unsigned seed = 0; seed < 6; ++seed) {
            Fixture store;
            std::mt19937 random(seed);
            Points kept;
            std::size_t written = 0;
            std::size_t resumes = 0;
            int attempt = 1;
            for (int round = 0; round < 14; ++round) {
                if (kept.size() > 1 && random() % 3 == 0) {
                    kept.resize(random() % (kept.size() - 1));
                    attempt += static_cast<int>(random() % 2);
                    ++resumes;
                }
                Points batch(2 + random() % 2500);
                for (auto& point : batch) {
                    point = {std::ssize(kept), static_cast<double>(++written), anyValue(random)};
                    kept.push_back(point);
                }
                store.append(batch, attempt, true);
            }
            const Curve curve = store.curve();
            QVERIFY(describe(read(curve, Curve::Part::Kept)) == describe(kept));
            CHECK_EQUAL(curve.extent(Curve::Part::Abandoned).count, written - kept.size());
            CHECK_EQUAL(curve.resumes().size(), resumes);
            for (int zoom = 0; zoom < 20; ++zoom) {
                const bool steps = zoom % 2 == 0;
                const std::size_t span = steps ? kept.size() : written;
                const double from = static_cast<double>(random() % span) - 10.5;
                const ColumnGrid grid{steps ? Axis::Step : Axis::Time, from,
                                      from + 1 + static_cast<double>(random() % span),
                                      1 + static_cast<int>(random() % (zoom < 10 ? 4 : 900))};
                const auto expected = plainColumns(kept, grid);
                const auto columns = curve.columns(grid);
                CHECK_EQUAL(columns.size(), expected.size());
                for (std::size_t i = 0; i < columns.size(); ++i)
                    CHECK_EQUAL(describe(columns[i]), describe(expected[i]));
            }
        }
    }

    void onlyARepeatedStepMakesGoingBackAResume()
    {
        const auto stepsAfter = [](const std::vector<std::int64_t>& steps) {
            Fixture store;
            for (const auto step : steps)
                store.append({{step, 1, 1}});
            Json kept = Json::array();
            for (const auto& point : read(store.curve(), Curve::Part::Kept))
                kept.push_back(point.step);
            return kept;
        };
        CHECK_EQUAL(stepsAfter({0, 1, 2, 3, 2, 3, 4}), {0, 1, 2, 3, 4});
        // The count begins anew in each epoch.
        CHECK_EQUAL(stepsAfter({0, 1, 2, 0, 1, 2, 0, 1}), {0, 1, 2, 0, 1, 2, 0, 1});
        CHECK_EQUAL(stepsAfter({0, 0, 0}), {0, 0, 0});
        CHECK_EQUAL(stepsAfter({10, 11, 0, 1, 12, 2}), {10, 11, 0, 1, 12, 2});
    }

    void aWorkspaceOfTheFirstFormatOpensWhole()
    {
        const Sandbox box;
        const Workspace workspace = Workspace::locate(box.workspace);
        workspace.create();
        Points written;
        for (std::int64_t step = 0; step < 1500; ++step)
            written.push_back({step, 100.5, step == 1200 ? double{NAN} : static_cast<double>(step)});
        {
            Database database(workspace.database());
            migrate(database, {schemaMigrations().front()});
            database.executeScript("INSERT INTO runs VALUES (1, 'abcdef12', 'old', 'old.yaml', "
                                   "'{\"rate\":2}', '', 'succeeded', '', 0, 100, 101);"
                                   "INSERT INTO steps (id, run, pipeline, name, position, uses, workers, "
                                   "links, state, attempts) VALUES "
                                   "(1, 'abcdef12', 'old', 'train', 0, 'command', 1, '{}', 'succeeded', 1);"
                                   "INSERT INTO series VALUES (1, 1, 1, 0, 'loss', 1500, 1499, 1499);"
                                   "INSERT INTO metric_cursors VALUES (1, 1, 0, 777)");
            const std::string_view bytes(reinterpret_cast<const char*>(written.data()), written.size() * 24);
            constexpr std::size_t kChunkBytes = std::size_t{1024} * 24;
            for (const std::size_t number : {0, 1})
                database.execute("INSERT INTO chunks VALUES (1, ?, 0, 0, 0, 0, 0, ?)",
                                 static_cast<int>(number),
                                 Blob{bytes.substr(number * kChunkBytes, kChunkBytes)});
        }
        const Json run = box.json({"runs", "show", "abcdef12"});
        CHECK_EQUAL(run.at("steps").at("train").at("metrics"), {{"loss", 1499}});
        CHECK_EQUAL(run.at("all_params"), {{"rate", 2}});
        CHECK_EQUAL(box.json({"metrics", "abcdef12", "train", "loss", "--buckets", "1"}),
                    Json::array({{{"step", 0}, {"min", 0}, {"max", 1499}, {"nan", 1}}}));
        box.trainyard({"engine", "stop"});
        Database database(workspace.database());
        QVERIFY(describe(read(Curve(database, 1, "loss"), Curve::Part::Kept)) == describe(written));
        CHECK_EQUAL(MetricStore(database).cursor({1, 1, 0}, ""), 777);
    }
};

QTEST_GUILESS_MAIN(CurvesTest)
#include "test_curves.moc"
