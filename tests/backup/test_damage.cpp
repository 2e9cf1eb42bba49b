#include "features/upkeep/registering.h"

using namespace trainyard;

namespace {

// It has kept@1, and a backup in `copy`.
struct BackedUp : Sandbox {
    BackedUp()
    {
        write("notes.txt", "notes");
        first = runText(kRegistering);
        json({"backup", "copy"});
    }

    fs::path inBackup(const fs::path& stored) const
    {
        return path("copy") / stored.lexically_relative(workspace);
    }

    Json first;
};

bool isPrivate(const fs::path& path)
{
    return (fs::status(path).permissions() & (fs::perms::group_all | fs::perms::others_all)) ==
           fs::perms::none;
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT

private slots:
    void aDamagedModelIsFoundAndTheBackupKeepsItsGoodCopy_data()
    {
        QTest::addColumn<QString>("how");
        for (const auto* how : {"cut short", "added to", "removed"})
            QTest::newRow(how) << how;
    }

    void aDamagedModelIsFoundAndTheBackupKeepsItsGoodCopy()
    {
        QFETCH(QString, how);
        const BackedUp box;
        const fs::path model = modelOf(box.first);
        CHECK_EQUAL(box.json({"verify"})["ok"], true);
        if (how == "cut short")
            overwrite(model / "word", "fi");
        else if (how == "added to")
            writeFile(model / "server.log", "");
        else
            removeTree(model);

        CHECK_CONTAINS(box.trainyard({"endpoints", "deploy", "e", "kept@1", "--command", "true"}).err,
                       "missing or damaged");
        CHECK_EQUAL(box.json({"endpoints", "list"}).size(), 0);
        box.trainyard({"engine", "stop"});
        const Finished verified = box.trainyard({"verify"});
        QCOMPARE(verified.exitCode, 1);
        CHECK_CONTAINS(verified.out, "the model kept@1");
        QCOMPARE(box.enginePid(), 0);
        for (int time = 0; time < 2; ++time) {
            const Finished backedUp = box.trainyard({"backup", "copy"});
            QCOMPARE(backedUp.exitCode, 1);
            CHECK_CONTAINS(backedUp.out, "keeps its good copy");
        }
        QCOMPARE(box.trainyard({"verify", "copy"}).exitCode, 0);
        QCOMPARE(box.trainyard({"restore", "copy", "--replace"}).exitCode, 0);
        CHECK_EQUAL(readFile(model / "word"), "first\n");
    }

    void damageThatKeepsSizeAndTimeIsFoundAndThenRepairedByARun()
    {
        const Sandbox box;
        box.write("notes.txt", std::string(2'000'000, 'a'));
        const fs::path notes = modelOf(box.runText(kRegistering)) / "notes";
        const auto time = fs::last_write_time(notes);
        overwrite(notes, std::string(2'000'000, 'b'));
        fs::last_write_time(notes, time);
        QCOMPARE(box.trainyard({"verify"}).exitCode, 1);
        CHECK_EQUAL(box.run()["steps"]["make"]["state"], "succeeded");
        QCOMPARE(box.trainyard({"verify"}).exitCode, 0);
    }

    void doctorNoticesADamagedVersion()
    {
        const BackedUp box;
        overwrite(modelOf(box.first) / "word", "");
        CHECK_CONTAINS(box.trainyard({"doctor"}).out, "Damaged: the model kept@1");
    }

    void aLostOutputIsDamageAndAFreedOneIsNot()
    {
        const BackedUp box;
        const fs::path model = modelOf(box.run({"-p", "word=second", "--until", "make"}));
        box.json({"backup", "copy"});
        fs::rename(model, box.path("aside"));
        CHECK_CONTAINS(box.trainyard({"verify"}).out, "Missing: the output make.model");
        box.json({"backup", "copy"});
        QVERIFY(fs::exists(box.inBackup(model)));
        fs::rename(box.path("aside"), model);
        box.json({"gc", "--older-than", "0", "--yes"});
        CHECK_EQUAL(box.json({"verify"})["damage"], Json::array());
        CHECK_EQUAL(box.json({"backup", "copy"})["damage"], Json::array());
        QVERIFY(!fs::exists(box.inBackup(model)));
        CHECK_EQUAL(box.json({"verify", "copy"})["damage"], Json::array());
    }

    void aBackupWithoutItsChampionIsRestoredOnlyWhenAsked()
    {
        const BackedUp box;
        removeTree(box.inBackup(modelOf(box.first)));
        QCOMPARE(box.trainyard({"verify", "copy"}).exitCode, 1);
        const Sandbox other;
        QCOMPARE(other.trainyard({"restore", box.path("copy")}).exitCode, 1);
        QVERIFY(!fs::exists(other.workspace));
        QCOMPARE(other.trainyard({"restore", box.path("copy"), "--allow-damage"}).exitCode, 0);
        CHECK_EQUAL(other.json({"runs", "list"}).size(), 1);
    }

    void aBackupRefusesWhatTookItsWorkspacesPlace()
    {
        const BackedUp box;
        box.json({"backup", "older"});
        box.run({"-p", "word=second"});
        box.json({"backup", "copy"});
        box.trainyard({"engine", "stop"});
        removeTree(box.workspace);
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 0);
        CHECK_CONTAINS(box.trainyard({"backup", "copy"}).err, "another workspace");
        box.json({"restore", "older", "--replace"});
        CHECK_CONTAINS(box.trainyard({"backup", "copy"}).err, "a later state");
        box.json({"restore", "copy", "--replace"});
        CHECK_EQUAL(box.json({"models", "show", "kept@champion"})["version"], 2);
        CHECK_EQUAL(box.json({"backup", "copy"})["ok"], true);
    }

