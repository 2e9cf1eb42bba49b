#include "store/artifact_store.h"

#include "store/migrations.h"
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
        scripts.emplace_back("ALTER TABLE runs ADD COLUMN extra TEXT DEFAULT 'none'");
        scripts.emplace_back("DELETE FROM settings; UPDATE runs SET extra = 'lost'; SELECT broken");
        CHECK_CONTAINS(errorOf([&] { migrate(store.database, scripts); }), "broken");
        CHECK_EQUAL(store.scalar("PRAGMA user_version"), toText(scripts.size() - 1));
        CHECK_EQUAL(store.scalar("SELECT id || ' ' || extra FROM runs"), "run none");
        CHECK_CONTAINS(errorOf([&] { migrate(store.database); }), "newer Trainyard");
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
};

QTEST_GUILESS_MAIN(StoreTest)
#include "test_store.moc"
