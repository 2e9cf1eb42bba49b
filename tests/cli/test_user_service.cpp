#include "support/sandbox.h"

#include <QProcess>

using namespace trainyard;

namespace {

// systemctl works on its files only, and can reach no service manager.
class Home : public Sandbox {
public:
    Home()
    {
        workspace = workspace.parent_path() / "100% \"my\" $HOME\\";
        environment["HOME"] = workspace.parent_path() / "home";
        environment["XDG_RUNTIME_DIR"] = workspace.parent_path() / "run";
        environment["SYSTEMD_OFFLINE"] = "1";
        environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:";
        for (const auto* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
            environment.erase(name);
        fs::create_directory(environment["XDG_RUNTIME_DIR"]);
    }

    // As the unit has systemd do.
    void startService(QProcess& process) const
    {
        process.start(siblingProgram("trainyard-engine").c_str(), {workspace.c_str(), "--service"});
        process.waitForStarted();
    }
};

bool has(const char* program)
{
    return findProgram(program, environmentValue("PATH")).has_value();
}

} // namespace

class UserServiceTest : public QObject {
    Q_OBJECT

private slots:
    void systemdReadsTheUnitAsMeant()
    {
        if (!has("systemd-analyze"))
            QSKIP("systemd-analyze is not installed.");
        Home box;
        const Json unit = box.json({"engine", "install", "--print"});
        QVERIFY(!fs::exists(box.environment["HOME"]));
        const fs::path file = box.workspace.parent_path() / plainText(unit["unit"]);
        writeFile(file, plainText(unit["text"]));
        const Finished checked = box.execute("systemd-analyze", {"--user", "verify", file});
        QCOMPARE(checked.exitCode, 0);
        QVERIFY2(checked.err.find(file.filename()) == std::string::npos, checked.err.c_str());

        box.environment["SYSTEMD_LOG_LEVEL"] = "debug";
        const std::string parsed = box.execute("systemd-analyze", {"--user", "verify", file}).out;
        CHECK_CONTAINS(parsed, "KillMode: process");
        // The dump quotes for a shell, and $$ becomes $ only when the command starts.
        CHECK_CONTAINS(parsed, R"(/100% \"my\" \$\$HOME\\" --service)");
    }

    void installingHandsTheWorkspaceOverAndUninstallingLeavesNothing()
    {
        if (!has("systemctl"))
            QSKIP("systemctl is not installed.");
        const Home box;
        const Json onDemand = box.json({"engine", "start"});
        QProcess service;
        box.startService(service);
        CHECK_EQUAL(box.json({"engine", "status"})["pid"], onDemand["pid"]);

        const Json installed = box.json({"engine", "install"});
        CHECK_EQUAL(installed["problem"], "");
        const Json status = box.json({"engine", "status"});
        CHECK_EQUAL(Json({status["pid"], status["service"], status["url"]}),
                    Json::array({service.processId(), true, onDemand["url"]}));
        const fs::path file = plainText(installed["file"]);
        const fs::path link = file.parent_path() / "default.target.wants" / file.filename();
        QVERIFY(fs::equivalent(link, file));

        CHECK_EQUAL(box.json({"engine", "uninstall"})["removed"], true);
        QVERIFY(!fs::exists(file) && !fs::is_symlink(link));
        QVERIFY(service.waitForFinished());
        QCOMPARE(service.exitCode(), 0);
        CHECK_EQUAL(box.json({"engine", "uninstall"})["removed"], false);
    }

    void withoutSystemdItSaysSoAndKeepsTheEngine()
    {
        Home box;
        const Json onDemand = box.json({"engine", "start"});
        box.environment["PATH"] = box.path("");
        const Finished tried = box.trainyard({"engine", "install"});
        QCOMPARE(tried.exitCode, 1);
        CHECK_CONTAINS(tried.out, "no systemctl");
        CHECK_EQUAL(box.enginePid(), onDemand["pid"]);
    }

    void aWaitingServiceTakesOverFromAKilledEngineAndAsksToBeRestartedForANewBuild()
    {
        const Home box;
        const std::string url = box.json({"engine", "start"})["url"];
        QProcess service;
        box.startService(service);
        box.killEngine();
        QVERIFY(eventually([&] { return box.enginePid() == service.processId(); }));
        box.execute("curl", {"-s", "--noproxy", "*", "-d", "", "--oauth2-bearer",
                             readFile(box.workspace / "token"), url + "/api/v1/engine/stop?if_idle=true"});
        QVERIFY(service.waitForFinished());
        QCOMPARE(service.exitCode(), 75);
    }
};

QTEST_GUILESS_MAIN(UserServiceTest)
#include "test_user_service.moc"
