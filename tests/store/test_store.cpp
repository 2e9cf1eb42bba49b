#include "store/artifact_store.h"
#include "store/metric_store.h"
#include "store/migrations.h"
#include "store/registry.h"
#include "store/run_store.h"
#include "support/sandbox.h"

#include <random>

using namespace trainyard;

namespace {

struct Fixture {
    Fixture() : database(box.path("store.db")), artifacts(Workspace::locate(box.workspace))
    {
        migrate(database);
        fs::create_directories(Workspace::locate(box.workspace).scratch());
        RunStore(database).create({.id = "run"}, Json::object(), {{.name = "step"}});
    }

    std::string scalar(const std::string& sql)
    {
        auto row = database.query(sql);
        return row.next() ? row.text(0) : "";
    }

    Sandbox box;
    Database database;
    ArtifactStore artifacts;
};

} // namespace

class StoreTest : public QObject {
    Q_OBJECT

private slots:
    void migrationsKeepDataAndApplyWholeOrNotAtAll()
    {
        Fixture store;
        CHECK_EQUAL(store.scalar("PRAGMA journal_mode"), "wal");
        Strings scripts = schemaMigrations();
        scripts.emplace_back("ALTER TABLE runs ADD COLUMN note TEXT DEFAULT 'none'");
        scripts.emplace_back("DELETE FROM settings; UPDATE runs SET note = 'lost'; SELECT broken");
        CHECK_CONTAINS(errorOf([&] { migrate(store.database, scripts); }), "broken");
        CHECK_EQUAL(store.scalar("PRAGMA user_version"), toText(scripts.size() - 1));
        CHECK_EQUAL(store.scalar("SELECT id || ' ' || note FROM runs"), "run none");
        CHECK_CONTAINS(errorOf([&] { migrate(store.database); }), "newer Trainyard");
    }

    void everyPointIsKeptAndBucketsHoldTheExtremes()
    {
        Fixture store;
        MetricStore metrics(store.database);
        std::mt19937 random(5);
        Json written = Json::array();
        while (written.size() < 10'000) {
            std::vector<MetricLine> lines(random() % 700);
            for (auto& line : lines) {
                const std::array odd = {double{NAN}, double{INFINITY}, -double{INFINITY}, 1e9};
                const double value = random() % 900 == 0 ? odd.at(random() % odd.size())
                                                         : static_cast<double>(random() % 1000);
                line.values = {{"loss", value}};
                written.push_back(encodeNumber(value));
            }
            metrics.append({1, 1, 0}, lines, written.size());
        }
        CHECK_EQUAL(metrics.cursor({1, 1, 0}), written.size());
        const auto series = metrics.findSeries(1, 1, {}, "loss").value_or(0);
        Json stored = Json::array();
        for (const auto& point : metrics.points(series)) {
            CHECK_EQUAL(point.step, stored.size());
            stored.push_back(encodeNumber(point.value));
        }
        QVERIFY(stored == written);

        for (const std::int64_t count : {1, 3, 100, 50'000}) {
            const auto buckets = metrics.buckets(series, count);
            CHECK_EQUAL(buckets.size(), std::min<std::int64_t>(count, std::ssize(written)));
            for (std::size_t i = 0; i < buckets.size(); ++i) {
                MetricBucket expected{0, NAN, NAN, 0};
                for (auto step = buckets[i].step;
                     step < (i + 1 < buckets.size() ? buckets[i + 1].step : std::ssize(written)); ++step) {
                    const double value = decodeNumber(written[static_cast<std::size_t>(step)]);
                    expected = {0, std::fmin(expected.least, value), std::fmax(expected.greatest, value),
                                expected.nanCount + (std::isnan(value) ? 1 : 0)};
                }
                CHECK_EQUAL(encodeNumber(buckets[i].least), encodeNumber(expected.least));
                CHECK_EQUAL(encodeNumber(buckets[i].greatest), encodeNumber(expected.greatest));
                CHECK_EQUAL(buckets[i].nanCount, expected.nanCount);
            }
        }
    }

    void artifactsAreStoredUnderTheirHashAndRepaired()
    {
        Fixture store;
        const std::string digest = store.artifacts.keep(store.box.write("first", "abc")).digest();
        CHECK_EQUAL(digest, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
        const fs::path stored = store.artifacts.path(digest);
        QCOMPARE(fs::status(stored).permissions(), static_cast<fs::perms>(0444));

        fs::remove(stored);
        writeFile(stored, "abd");
        QVERIFY(!store.artifacts.holds(digest));
        store.artifacts.keep(store.box.write("second", "abc"));
        CHECK_EQUAL(readFile(stored), "abc");
    }

    void linkedFilesAreCopiedNotCaptured()
    {
        Fixture store;
        const fs::path users = store.box.write("users", "mine");
        fs::create_directory(store.box.path("output"));
        fs::create_symlink(users, store.box.path("output/soft"));
        fs::create_hard_link(users, store.box.path("output/hard"));
        const std::string digest = store.artifacts.keep(store.box.path("output")).digest();
        QVERIFY((fs::status(users).permissions() & fs::perms::owner_write) != fs::perms::none);
        writeFile(users, "changed");
        QVERIFY(store.artifacts.holds(digest));

        fs::create_directory_symlink(".", store.box.path("output/loop"));
        CHECK_CONTAINS(errorOf([&] { store.artifacts.keep(store.box.path("output")); }), "links back");
    }

    void uploadsAndSnapshotsAreChecked()
    {
        Fixture store;
        const std::string digest = digestOf("abc");
        CHECK_CONTAINS(
            errorOf([&] { store.artifacts.receive(digest, [](const ByteSink& sink) { sink("abd"); }); }),
            "announced digest");
        QVERIFY(!fs::exists(store.artifacts.path(digest)));
        CHECK_CONTAINS(errorOf([&] { store.artifacts.path("../token"); }), "not a digest");
        for (const auto* path : {"../outside", "/outside", "a/../../outside"})
            CHECK_CONTAINS(errorOf([&] { FileTree::fromJson(FileTree{true, {{path, digest}}}.toJson()); }),
                           "malformed");
    }

    void theSameModelIsOneVersionAndAliasesMove()
    {
        Fixture store;
        Registry registry(store.database);
        CHECK_EQUAL(registry.add({.name = "m", .digest = "a", .aliases = {"champion"}}).aliases,
                    {"champion", "default"});
        CHECK_EQUAL(registry.add({.name = "m", .digest = "b", .aliases = {"champion"}}).version, 2);
        CHECK_EQUAL(registry.resolve("m@champion").version, 2);

        const ModelVersion again = registry.add(
            {.name = "m", .digest = "a", .evaluation = "e", .metrics = {{"r2", 1}}, .aliases = {"champion"}});
        CHECK_EQUAL(again.version, 1);
        CHECK_EQUAL(again.metrics, {{"r2", 1}});
        CHECK_EQUAL(registry.versions().size(), 2);
        CHECK_EQUAL(registry.resolve("m@latest").aliases, Json::array());
        CHECK_EQUAL(registry.resolve("m").version, 1);
        CHECK_EQUAL(store.scalar("SELECT group_concat(version) FROM alias_moves WHERE alias = 'champion'"),
                    "1,2,1");
        CHECK_CONTAINS(errorOf([&] { registry.resolve("m@champoin"); }), "Did you mean 'champion'?");
        CHECK_CONTAINS(errorOf([&] { registry.resolve("m' OR 1=1 --"); }), "no model");
    }
};

QTEST_GUILESS_MAIN(StoreTest)
#include "test_store.moc"
