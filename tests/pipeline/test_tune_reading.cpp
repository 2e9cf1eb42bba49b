#include "pipeline/importers/importers.h"
#include "pipeline/tuning/trial_step.h"
#include "pipeline/tuning/tuning.h"
#include "support/sandbox.h"

#include <random>

using namespace trainyard;

namespace {

constexpr auto kPipeline = R"(params: {count: 12}
steps:
  load: {uses: table.read, with: {path: rows.csv}}
  split: {uses: table.split, inputs: {table: load.table}}
  train:
    uses: train.network
    inputs: {train: split.train, validation: split.validation}
    with: {target: churn, epochs: 5}
    tune:
      trials: ${{ params.count }}
      space:
        learning_rate: {min: 1e-4, max: 0.1, scale: log}
        batch_size: [128, 32]
        epochs: {min: 2, max: 9}
        optimiser: [AdamW, sgd]
  evaluate: {uses: model.evaluate, inputs: {model: train.model, table: split.test}}
  fit:
    uses: command
    run: [sh, -c, 'fit "$@"']
    tune:
      metric: score
      goal: maximize
      search: bayesian
      space:
        version: {type: categorical, values: [3.10, 3.1, true]}
        layers: [[1, 2], [3]]
)";

PipelineReading read(const std::string& text)
{
    return readPipeline({text, "/project/pipeline.yaml"});
}

Step stepOf(const std::string& id)
{
    const Pipeline pipeline = requireValid(read(kPipeline), "pipeline.yaml");
    return pipeline.steps.at(pipeline.indices.at(id));
}

std::string messagesOf(const std::string& text)
{
    return problemsText(read(text).problems, "p");
}

} // namespace

class TuneReadingTest : public QObject {
    Q_OBJECT

private slots:
    void typesAndDefaultsFollowFromTheStep()
    {
        CHECK_EQUAL(stepOf("train").tune->toJson(), Json::parse(R"({
            "metric": "validation_loss", "goal": "minimise", "measurement": "kept", "search": "tpe", "trials": 12,
            "parallel": 1, "max_failed": 6, "stopping": "none", "warmup": 0, "seed": 0, "space": [
              {"name": "learning_rate", "type": "double", "min": 1e-4, "max": 0.1, "scale": "log"},
              {"name": "batch_size", "type": "discrete", "values": [32, 128], "scale": "linear"},
              {"name": "epochs", "type": "integer", "min": 2, "max": 9, "scale": "linear"},
              {"name": "optimiser", "type": "categorical", "values": ["adamw", "sgd"]}]})"));
        const auto fit = stepOf("fit").tune;
        QVERIFY(fit->maximise && fit->search == SearchKind::Tpe && fit->measurement == Measurement::Last);
        CHECK_EQUAL(fit->trials, 6);
        CHECK_EQUAL(fit->space.dimensions[0].values, Json{"3.10", 3.1, true});
    }

    void aTrialIsTheStepWithItsValues()
    {
        const Step network =
            trialStep(stepOf("train"), {{"epochs", 7}, {"optimiser", "sgd"}, {"learning_rate", 1e-4}});
        QVERIFY(!network.tune);
        CHECK_EQUAL((Json{network.with["epochs"], network.with["learning_rate"], network.with["target"]}),
                    Json{7, 1e-4, "churn"});
        // The default that goes with sgd, not the one that the tuned step had.
        CHECK_EQUAL(network.with["weight_decay"], 0);

        Strings words;
        for (const auto& word : trialStep(stepOf("fit"), {{"version", "${{ x }} '"}, {"layers", {1, 2}}}).run)
            words.push_back(expandTemplate(word, [](const TemplatePart&) { return "?"; }));
        CHECK_EQUAL(words, Json{"sh", "-c", "fit \"$@\"", "sh", "--version=${{ x }} '", "--layers=[1,2]"});
    }

