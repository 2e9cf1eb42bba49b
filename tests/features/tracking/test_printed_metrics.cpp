#include "features/tracking/printed_metrics.h"
#include "support/loggers.h"

#include <random>

using namespace trainyard;

namespace {

// {NAME: [[step, value], ...]}
Json curvesIn(const Strings& parts)
{
    PrintedMetrics printed;
    Json curves = Json::object();
    const auto add = [&](const MetricBatch& batch) {
        for (const auto& [name, series] : batch.series) {
            for (const auto& point : series.points)
                curves[name].push_back({point.step, encodeNumber(point.value)});
        }
    };
    for (const auto& part : parts)
        add(printed.read(part, [](std::size_t) { return 1.0; }));
    add(printed.finish());
    return curves;
}

} // namespace

class PrintedMetricsTest : public QObject {
    Q_OBJECT

private slots:
    void commonFormatsGiveTheirCurves_data()
    {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("curves");
        QTest::newRow("plain") << "step 3 | loss: 0.25\nstep 4 | loss: nan | lr: 1e-3 | 20ms\n"
                               << R"({"loss": [[3, 0.25], [4, "NaN"]], "lr": [[4, 0.001]]})";
        QTest::newRow("no step")
            << "loss=0.5\r\nloss=tensor(0.25, grad_fn=<MeanBackward0>)\r\nTest accuracy: 0.9"
            << R"({"loss": [[0, 0.5], [1, 0.25]], "test_accuracy": [[0, 0.9]]})";
        QTest::newRow("logging")
            << "2026-01-02 10:11:12,345 - train - INFO - Epoch 1/9 train_loss=0.5 val_loss=0.75\n"
               "INFO:root:\x1b[1mEpoch 2/9\x1b[0m train_loss=0.25 time=3.5\n"
            << R"({"train_loss": [[1, 0.5], [2, 0.25]], "val_loss": [[1, 0.75]]})";
        QTest::newRow("nanoGPT")
            << "step 0: train loss 4.5, val loss 4.25\niter 10: loss 3.5, time 20.1ms\n"
            << R"({"train_loss": [[0, 4.5]], "val_loss": [[0, 4.25]], "loss": [[10, 3.5]]})";
        QTest::newRow("PyTorch's quickstart")
            << "Epoch 1\n------\nloss: 2.5  [   64/  128]\nloss: 2.25  [  128/  128]\nTest Error: \n"
               " Accuracy: 44.5%, Avg loss: 2.125 \n\nEpoch 2\n------\nloss: 2.0  [   64/  128]\n"
            << R"({"loss": [[64, 2.5], [128, 2.25], [192, 2]], "accuracy": [[128, 44.5]], "avg_loss": [[128, 2.125]]})";
        QTest::newRow("PyTorch's CIFAR")
            << "[1,  2000] loss: 2.5\n[1,  4000] loss: 2.25\n[2,  2000] loss: 1.5\n"
            << R"({"loss": [[2000, 2.5], [4000, 2.25], [6000, 1.5]]})";
        QTest::newRow("PyTorch's MNIST")
            << "Train Epoch: 1 [640/60000 (1%)]\tLoss: 1.5\n\nTest set: Average loss: 0.5, Accuracy: "
               "7500/10000 (75%)\n"
            << R"({"loss": [[640, 1.5]], "test_average_loss": [[640, 0.5]], "test_accuracy": [[640, 0.75]]})";
        QTest::newRow("PyTorch's transfer learning")
            << "Epoch 4/24\n----------\ntrain Loss: 0.5 Acc: 0.75\nval Loss: 0.25 Acc: 0.875\n"
            << R"({"train_loss": [[4, 0.5]], "train_acc": [[4, 0.75]], "val_loss": [[4, 0.25]], "val_acc": [[4, 0.875]]})";
        QTest::newRow("brackets")
            << "Epoch [1/5], Step [600/600], Loss: 0.5\nEpoch [2/5], Step [100/600], Loss: 0.25\n"
            << R"({"loss": [[600, 0.5], [700, 0.25]]})";
        QTest::newRow("Keras 3")
            << "Epoch 1/2\n\r\x1b[1m 1/4\x1b[0m \x1b[37m━━━━\x1b[0m \x1b[1m3s\x1b[0m 1s/step - loss: "
               "9.5\b\b\b\r"
               "\x1b[1m4/4\x1b[0m \x1b[32m━━━━\x1b[0m \x1b[1m0s\x1b[0m 3ms/step - loss: 0.75\n"
               "4/4 ━━━━ 2s 3ms/step - loss: 0.5 - val_loss: 0.625\nEpoch 2/2\n"
               "4/4 ━━━━ 2s 3ms/step - loss: 0.25 - val_loss: 0.375\n2/2 ━━━━ 0s 1ms/step - loss: 0.125\n"
            << R"({"loss": [[1, 0.5], [2, 0.25]], "val_loss": [[1, 0.625], [2, 0.375]], "evaluate_loss": [[2, 0.125]]})";
        QTest::newRow("Keras 2")
            << "Epoch 1/2\n1/4 [=>....] - ETA: 3s - loss: 9.5\r4/4 [======] - 2s 3ms/step - loss: 0.5\n"
               "Epoch 2/2\n4/4 - 2s - loss: 0.25 - accuracy: 0.5 - 2s/epoch - 3ms/step\n"
            << R"({"loss": [[1, 0.5], [2, 0.25]], "accuracy": [[2, 0.5]]})";
        QTest::newRow("Trainer")
            << "Map: 100%|██| 9/9 [00:00<00:00, 9.1 examples/s]\n\r 35%|█ | 7/20 [00:01<00:01,  9.0it/s]\r  "
               " \r"
               "{'loss': 0.5, 'learning_rate': 5e-05, 'epoch': 0.5}\n"
               "\r 50%|█ | 10/20 [00:01<00:01,  9.0it/s]\r100%|██| 20/20 [00:02<00:00,  "
               "9.0it/s]\r"
               "{'loss': '0.25', 'epoch': '1'}\n\n100%|██| 3/3 [00:00<00:00,  9.0it/s]\x1b[A\r"
               "{'eval_loss': 0.75, 'eval_runtime': 0.3, 'eval_samples_per_second': 9.5, 'epoch': 1.0}\n"
            << R"({"loss": [[10, 0.5], [20, 0.25]], "learning_rate": [[10, 5e-5]], "eval_loss": [[20, 0.75]]})";
        QTest::newRow("Trainer without a bar")
            << "{'loss': 0.5, 'epoch': 0.5}\n{'loss': 0.25, 'epoch': 1.0}\n"
            << R"({"loss": [[0, 0.5], [1, 0.25]]})";
        QTest::newRow("XGBoost") << "[7]\tvalidation_0-rmse:0.5\n" << R"({"validation_0-rmse": [[7, 0.5]]})";
    }

