#include "pipeline/command_words.h"
#include "pipeline/project_files.h"
#include "protocol/launchers.h"
#include "support/sandbox.h"

using namespace trainyard;

namespace {

Strings wordsOf(std::string_view line)
{
    return split(line, ' ');
}

} // namespace

class CommandWordsTest : public QObject {
    Q_OBJECT

private slots:
    void aScriptsFlagsBecomeParameters()
    {
        CHECK_EQUAL(flagsOf(wordsOf(
                        "torchrun --nproc-per-node 2 train.py --lr 1e-3 --wd=-0.5 -b 32 --amp --shift -1 "
                        "--layers 64 32 --python 3.10 --commit 48151e6123456789 +model.depth=4 seed=007")),
                    {{"lr", 0.001},
                     {"wd", -0.5},
                     {"b", 32},
                     {"amp", true},
                     {"shift", -1},
                     {"layers", "64 32"},
                     {"python", "3.10"},
                     {"commit", "48151e6123456789"},
                     {"model.depth", 4},
                     {"seed", "007"}});
        CHECK_EQUAL(flagsOf(wordsOf("papermill in.ipynb out.ipynb -p epochs 3")), {{"epochs", 3}});
        CHECK_EQUAL(flagsOf({"python", "-c", "x = 1"}), Json::object());
        CHECK_EQUAL(flagsOf(wordsOf("fit.py --commit 48151e6")), {{"commit", "48151e6"}});
    }

    void aRunIsNamedAfterItsScript()
    {
        CHECK_EQUAL(runNameOf(wordsOf("uv run python -u src/train.py --lr 0.1")), "train.py --lr 0.1");
        CHECK_EQUAL(runNameOf(wordsOf("python -m shop.fit seed=1")), "shop.fit seed=1");
        CHECK_EQUAL(runNameOf(wordsOf("/usr/bin/make train")), "make train");
    }

    void credentialsLeaveTheCommandLine()
    {
        Environment variables{{"HF_TOKEN", "hf_abcdefghijk"}};
        const Strings masked = withoutCredentials(wordsOf("fit --hub=hf_abcdefghijk --api-key s3cr3t-v4lue "
                                                          "--max_tokens 12345678 pg://me:hunter2hunter2@db"),
                                                  variables);
        CHECK_EQUAL(join(masked, " "), "fit --hub=***HF_TOKEN*** --api-key ***TRAINYARD_ARGUMENT_3_SECRET*** "
                                       "--max_tokens 12345678 pg://me:***TRAINYARD_ARGUMENT_6_SECRET***@db");
        CHECK_EQUAL(variables.at("TRAINYARD_ARGUMENT_3_SECRET"), "s3cr3t-v4lue");
    }

    void launchersAreFoundBehindWrappers()
    {
        const auto found = [](std::string_view line) {
            const auto launcher = findWorkerLauncher(wordsOf(line));
            return launcher ? launcher->name + " " + launcher->countIn(wordsOf(line)).value_or("?") : "";
        };
        CHECK_EQUAL(found(".venv/bin/torchrun --standalone --nproc_per_node=4 a.py"), "torchrun 4");
        CHECK_EQUAL(found("env A=1 uv run python -m torch.distributed.run a.py --nproc-per-node 3"),
                    "torch.distributed.run ?");
        CHECK_EQUAL(found("accelerate launch --num_processes 2 a.py"), "accelerate 2");
        for (const char* line :
             {"python a.py --with torchrun", "python a.py deepspeed", "echo torchrun", "accelerate config",
              "uv run --with deepspeed a.py", "python -m fit --strategy deepspeed"})
            CHECK_EQUAL(found(line), "");
    }

    void codeIsToldFromData()
    {
        const Sandbox box;
        for (const char* name :
             {"train.py", "conf/model/small.yaml", "src/pkg/net.py", "requirements.txt", "Makefile",
              "data/prepare.py", "data/labels.json", "data/rows.csv", "outputs/config.json", ".env",
              "secrets.yaml", "weights.pt", "env/pyvenv.cfg", "env/lib/site.py", ".git/hooks/a.sh",
              "wandb/run/code/train.py", "zoo/last.py", "data/named.yaml"})
            box.write(name, "x");
        for (int i = 0; i < 2500; ++i)
            box.write(phrase("images/%1/%2.txt", i % 50, i), "x");
        const fs::path folder = box.path("train.py").parent_path();
        const ProjectFiles files =
            surveyProject(folder, {"python", "--config=data/named.yaml"}, box.workspace);
        CHECK_EQUAL(files.code,
                    Strings{"Makefile", "conf/model/small.yaml", "data/named.yaml", "data/prepare.py",
                            "requirements.txt", "src/pkg/net.py", "train.py", "zoo/last.py"});
        CHECK_EQUAL(files.data, Strings{"images"});
        CHECK_EQUAL(files.direct, Strings{folder / ".git", folder / "env"});
    }
};

QTEST_GUILESS_MAIN(CommandWordsTest)
#include "test_command_words.moc"
