#include "support/tracking.h"
#include "workers/python/own_python.h"

#include <QProcess>

using namespace trainyard;

namespace {

const Strings kColours = {"red", "green", "blue"};
const Strings kAnswers = {"one", "two three", "four"};

// The first word of each text settles the other columns. `note` is a shorter text that says nothing.
void writeTables(const Sandbox& box)
{
    std::string rows = "note,text,is_red,amount,answer\n";
    std::string chats;
    for (std::size_t row = 0; row < 90; ++row) {
        std::string text = kColours[row % 3];
        for (std::size_t word = 0; word < row % 7; ++word)
            text += word % 2 == 0 ? " very" : " good";
        const char* isRed = row % 3 == 0 ? "yes" : "no";
        rows +=
            phrase("a,%1,%2,%3.5,%4\n", text, row < 4 ? "" : isRed, 1000 + row % 3 * 100, kAnswers[row % 3]);
        const Json chat = {{{"role", "user"}, {"content", "say bad"}},
                           {{"role", "assistant"}, {"content", "bad"}},
                           {{"role", "user"}, {"content", text}},
                           {{"role", "assistant"}, {"content", kAnswers[row % 3]}}};
        chats += jsonText({{"messages", chat}}) + "\n";
    }
    box.write("rows.csv", rows);
    box.write("chats.jsonl", chats);
}

// IDX files of 8×8 images, which are bright in their upper or their lower half.
void writeImages(const Sandbox& box)
{
    constexpr char kCount = 48;
    std::string images{0, 0, 8, 3, 0, 0, 0, kCount, 0, 0, 0, 8, 0, 0, 0, 8};
    std::string labels{0, 0, 8, 1, 0, 0, 0, kCount};
    for (int image = 0; image < kCount; ++image) {
        labels += static_cast<char>(image % 2);
        for (int pixel = 0; pixel < 64; ++pixel)
            images += static_cast<char>((image * 31 + pixel * 17) % 40 + (pixel / 32 == image % 2 ? 80 : 0));
    }
    box.write("images.idx", images);
    box.write("labels.idx", labels);
}

std::string recipe(const std::string& name, const std::string& kind, const std::string& options,
                   const std::string& more = {})
{
    return phrase("  %1: {uses: finetune.%2, inputs: {train: load.table, validation: load.table}, "
                  "with: {%3}, %4}\n",
                  name, kind, options, more);
}

std::string pipelineOf(const std::string& steps)
{
    return "steps:\n  load: {uses: table.read, with: {path: rows.csv}}\n" + steps;
}

fs::path modelOf(const Json& run, const std::string& step)
{
    return plainText(run.at("steps").at(step).at("outputs").at("model").at("path"));
}

Json manifestIn(const fs::path& folder)
{
    return parseJson(readFile(folder / "model.json"), "The manifest");
}

class RecipeBox : public Sandbox {
public:
    explicit RecipeBox(const fs::path& models)
    {
        fs::copy(models, path("models"), fs::copy_options::recursive);
        writeTables(*this);
        environment["HF_HOME"] = workspace.parent_path() / "huggingface";
        environment["HF_HUB_OFFLINE"] = "1";
        environment.erase("HF_TOKEN");
    }

    ~RecipeBox() { stopHub(); }

    void startHub(const fs::path& python)
    {
        write("commit", std::string(40, 'a'));
        m_hub.start(python.c_str(), {(sourceFolder() / "tests/workers/recipes/hub_server.py").c_str(),
                                     path("models/decoder").c_str(), path("commit").c_str()});
        m_hub.waitForReadyRead(60'000);
        environment["HF_ENDPOINT"] = "http://127.0.0.1:" + m_hub.readLine().trimmed().toStdString();
        environment.erase("HF_HUB_OFFLINE");
    }

    void stopHub()
    {
        m_hub.kill();
        m_hub.waitForFinished();
    }

    std::string log(const Json& run, const std::string& step) const
    {
        return trainyard({"runs", "logs", run.at("id"), step}).out;
    }

    std::size_t stepsOf(const Json& run) const
    {
        const Json points =
            Json::parse(trainyard({"metrics", run.at("id"), "train", "loss", "--json"}).out, nullptr, false);
        return points.is_array() ? points.size() : 0;
    }

    // Starting PyTorch twice may take longer than one wait on a busy machine.
    bool getsBeyond(const Json& run, std::size_t steps) const
    {
        const auto isBeyond = [&] { return stepsOf(run) > steps; };
        return eventually(isBeyond) || eventually(isBeyond) || eventually(isBeyond);
    }

private:
    QProcess m_hub;
};

} // namespace

class RecipesTest : public QObject {
    Q_OBJECT

    Sandbox m_models;
    fs::path m_python;

private slots:
    void initTestCase()
    {
        const Environment caller = currentEnvironment();
        m_python = providePython(lockRequirements(ownRequirements("recipes"), caller), caller) / "bin/python";
        const Finished made = m_models.execute(
            m_python, {sourceFolder() / "tests/workers/recipes/tiny_models.py", m_models.path("")});
        QVERIFY2(made.exitCode == 0, made.err.c_str());
    }