    void commonFormatsGiveTheirCurves()
    {
        QFETCH(QString, log);
        QFETCH(QString, curves);
        CHECK_EQUAL(curvesIn({log.toStdString()}), Json::parse(curves.toStdString()));
        // It makes no difference how much of the log is there at each look.
        std::mt19937 random(20);
        Strings parts(1);
        for (const char letter : log.toStdString()) {
            parts.back() += letter;
            if ((letter == '\n' || letter == '\r') && random() % 2 == 0)
                parts.emplace_back();
        }
        CHECK_EQUAL(curvesIn(parts), Json::parse(curves.toStdString()));
    }

    void ordinaryLinesGiveNone()
    {
        for (const std::string line :
             {"Listening on port: 8080",
              "version: 2.1",
              "Loaded 60000 rows in 1.5s",
              "rows=100 columns=12 ratio=0.5",
              "Step 3/10 : RUN pip install torch==2.1",
              "step 2: downloading, size: 1.5 GB",
              "Step 3: error: 404",
              "5 packets transmitted, 0% packet loss, time 4005ms",
              "packet loss: 0.5%",
              "error: 1.5",
              "score: 3.5",
              "Namespace(lr=0.1, epochs=3, aux_loss=0.4)",
              "{'lr': 0.1, 'dropout': 0.5, 'aux_loss': 0.4}",
              "loss_scale: 65536.0",
              "precision: 16",
              "    loss = 0.5 * (a + b)",
              "  File \"loss.py\", line 12, in step",
              "Epoch 3: val_loss improved from 0.5 to 0.4, saving model to best.keras",
              "Saving checkpoint at epoch 3 with loss 0.25",
              "Resumed from step 300, loss 0.25",
              "WARNING: step 3 had loss=nan",
              "ValueError: step 3 loss: 0.5",
              "wandb:     loss 0.25",
              "We expect the loss 0.5 to go down",
              "Downloading: 50%|█ | 5/10 [00:01<00:01, 5.0it/s, file=3.5]",
              "2026-01-02 10:11:12 INFO connected to 10.0.0.1:80 after 3 retries",
              "lr: 0.001",
              "acc 1.2.3",
              "127.0.0.1 - - [02/Jan/2026 10:11:12] \"GET /map?loss=0.5 HTTP/1.1\" 200"})
            CHECK_EQUAL(Json({line, curvesIn({line + "\n"})}), {line, Json::object()});
    }

