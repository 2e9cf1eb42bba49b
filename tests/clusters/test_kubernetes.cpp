#include "clusters/cluster_box.h"

using namespace trainyard;

// The namespace enforces the `restricted` policy, and pods reach the bucket over TLS.
class KubernetesTest : public QObject {
    Q_OBJECT

private slots:
    void aTargetKeepsItsContext()
    {
        ClusterBox box;
        box.environment["KUBECONFIG"] =
            box.write("kubeconfig", box.execute("kubectl", {"config", "view", "--flatten"}).out);
        box.addTarget({"--kubernetes", "current"});
        const std::string run = box.start(box.pipelineOf("id -u; await go"));
        QVERIFY2(eventually([&] { return box.log(run).ends_with('\n'); }), jsonText(box.step(run)).c_str());
        CHECK_EQUAL(box.log(run), "65534\n");
        box.execute("sh",
                    {"-ec", "kubectl config set-context --current --namespace=elsewhere; kubectl config "
                            "set-context other --cluster=absent; kubectl config use-context other"});
        box.killEngine();
        writeFile(box.shared("go"), {});
        CHECK_EQUAL(box.outcome(run), "succeeded");
        CHECK_EQUAL(box.step(run).at("attempts"), 1);
        CHECK_EQUAL(box.outcome(box.start(box.pipelineOf("true"))), "succeeded");
    }

    void aPolicyThatRefusesThePodsFailsTheTest()
    {
        const ClusterBox box;
        box.addTarget({"--run-as", "image"});
        CHECK_CONTAINS(box.trainyard({"targets", "test", "far"}).out, "violates PodSecurity");
    }

    void aJobThatHoldsHalfItsNodesGivesThemBack()
    {
        const ClusterBox box;
        box.addTarget({"--patience", "4s"});
        const auto offer = [&](int gpus) {
            box.execute(
                "sh",
                {"-c",
                 phrase(
                     R"(kubectl patch $(kubectl get nodes -o name) --subresource=status --type=merge -p '{"status": {"capacity": {"google.com/tpu": "%1"}}}')",
                     gpus)});
        };
        offer(1);
        box.addTarget({"--patience", "4s", "--tpus", "1"});
        const std::string run = box.start(box.pipelineOf("true", {}, "workers: 2, nodes: 2, cpus: 1"));
        QVERIFY(eventually([&] { return box.step(run).at("attempts") >= 2; }));
        offer(2);
        const std::string outcome = box.outcome(run);
        offer(0);
        CHECK_EQUAL(outcome, "succeeded");
    }

    void aPodThatCannotStartShowsWhy()
    {
        const ClusterBox box;
        const auto shows = [&](const std::string& pipeline, const std::string& cause) {
            const std::string run = box.start(pipeline);
            const bool shown = eventually(
                [&] { return plainText(box.step(run).at("reason")).find(cause) != std::string::npos; });
            box.trainyard({"runs", "cancel", run});
            return shown && box.outcome(run).starts_with("cancelled");
        };
        QVERIFY(shows(box.pipelineOf("true", {}, "gpus: 1"), "Insufficient nvidia.com/gpu"));
        QVERIFY(shows(box.pipelineOf("true", "image: 'localhost/absent:1'"), "localhost/absent:1"));
        // The claim holds the fixture's shared folder, which makes that a depot too.
        Strings add{"targets",           "add",      "far",
                    "--kubernetes",      "current",  "--image",
                    "localhost/shell:1", "--folder", ClusterBox::folder() / "shared",
                    "--claim",           "shared",   "--namespace",
                    "default",           "--run-as", "0"};
        box.execute("kubectl", {"label", "namespace", "default", "pod-security.kubernetes.io/enforce-"});
        box.trainyard(add);
        CHECK_EQUAL(box.outcome(box.start(box.pipelineOf("true"))), "succeeded");
        add.insert(add.end(), {"--tpus", "4"});
        box.trainyard(add);
        QVERIFY(shows(box.pipelineOf("false"), "Insufficient google.com/tpu"));
        CHECK_EQUAL(box.execute("kubectl", {"get", "jobs", "--output=name"}).out, "");
    }
};

QTEST_GUILESS_MAIN(KubernetesTest)
#include "test_kubernetes.moc"
