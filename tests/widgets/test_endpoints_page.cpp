#include "comparison/figures/card_view.h"
#include "endpoints/endpoint_view.h"
#include "endpoints/try_form.h"
#include "features/endpoints/serving_box.h"
#include "support/workbench.h"

#include <QAction>
#include <QClipboard>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSlider>
#include <QTabWidget>

using namespace trainyard;

class EndpointsPageTest : public QObject {
    Q_OBJECT

private slots:
    void aModelIsDeployedTriedReplayedAndGivenTraffic()
    {
        const Workbench bench;
        trainChurnVersions(bench.box);
        const auto shows = [&](const QString& part) {
            return eventually([&] {
                return std::ranges::any_of(
                    bench.window().findChildren<CardView*>(), [&](const CardView* view) {
                        const Card& card = view->card();
                        return view->isVisible() &&
                               (card.title + (card.figure ? card.figure->text() : "")).contains(part);
                    });
            });
        };
        bench.click("Endpoints");
        bench.click("Deploy a model");
        bench.get<QComboBox>("Model to deploy").setCurrentText("other@1");
        QCOMPARE(bench.get<QLineEdit>("Endpoint name").text(), "other");
        bench.click("Deploy");
        QVERIFY(bench.get<QLabel>("Why it was not deployed").text().contains("no model 'other'"));
        bench.get<QComboBox>("Model to deploy").setCurrentText("churn@champion");
        bench.click("Deploy");
        QVERIFY(shows("churn@1"));
        auto& tabs = bench.get<QTabWidget>("Views of the endpoint");

        tabs.setCurrentIndex(2);
        bench.get<QLineEdit>("account_length").setText("long");
        bench.click("Send");
        QVERIFY(eventually([&] {
            return bench.get<QPlainTextEdit>("The answer").toPlainText().contains("field 'account_length'");
        }));
        bench.get<QLineEdit>("account_length").setText("-900");
        QVERIFY(bench.get<QLabel>("Unusual values").text().startsWith("account_length is outside"));
        bench.get<QLineEdit>("account_length").setText("90");
        QVERIFY(!bench.find("Unusual values"));
        bench.click("Copy, with the token");
        const Json answer =
            bench.box
                .execute("sh", {"-c", QGuiApplication::clipboard()->text().toStdString() + " --noproxy '*'"})
                .json();
        bench.click("Send");
        QVERIFY(eventually([&] {
            return bench.get<QLabel>("The prediction")
                .text()
                .startsWith(textOf(answer["predictions"][0]["prediction"]));
        }));

        tabs.setCurrentIndex(4);
        QVERIFY(shows("Not enough data"));
        bench.get<QComboBox>("Version to give traffic").setCurrentText("churn@2");
        bench.click("Replay requests through it");
        QVERIFY(shows("fails 0 of 1 requests"));
        CHECK_EQUAL(bench.get<QSlider>("Its share of the traffic").value(), 10);
        bench.click("Apply the share");
        QVERIFY(shows("churn@2 with 10% beside churn@1"));
        QVERIFY(shows("Needs 100"));
        tabs.setCurrentIndex(0);
        QVERIFY(shows("90%"));
        tabs.setCurrentIndex(1);
        bench.click("Promote now");
        QVERIFY(shows("Promoted"));
        CHECK_EQUAL(bench.box.json({"models", "show", "churn@champion"}).at("version"), 2);
        tabs.setCurrentIndex(6);
        bench.click("Start the load test");
        QVERIFY(shows("Latency against throughput"));
    }

    void aLanguageModelChatsAndCanBeStopped()
    {
        const Workbench bench;
        deployEchoModel(bench.box);
        bench.click("Endpoints");
        auto& tabs = bench.get<QTabWidget>("Views of the endpoint");
        QVERIFY(eventually([&] { return tabs.isTabVisible(3); }));
        tabs.setCurrentIndex(3);
        const auto say = [&](const QString& text) {
            bench.get<QPlainTextEdit>("Your message").setPlainText(text);
            bench.click("Send");
        };
        const auto endsWith = [&](const QString& text, bool answering) {
            return eventually([&] {
                return bench.get<QPlainTextEdit>("The conversation").toPlainText().endsWith(text) &&
                       bench.find(answering ? "Stop" : "Send") &&
                       bench.find(answering ? "Stop" : "Send")->isEnabled();
            });
        };

        // The server holds the rest back until that file is there.
        say("<b>one</b> wait:go two");
        QVERIFY(endsWith("echo@1\n<b>one</b> ", true));
        bench.box.write("go", "");
        QVERIFY(endsWith("echo@1\n<b>one</b> two ", false));

        say("three wait:never four");
        QVERIFY(endsWith("echo@1\nthree ", true));
        bench.click("Stop");
        QVERIFY(eventually([&] { return fs::exists(bench.box.path("left")); }));
        say("history");
        QVERIFY(endsWith("user,assistant,user,assistant,user ", false));

        say("refuse");
        CHECK_EQUAL(bench.get<QLabel>("Why the answer failed").text().toStdString(), "That is not allowed.");
        CHECK_EQUAL(bench.get<QPlainTextEdit>("Your message").toPlainText().toStdString(), "refuse");
        QVERIFY(endsWith("assistant,user ", false));
        bench.click("New chat");
        say("history");
        QVERIFY(endsWith("history\n\necho@1\nuser ", false));
        CHECK_EQUAL(bench.box.json({"endpoints", "requests", "echo"}), Json::array());

        tabs.setCurrentIndex(6);
        bench.click("Start the load test");
        QVERIFY(eventually([&] {
            return std::ranges::any_of(bench.window().findChildren<CardView*>(), [](const CardView* view) {
                return view->card().title.startsWith("Tokens a second against");
            });
        }));
    }