    void aBackupCarriesWhatStepsLeftAndKeepsWhatTheWorkspaceLoses()
    {
        const BackedUp box;
        box.write("model/.environment", "mine");
        const fs::path model = plainText(box.json({"models", "register", "dotted", "model"}).at("path"));
        const fs::path attempt = Workspace::locate(box.workspace).attempt(box.first.at("id"), "make", 1);
        for (const auto* name :
             {"files/scratch/.environment", "files/x.1/inputs/weights", "overlay/passing"}) {
            fs::create_directories((attempt / name).parent_path());
            writeFile(attempt / name, "whole");
        }
        fs::create_symlink("nowhere", attempt / "files/last");
        // As a backup leaves it that is killed at its start.
        box.write("second/.trainyard-0123456789abcdef", "");
        CHECK_EQUAL(box.json({"backup", "second"})["ok"], true);
        box.json({"backup", "copy"});
        CHECK_EQUAL(readFile(box.inBackup(model) / ".environment"), "mine");
        CHECK_EQUAL(fs::read_symlink(box.inBackup(attempt) / "files/last").native(), "nowhere");
        QVERIFY(!fs::exists(box.inBackup(attempt) / "overlay"));

        removeTree(attempt / "files/scratch");
        writeFile(attempt / "files/x.1/inputs/weights", "wh");
        CHECK_CONTAINS(box.trainyard({"backup", "copy"}).out, "Cut short");
        for (const auto* name : {"files/scratch/.environment", "files/x.1/inputs/weights"})
            CHECK_EQUAL(readFile(box.inBackup(attempt) / name), "whole");
    }

    void aLostOrDamagedDatabaseIsRefused_data()
    {
        QTest::addColumn<QString>("how");
        for (const auto* how : {"emptied", "removed", "cut short", "overwritten", "a page zeroed"})
            QTest::newRow(how) << how;
    }