    void eachKindLearnsAndItsModelIsScored()
    {
        const RecipeBox box(m_models.path(""));
        writeImages(box);
        const Json run = box.runText(
            pipelineOf(recipe("classes", "text",
                              "model: models/encoder, target: is_red, learning_rate: 0.003, epochs: 12") +
                       recipe("numbers", "text",
                              "model: ./models/encoder, target: amount, task: regression, folds: 2, "
                              "learning_rate: 0.003, epochs: "
                              "12") +
                       R"(
  talks: {uses: table.read, with: {path: chats.jsonl}}
  chats: {uses: finetune.language, inputs: {train: talks.table},
          with: {model: models/decoder, learning_rate: 0.01, epochs: 8}}
  pictures: {uses: images.read, with: {path: images.idx, labels: labels.idx, classes: [up, down]}}
  images: {uses: finetune.images, inputs: {train: pictures.table},
           with: {model: models/convolutional, size: 32, batch_size: 8, epochs: 20, flip: true}}
  score_classes: {uses: model.evaluate, inputs: {model: classes.model, table: load.table}}
  score_numbers: {uses: model.evaluate, inputs: {model: numbers.model, table: load.table}}
  score_chats: {uses: model.evaluate, inputs: {model: chats.model, table: talks.table}}
  score_images: {uses: model.evaluate, inputs: {model: images.model, table: pictures.table}}
)"));
        CHECK_EQUAL(run.at("reason"), "");
        const Json classes = run.at("steps").at("classes");
        CHECK_EQUAL(classes.at("metrics").at("validation_accuracy"), 1);
        CHECK_CONTAINS(jsonText(classes.at("warnings")), "4 of the 90 training rows are left out");
        const Json manifest = manifestIn(modelOf(run, "classes"));
        CHECK_EQUAL(manifest.at("target").at("classes"), Strings{"no", "yes"});
        CHECK_EQUAL(fieldOfEach(manifest.at("inputs"), "name"), Strings{"text"});
        const Json metrics = fieldOfSteps(run, "metrics");
        CHECK_EQUAL(metrics.at("score_classes").at("accuracy"), 1);
        QVERIFY(metrics.at("numbers").at("cv_r2") > 0.3);
        CHECK_EQUAL(metrics.at("score_chats").at("exact_match"), 1);
        QVERIFY2(metrics.at("score_numbers").at("r2") > 0.9 &&
                     metrics.at("score_images").at("accuracy") > 0.9,
                 jsonText(metrics).c_str());

        const fs::path adapter = modelOf(run, "chats");
        QVERIFY(fs::exists(adapter / "adapter_model.safetensors") &&
                !fs::exists(adapter / "model.safetensors"));
        CHECK_EQUAL(manifestIn(adapter).at("target").at("name"), "messages");
        CHECK_EQUAL(readFile(adapter / "base/model.safetensors") ==
                        readFile(box.path("models/decoder/model.safetensors")),
                    true);
        CHECK_CONTAINS(readFile(adapter / "base" / kLockFile), "transformers==");

        CHECK_EQUAL(fieldOfSteps(box.plan(), "cached").at("images"), true);
        box.write("models/encoder/notes.txt", "changed");
        CHECK_EQUAL(fieldOfSteps(box.plan(), "reason").at("classes"),
                    "the content of the file at `model` changed");
    }

    void twoWorkersThatPauseAndFinishEarlyMatchOnesThatNeverStopped()
    {
        const RecipeBox box(m_models.path(""));
        const auto training = [](std::size_t steps) {
            return pipelineOf(phrase(R"(
  train: {uses: finetune.text, inputs: {train: load.table}, compute: {workers: 2},
          with: {model: models/encoder, target: is_red, epochs: 1000000, max_steps: %1,
                 schedule: constant, warmup_steps: 2}})",
                                     steps));
        };
        const Json started = box.runText(training(1'000'000), {"--detach"});
        const std::string id = started.at("id");
        QVERIFY(box.getsBeyond(started, 3));
        CHECK_EQUAL(box.json({"runs", "pause", id}).at("state"), "paused");
        const std::size_t paused = box.stepsOf(started);
        CHECK_EQUAL(fieldOfEach(box.json({"runs", "checkpoints", id}).back().at("checkpoints"), "number"),
                    Json::array({paused}));

        box.json({"runs", "resume", id});
        QVERIFY(box.getsBeyond(started, paused + 3));
        CHECK_EQUAL(box.trainyard({"runs", "finish", id}).err, "");
        const Json ended = box.json({"runs", "wait", id});
        CHECK_EQUAL(fieldOfSteps(ended, "reason").at("train"), "stopped early, with the best so far");

        const Json whole = box.runText(training(box.stepsOf(ended)));
        CHECK_EQUAL(whole.at("reason"), "");
        CHECK_EQUAL(pointsOf(box, id, "train", "loss"), pointsOf(box, whole.at("id"), "train", "loss"));
        CHECK_EQUAL(modelOf(ended, "train").native(), modelOf(whole, "train").native());
    }

