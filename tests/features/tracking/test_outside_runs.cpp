#include "base/process.h"
#include "features/tracking/outside_runs.h"
#include "support/checks.h"

#include <unistd.h>

using namespace trainyard;

class OutsideRunsTest : public QObject {
    Q_OBJECT

private slots:
    void theLastRequestOfAKilledScriptDoesNotBringItsRunBack()
    {
        const TemporaryPath folder(fs::temp_directory_path());
        const Workspace workspace = Workspace::locate(folder.path());
        workspace.create();
        Writer storage(workspace);
        EventHub events;
        OutsideRuns outside(storage, events);
        const std::string id = outside.create({.id = "0123456789", .source = "mlflow"}).id;
        const auto state = [&] { return stateName(storage.runs.run(id).state); };

        // No process has so high an id.
        outside.heardFrom(id, [] { return INT32_MAX; });
        QVERIFY(eventually([&] { return state() == "failed"; }));
        outside.heardFrom(id, [] { return std::nullopt; });
        CHECK_EQUAL(state(), "failed");
        outside.heardFrom(id, [] { return ::getpid(); });
        CHECK_EQUAL(state(), "running");
    }
};

QTEST_GUILESS_MAIN(OutsideRunsTest)
#include "test_outside_runs.moc"
