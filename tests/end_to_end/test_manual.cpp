#include "support/stand_in_gpus.h"

#include <QRegularExpression>

using namespace trainyard;

namespace {

Strings blocksOf(const fs::path& page, const std::string& language)
{
    const std::string text = readFile(page);
    const std::string fence = "```" + language + "\n";
    Strings blocks;
    for (auto start = text.find(fence); start != std::string::npos; start = text.find(fence, start)) {
        start += fence.size();
        blocks.push_back(text.substr(start, text.find("```", start) - start));
    }
    return blocks;
}

QStringList anchorsOf(const fs::path& page)
{
    static const QRegularExpression kHeading("^#+ (.*)$", QRegularExpression::MultilineOption);
    static const QRegularExpression kDropped("[^\\w -]");
    QStringList anchors;
    for (const auto& heading : kHeading.globalMatch(QString::fromStdString(readFile(page))))
        anchors << heading.captured(1).toLower().remove(kDropped).replace(' ', '-');
    return anchors;
}

void provideWhatTheExamplesName(Sandbox& box)
{
    box.copySample("churn");
    box.environment["TRAINYARD_CPUS"] = "8";
    box.environment["TRAINYARD_MEMORY"] = "32GB";
    box.write("notes.txt", "one\ntwo\n");
    box.write("helpers/__init__.py", "");
    box.write("notify.py", "import sys\nassert sys.argv[1] == 'succeeded', sys.argv\n");
    box.write("survey.py", "import sys\nopen(sys.argv[1], 'w').write('[\"north\", "
                           "\"south\"]')\nopen(sys.argv[2], 'w').write('200')\n");
    box.write("count.py", R"(import os, sys
if len(sys.argv) == 3:
    open(sys.argv[2], "w").write(str(len(open(sys.argv[1]).readlines())))
open(os.environ["AIP_MODEL_DIR"] + "/weights", "w").write("1")
)");
    std::string sales = "region,Year_Built,Year_Sold,revenue\n";
    for (int row = 0; row < 200; ++row)
        sales += phrase("%1,%2,%3,%4.5\n", row % 2 ? "north" : "south", 1950 + row % 50, 2006 + row % 5,
                        row * 7 % 101);
    box.write("sales.csv", sales);
    box.python(R"(
import os
from PIL import Image
for colour in ("red", "blue"):
    os.makedirs(f"photos/{colour}")
    for size in range(20, 30):
        Image.new("RGB", (size, size), colour).save(f"photos/{colour}/{size}.png")
print("null")
)");
    setStandInGpus(box, {standInGpu(0), standInGpu(1), standInGpu(2), standInGpu(3)});
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void theTutorialDoesWhatItSays()
    {
        Sandbox box;
        box.copySample("churn");
        const fs::path page = sourceFolder() / "docs/terminal-tutorial.md";
        box.write("pipeline.yaml", blocksOf(page, "yaml").at(0));
        box.environment["TRAINYARD_WORKSPACE"] = box.workspace;
        box.environment["PATH"] =
            siblingProgram("trainyard").parent_path().native() + ":" + box.environment["PATH"];
        const Finished followed = box.execute("sh", {"-ec", join(blocksOf(page, "sh"), "")});
        QVERIFY2(followed.exitCode == 0, followed.err.c_str());
        CHECK_EQUAL(box.json({"models", "compare", "leavers@2", "leavers@1"}).at("verdict"), "better");
        CHECK_EQUAL(box.json({"models", "show", "leavers@champion"}).at("version"), 1);
        CHECK_EQUAL(split(trimmed(readFile(box.path("scored.csv"))), '\n').size(), 5001);
    }

    void everyWholePipelineRuns()
    {
        Sandbox box;
        provideWhatTheExamplesName(box);
        int ran = 0;
        for (const auto& page : fs::directory_iterator(sourceFolder() / "docs")) {
            for (const auto& text : page.path().extension() == ".md" ? blocksOf(page, "yaml") : Strings()) {
                if (!text.starts_with("version"))
                    continue;
                box.write("pipeline.yaml", text);
                CHECK_EQUAL(box.trainyard({"validate", "pipeline.yaml"}).err, "");
                // Its examples need a cloud account or a warehouse.
                if (page.path().filename() == "clusters.md")
                    continue;
                const Finished run = box.trainyard({"run", "pipeline.yaml"});
                QVERIFY2(run.exitCode == 0, (text + run.out + run.err).c_str());
                ++ran;
            }
        }
        QVERIFY(ran >= 8);
    }

    void everyLinkLeadsSomewhere()
    {
        std::vector<fs::path> pages{sourceFolder() / "README.md", sourceFolder() / "CONTRIBUTING.md"};
        for (const auto& page : fs::recursive_directory_iterator(sourceFolder() / "docs")) {
            if (page.path().extension() == ".md")
                pages.push_back(page);
        }
        static const QRegularExpression kLink(R"(\]\((?!https?:)([^)#]*)(?:#([^)]*))?\))");
        Strings broken;
        for (const auto& page : pages) {
            for (const auto& link : kLink.globalMatch(QString::fromStdString(readFile(page)))) {
                const fs::path target =
                    link.captured(1).isEmpty() ? page : page.parent_path() / link.captured(1).toStdString();
                if (!fs::exists(target) ||
                    (!link.captured(2).isEmpty() && !anchorsOf(target).contains(link.captured(2))))
                    broken.push_back(page.filename().native() + link.captured().toStdString());
            }
        }
        CHECK_EQUAL(broken, Json::array());
    }
};

QTEST_GUILESS_MAIN(ManualTest)
#include "test_manual.moc"
