#include "support/tracking.h"

using namespace trainyard;

namespace {

// DDP as PyTorch's tutorial writes it, with a fault that the first argument chooses.
constexpr auto kScript = R"py(
import json, os, sys, time
import torch, torch.distributed as dist, torch.multiprocessing as mp

FAULT, HOME = sys.argv[1:3]

class Samples(torch.utils.data.Dataset):
    def __len__(self):
        return 10**7
    def __getitem__(self, index):
        if FAULT == "starved":
            time.sleep(0.03)
        return torch.full((8,), index % 7 / 7), torch.ones(1)

def wait_for_the_share():
    time.sleep(1000)

def train(rank, world):
    torch.set_num_threads(1)
    if "RANK" in os.environ:
        dist.init_process_group("gloo")
    else:
        dist.init_process_group("gloo", f"file://{HOME}/meeting", rank=rank, world_size=world)
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(8, 1))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.001)
    loader = torch.utils.data.DataLoader(Samples(), batch_size=8, num_workers=int(FAULT == "starved"))
    kept, started = [], time.time()
    for step, (inputs, targets) in enumerate(loader):
        time.sleep(0.3 if FAULT == "slow" and rank == 1 else 0.02)
        if FAULT == "hung" and rank == 1 and step == 5:
            wait_for_the_share()
        while FAULT == "leak" and len(kept) < min(90, time.time() - started) * 10:
            kept.append(torch.ones(500_000))
        optimizer.zero_grad()
        loss = torch.nn.functional.mse_loss(model(inputs), targets)
        loss.backward()
        optimizer.step()
        if rank == 0:
            with open(os.environ["TRAINYARD_METRICS"], "a") as file:
                print(json.dumps({"step": step, "loss": loss.item(), "seconds": time.time() - started}), file=file)

if __name__ == "__main__":
    if "RANK" in os.environ:
        train(int(os.environ["RANK"]), 0)
    else:
        # Of two starved ranks, the one whose loader is slower would be named as a slow rank.
        world = 1 if FAULT == "starved" else 2
        mp.spawn(train, args=(world,), nprocs=world)
)py";

// A run of the script, which is cancelled at the end.
struct Patient {
    Patient(const std::string& fault, int workers, int delay = 300)
    {
        box.write("train.py", kScript);
        box.json({"settings", phrase("alert_after_seconds=%1", delay)});
        const Json command = {box.pytorchPython().native(), "train.py", fault, box.path("").native()};
        run = box.runText(phrase("version: 1\nsteps:\n  train:\n    uses: command\n    code: [train.py]\n    "
                                 "run: %1\n    %2\n",
                                 jsonText(command),
                                 workers > 0 ? phrase("compute: {workers: %1}", workers) : ""),
                          {"--detach"})
                  .at("id");
    }
    Patient(const Patient&) = delete;
    Patient& operator=(const Patient&) = delete;
    ~Patient() { box.trainyard({"runs", "cancel", run}); }

    bool hasTrainedFor(double seconds) const
    {
        return eventually([&] {
            return box.json({"runs", "show", run})
                       .at("steps")
                       .at("train")
                       .at("metrics")
                       .value("seconds", -1.0) >= seconds;
        });
    }

    std::string awaitAlert(const std::string& kind) const
    {
        std::string text;
        const bool raised = hasTrainedFor(0) && eventually([&] {
                                const Json shown = box.json({"runs", "show", run});
                                for (const auto& alert : shown.at("alerts"))
                                    text = alert.at("kind") == kind ? plainText(alert.at("text")) : text;
                                return !text.empty();
                            });
        return raised ? text : box.trainyard({"runs", "diagnose", run}).out;
    }

    Sandbox box;
    std::string run;
};

} // namespace

class SickScriptsTest : public QObject {
    Q_OBJECT

private slots:
    void aSlowRankIsNamedAndAHealthyRunIsLeftAlone()
    {
        const Patient slow("slow", 0);
        const Patient healthy("none", 2);
        CHECK_CONTAINS(slow.awaitAlert("slow_rank"), "Rank 1 is slower than its peers. They wait");
        QVERIFY(healthy.hasTrainedFor(20));
        CHECK_EQUAL(healthy.box.trainyard({"runs", "diagnose", healthy.run}).out, "Nothing looks wrong.\n");
    }

    void starvationALeakAndAHangAreEachNamed()
    {
        const Patient starved("starved", 1);
        const Patient leaking("leak", 1, 12);
        const Patient hung("hung", 2, 5);
        CHECK_CONTAINS(starved.awaitAlert("starved"), "Training is starved of data.");
        CHECK_CONTAINS(leaking.awaitAlert("leak"), "Rank 0 seems to leak memory. It rose steadily");
        // A slow start may have raised the alert already, so this asks what holds now.
        std::string said;
        QVERIFY(hung.hasTrainedFor(0));
        QVERIFY(eventually([&] {
            said = hung.box.trainyard({"runs", "diagnose", hung.run}).out;
            return said.find("seems to hang") != std::string::npos &&
                   said.find("wait_for_the_share") != std::string::npos;
        }));
        CHECK_CONTAINS(said, "Rank 1 stands at train.py:16 (wait_for_the_share).");
        CHECK_CONTAINS(said, "Rank 0 stands at train.py:36");
        CHECK_CONTAINS(hung.awaitAlert("hung"), "The step seems to hang");
    }

    void aRunThatHasEndedIsDiagnosedFromItsCurves()
    {
        const Sandbox box;
        const Json run = box.runText(scriptPipeline(box, "python3", R"py(
import json, os
with open(os.environ["TRAINYARD_METRICS"], "a") as file:
    for epoch in range(20):
        print(json.dumps({"step": epoch, "train/loss": 0.8**epoch, "val/loss": 0.5 + abs(epoch - 6) / 10}), file=file)
)py"));
        const Json findings = box.json({"runs", "diagnose", run.at("id")}).at("findings");
        CHECK_EQUAL(fieldOfEach(findings, "kind"), Strings{"overfitting"});
        CHECK_CONTAINS(findings[0].at("evidence"), "Since step 6, val/loss went from 0.5 to 1.8");
    }
};

QTEST_GUILESS_MAIN(SickScriptsTest)
#include "test_sick_scripts.moc"