    void aScriptWithARealBarIsLiveAndMarked()
    {
        Sandbox box;
        box.environment["GO"] = box.path("go");
        const Json id = box.runText(scriptPipeline(box, loggersPython(box), R"py(
import os, time
from tqdm import tqdm
for epoch in range(2):
    with tqdm(total=3, desc=f"Epoch {epoch}", mininterval=0) as bar:
        for batch in range(3):
            bar.update()
            bar.set_postfix(loss=3 * epoch + batch + 0.5)
    while not os.path.exists(os.environ["GO"]):
        time.sleep(0.02)
)py"),
                                    {"--detach"})
                            .at("id");
        QVERIFY(eventually([&] {
            return pointsOf(box, id, "train", "loss") == Json::parse("[[1,0.5], [2,1.5], [3,2.5]]");
        }));
        box.killEngine();
        box.write("go", "");
        const Json step = box.json({"runs", "wait", id}).at("steps").at("train");
        CHECK_EQUAL(Json({step.at("metrics"), step.at("metrics_from_log")}), {{{"loss", 5.5}}, true});
        CHECK_EQUAL(pointsOf(box, id, "train", "loss"),
                    Json::parse("[[1,0.5], [2,1.5], [3,2.5], [4,3.5], [5,4.5], [6,5.5]]"));
        CHECK_CONTAINS(box.trainyard({"runs", "show", id}).out, "read from the log");
    }

    void aReportedMetricTakesThePlaceOfThePrintedOnes()
    {
        Sandbox box;
        box.environment["GO"] = box.path("go");
        const Json id = box.runText(scriptPipeline(box, "sh", R"sh(
echo "step 1 loss: 0.5 acc: 0.5"
until [ -e "$GO" ]; do sleep 0.05; done
echo '{"step": 7, "loss": 0.25}' >> "$TRAINYARD_METRICS"
echo "step 8 loss: 0.125"
)sh"),
                                    {"--detach"})
                            .at("id");
        QVERIFY(eventually([&] { return pointsOf(box, id, "train", "acc") == Json::parse("[[1, 0.5]]"); }));
        box.write("go", "");
        const Json step = box.json({"runs", "wait", id}).at("steps").at("train");
        CHECK_EQUAL(Json({step.at("metrics"), member(step, "metrics_from_log")}),
                    {{{"loss", 0.25}}, nullptr});
        CHECK_EQUAL(pointsOf(box, id, "train", "loss"), Json::parse("[[7, 0.25]]"));
        QVERIFY(box.trainyard({"metrics", id, "train", "acc"}).exitCode != 0);
    }

    void aStudyDoesNotGoByWhatIsPrinted()
    {
        const Sandbox box;
        const Json run = box.runText(R"(
steps:
  train:
    uses: command
    run: [sh, -c, 'echo "step 1 loss: 0.5"']
    tune: {metric: loss, goal: minimise, trials: 1, space: {rate: [1, 2]}}
)");
        CHECK_EQUAL(run.at("state"), "failed");
        CHECK_CONTAINS(jsonText(run), "did not report loss");
    }
};

QTEST_GUILESS_MAIN(PrintedMetricsTest)
#include "test_printed_metrics.moc"