    void aLostOrDamagedDatabaseIsRefused()
    {
        QFETCH(QString, how);
        const BackedUp box;
        box.trainyard({"engine", "stop"});
        const fs::path file = Workspace::locate(box.workspace).database();
        std::string bytes = readFile(file);
        if (how == "a page zeroed")
            bytes.replace(8192, 4096, 4096, '\0');
        else
            bytes = how == "cut short" ? bytes.substr(0, bytes.size() / 2)
                    : how == "emptied" ? ""
                                       : std::string(9000, 'x');
        how == "removed" ? removeTree(file) : writeFile(file, bytes);
        for (const Strings& command :
             {Strings{"gc", "--older-than", "0", "--yes"}, {"runs", "list"}, {"backup", "copy"}})
            CHECK_CONTAINS(box.trainyard(command).err, "is damaged");
        QCOMPARE(box.trainyard({"verify"}).exitCode, 1);
        QVERIFY(readRange(file, 0, SIZE_MAX) == (how == "removed" ? "" : bytes));
        CHECK_EQUAL(readFile(modelOf(box.first) / "word"), "first\n");
        QCOMPARE(box.trainyard({"restore", "copy", "--replace"}).exitCode, 0);
        CHECK_EQUAL(box.json({"models", "list"}).size(), 1);
    }

    void foldersThatTheUserMadeBecomePrivateAndSecretsStayOutOfBackups()
    {
        Sandbox box;
        for (const auto& folder : {box.workspace, box.path("copy"), box.path("shared")}) {
            fs::create_directory(folder);
            fs::permissions(folder, static_cast<fs::perms>(0755));
        }
        box.execute("sh", {"-c", R"(echo s3cret-value | "$0" secrets set hub)", siblingProgram("trainyard")});
        box.json({"backup", "copy", "--with-secrets"});
        CHECK_CONTAINS(readFile(box.path("copy/secrets.json")), "s3cret-value");
        CHECK_EQUAL(box.json({"backup", "copy"})["omitted_secrets"], Strings{"hub"});
        CHECK_EQUAL(box.execute("grep", {"-rl", "s3cret-value", "copy"}).out, "");
        for (const auto& folder : {box.workspace, box.path("copy")})
            QVERIFY(isPrivate(folder) && isPrivate(folder / "trainyard.db"));
        CHECK_CONTAINS(Sandbox().trainyard({"restore", box.path("copy")}).out,
                       "Set these secrets again: hub");
        box.json({"restore", "copy", "--replace"});
        CHECK_EQUAL(box.json({"secrets", "list"}), Strings{"hub"});
        box.trainyard({"engine", "stop"});

        box.write("shared/readme", "for all");
        box.workspace = box.path("shared");
        box.trainyard({"engine", "start"});
        QVERIFY(!isPrivate(box.workspace));
        for (const auto& entry : fs::directory_iterator(box.workspace))
            QVERIFY2(isPrivate(entry) || entry.path().filename() == "readme" ||
                         entry.path().filename() == "engine.boot",
                     entry.path().c_str());
    }

    void aWorkspaceOnNfsIsRefusedWithTheRemedy()
    {
        Sandbox box;
        box.environment["LD_PRELOAD"] = siblingProgram("libstand_in_nfs.so");
        box.environment["ASAN_OPTIONS"] += ":verify_asan_link_order=0";
        CHECK_CONTAINS(box.trainyard({"runs", "list"}).err, "TRAINYARD_WORKSPACE");
        QVERIFY(!fs::exists(box.workspace / "trainyard.db"));
    }

    void theTokenIsNotSentToAnEngineThatIsElsewhere()
    {
        const Sandbox box;
        box.trainyard({"engine", "start"});
        const fs::path lock = box.workspace / "engine.lock";
        const std::string own = readFile(lock);
        Json address = Json::parse(own);
        address.update({{"host", "login2"}, {"loopback", "another"}});
        writeFile(lock, jsonText(address));
        const Finished refused = box.trainyard({"runs", "list"});
        writeFile(lock, own);
        CHECK_CONTAINS(refused.err, "login2");
        QCOMPARE(refused.exitCode, 4);
    }
};

QTEST_GUILESS_MAIN(DamageTest)
#include "test_damage.moc"