    void theTemplateSetsUpRetrainingAndSaysWhatIsWrong()
    {
        const Workbench bench;
        fs::create_directory(bench.box.path("days"));
        fs::copy(sourceFolder() / "resources/samples/churn/churn.csv", bench.box.path("days/1.csv"));
        bench.click("Retrain on new files");
        bench.get<QLineEdit>("Folder").setText(qs(bench.box.path("nights")));
        bench.get<QLineEdit>("Column to predict").setText("churn");
        bench.get<QLineEdit>("Endpoint").setText("leaving");
        bench.click("Set it up");
        QVERIFY(eventually([&] {
            return std::ranges::any_of(bench.window().findChildren<QLabel*>(), [](const QLabel* label) {
                return label->text().endsWith("is not a folder.");
            });
        }));
        bench.get<QLineEdit>("Folder").setText(qs(bench.box.path("days")));
        bench.click("Set it up");
        QVERIFY(eventually([&] { return bench.box.json({"endpoints", "list"}).size() == 1; }));
        CHECK_EQUAL(bench.box.json({"runs", "wait", "latest"}).at("state"), "succeeded");
        CHECK_EQUAL(bench.box.json({"endpoints", "show", "leaving"}).at("traffic").at(0).at("model"),
                    "leaving@champion");

        bench.click("Triggers");
        bench.click("Notices…");
        bench.get<QLineEdit>("Channel's name").setText("desk");
        bench.get<QLineEdit>("Webhook or command").setText(qs(jsonText({"tee", bench.box.path("told")})));
        bench.click("Add");
        QVERIFY(eventually([&] { return bench.get<QTreeWidget>("Channels").topLevelItemCount() == 1; }));
        bench.click("Send a test");
        QVERIFY(eventually([&] { return sizeOrZero(bench.box.path("told")) > 0; }));
    }

    void tokensAndSettingsStayWithTheirEndpoint()
    {
        const Workbench bench;
        // Its input has no name.
        bench.box.write("own/MLmodel", R"(signature: {inputs: '[{"type": "double"}]'})");
        registerOwnModel(bench.box, 2);
        const auto tokenOfNew = [&](const std::string& name) {
            return textOf(
                deployed(bench.box, {name, "own@1", "--command", "python3 $(AIP_STORAGE_URI)/serve.py"})
                    .at("token"));
        };
        const QString token = tokenOfNew("old");
        bench.click("Endpoints");
        bench.get<QTabWidget>("Views of the endpoint").setCurrentIndex(2);
        auto& copy = bench.get<QPushButton>("Copy, with the token");
        const auto copies = [&](const QString& part) {
            copy.click();
            return QGuiApplication::clipboard()->text().contains(part);
        };
        QVERIFY(eventually([&] { return copies(token); }));
        bench.window().findChild<TryForm*>()->present({.name = "starting"});
        QVERIFY(!copies(token));

        const QString newToken = tokenOfNew("new");
        auto& list = bench.get<QTreeWidget>("List of endpoints");
        QVERIFY(eventually([&] { return list.topLevelItemCount() == 2; }));
        CHECK_EQUAL(list.currentItem()->text(0).toStdString(), "old");

        for (auto* action : bench.window().findChild<EndpointView*>()->findChildren<QAction*>()) {
            if (action->text() == "Settings…")
                action->trigger();
        }
        auto& most = bench.get<QLineEdit>("max_replicas");
        most.setText("3");
        most.setModified(true);
        list.setCurrentItem(list.findItems("new", Qt::MatchExactly).at(0));
        QVERIFY(eventually([&] { return copies(newToken); }));
        bench.click("Apply");
        QVERIFY(eventually([&] {
            return member(bench.box.json({"endpoints", "show", "old"}).at("settings"), "max_replicas") == 3;
        }));
    }
};

QTEST_MAIN(EndpointsPageTest)
#include "test_endpoints_page.moc"
