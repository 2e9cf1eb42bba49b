#include "containers/container_runtime.h"
#include "support/podman.h"
#include "workers/kfp/kubeflow.h"

using namespace trainyard;

class KfpContainersTest : public QObject {
    Q_OBJECT

    Podman<Kubeflow> m_box;

private slots:
    void initTestCase()
    {
        if (const Finished tried = m_box.importImage("one"); tried.exitCode != 0)
            QSKIP(("This needs packaging/apt-containers.txt, and a machine on which Podman can run: " +
                   tried.err)
                      .c_str());
    }

    void givesWhatTheHostGivesUnderAnotherKey()
    {
        const Json inside = m_box.runPipeline("containers", {{"word", "it's"}});
        CHECK_EQUAL(valueOf(inside, "shell-2", "total"), 3);
        CHECK_EQUAL(m_box.containers(), "");
        CHECK_EQUAL(fieldOfSteps(m_box.run({"-p", "word=it's"})).at("shell-2"), "cached");
        CHECK_CONTAINS(plainText(m_box.plan({"--no-containers"}).at("steps").at("begin").at("reason")),
                       "container → host");

        const Json outside = m_box.run({"--no-containers", "-p", "word=it's"});
        CHECK_EQUAL(fieldOfSteps(outside).at("shell-2"), "succeeded");
        CHECK_EQUAL(valueOf(outside, "shell-2", "line"), valueOf(inside, "shell-2", "line"));
    }

    void runsTheImagesEntryPoint()
    {
        CHECK_EQUAL(m_box.runPipeline("entry_point").at("state"), "succeeded");
        CHECK_CONTAINS(m_box.trainyard({"runs", "logs", "latest", "entry-point"}).out,
                       "from the entry point");
    }

    void anotherImageOfTheSameNameRunsAgain()
    {
        const auto made = [&] {
            return readFile(plainText(m_box.runPipeline("elsewhere")
                                          .at("steps")
                                          .at("elsewhere")
                                          .at("outputs")
                                          .at("data")
                                          .at("path")));
        };
        CHECK_EQUAL(made(), "one");
        CHECK_EQUAL(m_box.importImage("two").exitCode, 0);
        CHECK_EQUAL(made(), "two");
    }

    void anAbsentImageAndAnAddressInABucketSayNothingOfTheirContent()
    {
        const kfp::ContainerRuntime runtime("/bin/false", {});
        QVERIFY(runtime.imageIdentity("absent:1") != runtime.imageIdentity("absent:1"));
        CHECK_EQUAL(runtime.imageIdentity("absent@sha256:ab"), "sha256:ab");
        m_box.runPipeline("from_bucket");
        CHECK_EQUAL(fieldOfSteps(m_box.run()), {{"importer", "succeeded"}, {"address-of", "succeeded"}});
    }

    void aRuntimeThatDoesNotAnswerIsNoReasonToUseTheHost()
    {
        const Sandbox box;
        fs::permissions(box.write("bin/docker", "#!/bin/sh\nexit 1"), fs::perms::owner_all);
        CHECK_CONTAINS(errorOf([&] { kfp::ContainerRuntime::find({{"PATH", box.path("bin")}}); }),
                       "docker is installed, but");
        QVERIFY(!kfp::ContainerRuntime::find({{"PATH", box.path("empty")}}));
    }

    void cancellingRemovesTheContainer()
    {
        m_box.choose("wait");
        const std::string id = m_box.run({"--detach"}).at("id");
        QVERIFY(eventually([&] {
            return m_box.trainyard({"runs", "logs", id, "wait"}).out.find("waiting") != std::string::npos;
        }));
        QVERIFY(!m_box.containers().empty());
        m_box.trainyard({"runs", "cancel", id});
        CHECK_EQUAL(m_box.json({"runs", "wait", id}).at("state"), "cancelled");
        CHECK_EQUAL(m_box.containers(), "");
    }
};

QTEST_GUILESS_MAIN(KfpContainersTest)
#include "test_kfp_containers.moc"
