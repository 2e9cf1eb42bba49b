#include "store/artifact_store.h"

#include "base/cancellation.h"
#include "store/migrations.h"
#include "store/run_store.h"
#include "store/storage.h"
#include "support/sandbox.h"

#include <random>

#include <sys/stat.h>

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

    void foldersShareFilesWithoutSharingTheExecutableBit()
    {
        Fixture store;
        const std::string digest = store.artifacts.keep(store.box.write("file", "abc")).digest();
        const FileTree plain{true, {{"a", digest, 3, false}}};
        const FileTree mixed{true, {{"a", digest, 3, true}, {"b", digest, 3, false}}};
        store.artifacts.assemble(plain);
        QVERIFY(fs::equivalent(store.artifacts.path(plain.digest()) / "a", store.artifacts.path(digest)));
        store.artifacts.assemble(mixed);
        QVERIFY(store.artifacts.isIntact(plain.digest()) && store.artifacts.isIntact(mixed.digest()));
    }

    void anOutputKeepsItsEmptyFolders()
    {
        Fixture store;
        store.box.write("output/a", "abc");
        const std::string without = scanTree(store.box.path("output"), {}).digest();
        CHECK_EQUAL(without, digestOf("trainyard folder 1\n" + digestOf("abc") + " - a" + '\0'));
        fs::create_directories(store.box.path("output/assets/empty"));
        const FileTree tree = store.artifacts.keep(store.box.path("output"));
        QVERIFY(tree.digest() != without &&
                fs::is_directory(store.artifacts.path(tree.digest()) / "assets/empty"));
        CHECK_EQUAL(FileTree::fromJson(tree.toJson()).digest(), tree.digest());
    }

    void holesStayHolesAndHashingCanBeStopped()
    {
        Fixture store;
        const fs::path sparse = store.box.write("sparse", "start");
        fs::resize_file(sparse, 5'000'000);
        appendToFile(sparse, "middle");
        fs::resize_file(sparse, 10'000'000);
        fs::create_hard_link(sparse, store.box.path("so that it is copied"));
        const fs::path stored = store.artifacts.path(store.artifacts.keep(sparse).digest());
        CHECK_EQUAL(stored.filename().native(), digestOf(readFile(sparse)));
        QVERIFY(readFile(stored) == readFile(sparse));
        struct stat status{};
        QVERIFY(::stat(stored.c_str(), &status) == 0 && status.st_blocks * 512 < 1'000'000);

        fs::resize_file(sparse, std::uint64_t{1} << 40U);
        int asked = 0;
        const CancellationScope scope([&] { return ++asked > 100; });
        CHECK_CONTAINS(errorOf([&] { store.artifacts.keep(sparse); }), "stopped");
    }

    void theIndexOfAFolderNeverHidesAChange()
    {
        Fixture store;
        const fs::path memo = Workspace::locate(store.box.workspace).digestMemo();
        const fs::path data = store.box.path("data");
        const FileHasher hasher(memo);
        std::mt19937 random(29);
        const auto anyName = [&] {
            return phrase("data/%1%2%3", random() % 9, random() % 2 ? "/" : ".", random() % 20);
        };
        for (int file = 0; file < 400; ++file)
            store.box.write(anyName(), "#!/bin/sh");
        // Until the files are old enough to be remembered.
        QVERIFY(eventually(
            [&] { return scanTree(data, hasher).entries.size() * 96 < sizeOrZero(hasher.indexOf(data)); }));
        for (int round = 0; round < 100; ++round) {
            const fs::path file = store.box.path(anyName());
            const auto change = fs::exists(file) ? random() % 4 : 4;
            if (change == 0) {
                const auto time = fs::last_write_time(file);
                writeFile(file, phrase("#!/bin/%1", 10 + round % 90));
                fs::last_write_time(file, time);
            } else if (change == 1) {
                fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
            } else if (change == 2) {
                fs::rename(file, store.box.path(anyName()));
            } else if (change == 3) {
                fs::remove(file);
            } else {
                writeFile(file, "new");
            }
            if (round == 90)
                fs::resize_file(hasher.indexOf(data), 1000);
            CHECK_EQUAL(scanTree(data, hasher).toJson(), scanTree(data, {}).toJson());
        }
    }

    void aReaderCannotLockTheWriterOut()
    {
        const Sandbox box;
        const Workspace workspace = Workspace::locate(box.workspace);
        fs::create_directories(box.workspace);
        Writer writer(workspace);
        Reader reader(workspace);
        CHECK_CONTAINS(errorOf([&] { reader.runs.create({.id = "refused"}, Json::object(), {}); }),
                       "readonly");
        writer.runs.create({.id = "stored"}, Json::object(), {});
        CHECK_EQUAL(Reader(workspace).runs.run("stored").id, "stored");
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
