#include "base/cancellation.h"
#include "kit/latest_call.h"
#include "support/checks.h"
#include "support/sandbox.h"

using namespace trainyard;

class LatestCallTest : public QObject {
    Q_OBJECT

private slots:
    void aSupersededCallIsBrokenOffAndItsAnswerDropped()
    {
        const Sandbox box;
        box.json({"engine", "start"});
        EngineLink link(Workspace::locate(box.workspace));
        LatestCall latest(link);
        std::atomic<bool> streaming = false;
        std::atomic<bool> brokenOff = false;
        Strings answers;
        // The stream of events has no end, so only a closed connection lets it return.
        latest.perform(
            [&](EngineClient& client) {
                brokenOff = !errorOf([&] {
                                 client.stream(callOf(api::streamEvents),
                                               [&](std::string_view) { return streaming = true; });
                             }).empty();
                return true;
            },
            [&](const Result<bool>&) { answers.emplace_back("stream"); });
        QVERIFY(eventually([&] { return streaming.load(); }));

        latest.call(api::getEngine, {},
                    [&](const Result<api::EngineStatus>& status) { answers.push_back(toText(status->pid)); });
        QVERIFY(eventually([&] { return brokenOff && !latest.isPending(); }));
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        CHECK_EQUAL(answers, Strings{toText(box.enginePid())});
    }

    void aCallThatIsBrokenOffWhileConnectingStillConnects()
    {
        const Sandbox box;
        box.json({"engine", "start"});
        EngineClient client(Workspace::locate(box.workspace), [](const std::string&) {});
        CallAbort abort;
        abort.abort();
        {
            const CallAbort::Scope scope(&abort);
            CHECK_EQUAL(errorOf([&] { client.call(api::getEngine); }), Cancelled().what());
        }
        CHECK_EQUAL(client.call(api::getEngine).pid, box.enginePid());
    }
};

QTEST_GUILESS_MAIN(LatestCallTest)
#include "test_latest_call.moc"