    void oneMistakeGivesOneProblem_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* from, const char* to, const char* message) {
            QTest::newRow(message) << from << to << message;
        };
        row("learning_rate:", "learning_rat:", "Did you mean 'learning_rate'?");
        row("optimiser: [AdamW, sgd]", "target: [a, b]", "cannot be tuned");
        row("[AdamW, sgd]", "[adamw, sdg]", "one of adamw, sgd");
        row("[AdamW, sgd]", "{min: 1, max: 2}", "cannot take this range");
        row("[AdamW, sgd]", "sgd", "needs a range");
        row("[128, 32]", "[32, 32.0]", "twice");
        row("[128, 32]", "[32, 0]", "at least 1");
        row("[128, 32]", "[]", "needs a list of 1 to");
        row("min: 2, max: 9", "min: 9, max: 2", "less than its `max`");
        row("min: 2, max: 9", "min: 2", "needs `min` and `max`");
        row("min: 2, max: 9", "min: 2.5, max: 9", "whole number");
        row("min: 2, max: 9", "type: double, min: 2, max: 9", "Give it `values`");
        row("min: 1e-4", "min: 0", "On a log scale");
        row("scale: log", "scal: log", "Did you mean 'scale'?");
        row("trials: ${{ params.count }}", "trails: 3", "Did you mean 'trials'?");
        row("trials: ${{ params.count }}", "trials: 1001", "from 1 to 1000");
        row("trials: ${{ params.count }}", "search: grid", "needs a number of `points`");
        row("trials: ${{ params.count }}", "metric: loss", "one of validation_loss, validation_accuracy");
        row("search: bayesian", "search: grid\n      trials: 5", "The grid has 6 combinations");
        row("goal: maximize", "seed: 1", "`goal` needs a value");
        row("layers:", "--layers:", "without the leading dashes");
        row(", validation: split.validation", "", "needs the input `validation`");
        row("{path: rows.csv}", "{path: rows.csv}, tune: {trials: 2}", "Only a training step or a command");
        row("epochs: {min: 2, max: 9}", "layers: [[conv 8], [dense 8]]", "works on images");
        row("validation: split.validation", "validation: split.test", "this step takes split.test");
        row("train: split.train", "train: load.table",
            "all of load.table, which includes the rows of split.test");
    }

    void oneMistakeGivesOneProblem()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        const std::string text = replaced(kPipeline, from.toStdString(), to.toStdString());
        CHECK_CONTAINS(messagesOf(text), message.toStdString());
        const Problems problems = read(text).problems;
        CHECK_EQUAL(problems.size(), 1);
        QVERIFY(problems[0].field.starts_with("tune") && problems[0].line > 0);
    }

    void testRowsAreFoundThroughStepsGroupsAndValues()
    {
        const std::string head = R"(steps:
  load: {uses: table.read, with: {path: rows.csv}}
  split: {uses: table.split, inputs: {table: load.table}}
  pass:
    uses: group
    inputs: {wanted: split.PORT, other: split.test}
    steps:
      copy: {uses: table.sql, inputs: {t: inputs.wanted}, with: {query: SELECT * FROM t}}
      count: {uses: command, inputs: {t: inputs.wanted}, outputs: {n: value}, run: [count]}
      unrelated: {uses: table.sql, inputs: {t: inputs.other}, with: {query: SELECT * FROM t}}
    outputs: {table: copy.table, n: count.n, unrelated: unrelated.table}
)";
        const std::string fit = "uses: command, tune: {metric: m, goal: minimise, space: {x: [1, 2]}}";
        for (const char* tail : {"  fit: {%1, run: [fit], inputs: {t: pass.table}}",
                                 "  fit: {%1, run: [fit, '${{ steps.pass.n }}']}",
                                 "  loop: {uses: group, for_each: [1], inputs: {t: pass.table}, steps: {fit: "
                                 "{%1, run: [fit], inputs: {t: inputs.t}}}}",
                                 "  inner: {uses: group, with: {n: '${{ steps.pass.n }}'}, steps: {fit: {%1, "
                                 "run: [fit, '${{ params.n }}']}}}"}) {
            CHECK_EQUAL(messagesOf(replaced(head, "PORT", "validation") + phrase(tail, fit)), "");
            CHECK_CONTAINS(messagesOf(replaced(head, "PORT", "test") + phrase(tail, fit)),
                           "split.test reaches this step through 'pass/c");
        }
    }

    void aSecondSplitOfTheSameTableIsNoLeakUnlessItTestsTheResult()
    {
        const std::string text = std::string(kPipeline) +
                                 R"(  again: {uses: table.split, inputs: {table: load.table}, with: {seed: 2}}
  plain: {uses: train.trees, inputs: {train: again.train}, with: {target: churn}}
  second: {uses: model.evaluate, inputs: {model: plain.model, table: again.test}}
)";
        CHECK_EQUAL(messagesOf(text), "");
        CHECK_CONTAINS(messagesOf(replaced(text, "model: plain.model", "model: train.model")),
                       "rows of again.test");
    }

    void damagedTextGivesProblemsAndNeverACrash()
    {
        std::mt19937 random(1);
        const Strings pieces = {"",  "[",    "]", "{",     "}",    ": ",
                                ",", "null", "-", "1e999", ".nan", "${{ steps.load.table }}"};
        int sound = 0;
        for (int round = 0; round < 600; ++round) {
            std::string text = kPipeline;
            text.replace(random() % text.size(), random() % 6, pieces[random() % pieces.size()]);
            const PipelineReading reading = read(text);
            for (const auto& step : reading.problems.empty() ? reading.pipeline.steps : std::vector<Step>()) {
                if (!step.tune)
                    continue;
                ++sound;
                const SearchSpace& space = step.tune->space;
                CHECK_EQUAL(errorOf([&] {
                                trialStep(step, space.valuesAt(std::vector(space.dimensions.size(), 1.0)));
                            }),
                            "");
            }
        }
        QVERIFY(sound > 20);
    }
};

QTEST_GUILESS_MAIN(TuneReadingTest)
#include "test_tune_reading.moc"