    void aShardedCheckpointGoesOnWithAnotherNumberOfWorkers()
    {
        const RecipeBox box(m_models.path(""));
        // With 90 rows in batches of 7, the workers' shares differ.
        const std::string pipeline =
            "params: {workers: 2, steps: 16}\n" +
            pipelineOf(recipe("train", "language",
                              R"(model: models/decoder, method: full, sharding: always, target: answer,
    batch_size: 7, learning_rate: 0.003, schedule: constant, warmup_steps: 0, max_steps: "${{ params.steps }}")",
                              R"(compute: {workers: "${{ params.workers }}"})"));
        const Json sharded = box.runText(pipeline);
        CHECK_CONTAINS(box.log(sharded, "train"), "sharded over the workers");
        const Json fork =
            box.json({"runs", "fork", sharded.at("id"), "train", "--set", "workers=1", "--set", "steps=24"});
        CHECK_CONTAINS(box.log(fork, "train"), "Resuming after step 16.");

        const Json alone = box.run({"-p", "workers=1", "-p", "steps=24"});
        const Json expected = pointsOf(box, alone.at("id"), "train", "loss");
        const Json found = pointsOf(box, fork.at("id"), "train", "loss");
        CHECK_EQUAL(found.size(), 24);
        for (std::size_t step = 0; step < found.size(); ++step)
            QVERIFY(std::abs(found[step][1].get<double>() - expected.at(step)[1].get<double>()) < 1e-4);
    }

    void theKeyFollowsTheBranchAndTheTokenStaysSecret()
    {
        RecipeBox box(m_models.path(""));
        box.startHub(m_python);
        box.environment["TOKEN"] = "hf_approved";
        CHECK_EQUAL(box.execute("sh", {"-c", R"(printf %s "$TOKEN" | "$0" secrets set HF_TOKEN)",
                                       siblingProgram("trainyard")})
                        .exitCode,
                    0);
        box.environment.erase("TOKEN");
        const Json first = box.runText(pipelineOf(recipe(
            "train", "language", "model: team/gated, method: full, max_steps: 1", "secrets: [HF_TOKEN]")));
        CHECK_EQUAL(first.at("reason"), "");
        CHECK_EQUAL(manifestIn(modelOf(first, "train") / "base").at("pretrained"),
                    {{"name", "team/gated"}, {"revision", std::string(40, 'a')}});
        CHECK_EQUAL(box.execute("grep", {"-rl", "hf_approved", box.workspace}).out,
                    (box.workspace / "secrets.json").native() + "\n");
        CHECK_EQUAL(fieldOfSteps(box.run()).at("train"), "cached");

        box.write("commit", std::string(40, 'b'));
        CHECK_CONTAINS(fieldOfSteps(box.run(), "reason").at("train"), "the revision of team/gated aaaa");

        box.stopHub();
        CHECK_EQUAL(fieldOfSteps(box.run()).at("train"), "cached");
        const Json offline = box.run({"--no-cache"});
        CHECK_EQUAL(manifestIn(modelOf(offline, "train") / "base").at("pretrained").at("revision"),
                    std::string(40, 'b'));
    }

    void whatCannotWorkIsSaidBeforeTraining()
    {
        RecipeBox box(m_models.path(""));
        box.startHub(m_python);
        box.write("models/custom/config.json",
                  R"({"model_type": "custom", "auto_map": {"AutoConfig": "code.Config"}})");
        box.write("models/custom/code.py", phrase("open(%1, 'w')", jsonText(box.path("ran").native())));
        const auto refusal = [&](const std::string& options, const std::string& more = {}) {
            const Json run =
                box.runText(pipelineOf(recipe("train", "text", "target: is_red, " + options, more)));
            return box.stepsOf(run) == 0 ? plainText(fieldOfSteps(run, "reason").at("train")) : "it trained";
        };
        CHECK_EQUAL(refusal("model: models/encoder, text: texts"),
                    "load.table has no column 'texts', which `text` needs. Did you mean 'text'?");
        CHECK_CONTAINS(refusal("model: team/missing"), "Hugging Face offers no model 'team/missing'");
        CHECK_CONTAINS(refusal("model: team/gated"), "'team/gated' is gated: accept its terms");
        CHECK_CONTAINS(refusal("model: models/encoder", "compute: {memory: 200MB}"),
                       "Training needs about 0.8 GB for each worker, which has 0.2 GB: use 0.8 GB of memory");
        CHECK_CONTAINS(refusal("model: models/custom"), "needs code of its own, which Trainyard never runs");
        QVERIFY(!fs::exists(box.path("ran")));
        box.stopHub();
        CHECK_CONTAINS(refusal("model: team/other"), "Hugging Face cannot be reached");
    }
};

QTEST_GUILESS_MAIN(RecipesTest)
#include "test_recipes.moc"
