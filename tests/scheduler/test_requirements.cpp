#include "python/requirements.h"
#include "support/wheels.h"

using namespace trainyard;

namespace {

// Its only index is the folder wheels/.
class PackageBox : public Sandbox {
public:
    PackageBox()
    {
        addWheel(*this, "alpha", "1.0");
        addWheel(*this, "beta", "1.0", "alpha<2");
        environment["XDG_CACHE_HOME"] = workspace.parent_path() / "cache";
        environment["UV_OFFLINE"] = "1";
        environment.erase("PIP_FIND_LINKS");
    }

    void require(const std::string& requirements) const
    {
        write("fit.py", "import alpha, sys\nopen(sys.argv[1], 'w').write('v' + alpha.version)\n"
                        "open(sys.argv[2] + '/weights', 'w')\n");
        write("pipeline.yaml", phrase(R"(version: 1
steps:
  fit:
    uses: command
    requirements: %1
    code: [fit.py]
    outputs: {said: value, model: model}
    run: [python, fit.py, "${{ outputs.said }}", "${{ outputs.model }}"]
)",
                                      requirements));
    }

    Json fit(const Strings& arguments = {}) const { return run(arguments).at("steps").at("fit"); }
    std::string log() const { return trainyard({"runs", "logs", "latest", "fit"}).out; }
};

Json saidBy(const Json& step)
{
    return step.at("outputs").empty() ? step.at("reason") : step.at("outputs").at("said").at("value");
}

} // namespace

class RequirementsTest : public QObject {
    Q_OBJECT

private slots:
    void aLockOutlastsNewReleasesAndItsEnvironment()
    {
        const PackageBox box;
        box.require("[--no-index, -f wheels, alpha]");
        const Json first = box.fit();
        CHECK_EQUAL(saidBy(first), "v1.0");
        CHECK_CONTAINS(box.log(), "+ alpha==1.0");
        const fs::path model = plainText(first.at("outputs").at("model").at("path"));
        CHECK_EQUAL(lockedVersions(readFile(model / kLockFile)).at("alpha"), "1.0");

        addWheel(box, "alpha", "2.0");
        CHECK_EQUAL(saidBy(box.fit({"--no-cache"})), "v1.0");
        CHECK_EQUAL(box.log(), "");
        removeTree(fs::path(box.environment.at("XDG_CACHE_HOME")) / "trainyard/python-1/environments");
        CHECK_EQUAL(box.fit().at("state"), "cached");
        CHECK_EQUAL(saidBy(box.fit({"--no-cache"})), "v1.0");

        box.require("[--no-index, -f wheels, alpha>1]");
        CHECK_EQUAL(box.plan().at("steps").at("fit").at("reason"), "the requirements changed");
        const Json newer = box.fit();
        CHECK_EQUAL(saidBy(newer), "v2.0");
        CHECK_EQUAL(newer.at("reason"), "package alpha 1.0 → 2.0");
    }

    void filesAreReadWithWhatTheyInclude()
    {
        const PackageBox box;
        addWheel(box, "alpha", "2.0");
        box.write("deps/base.txt", "--no-index\r\n--find-links=../wheels  # ours\r\nAlpha\r\n");
        box.write("deps/limits.txt", "# old line ends\ralpha<2\r");
        box.write("requirements.txt", "\xEF\xBB\xBF# for training\n-r deps/base.txt\n\n-c deps/limits.txt\n");
        box.require("requirements.txt");
        CHECK_EQUAL(saidBy(box.fit()), "v1.0");
        CHECK_EQUAL(box.plan().at("steps").at("fit").at("reason").get<std::string>().substr(0, 7), "same as");
        box.write("deps/limits.txt", "alpha>=2\n");
        CHECK_EQUAL(saidBy(box.fit()), "v2.0");

        box.require("[wheels/alpha-1.0-py3-none-any.whl]");
        CHECK_EQUAL(saidBy(box.fit()), "v1.0");
    }

    void aProjectKeepsTheVersionsOfItsLock()
    {
        PackageBox box;
        fs::copy(box.path("wheels"), box.workspace.parent_path() / "index");
        box.environment["UV_FIND_LINKS"] = box.workspace.parent_path() / "index";
        box.write("pyproject.toml", "[project]\nname = 'own'\nversion = '1'\nrequires-python = '>=3.9'\n"
                                    "dependencies = ['alpha']\n[tool.uv]\nno-index = true\n");
        QCOMPARE(box.execute(siblingProgram("trainyard-uv"), {"lock"}).exitCode, 0);
        addWheel(box, "alpha", "2.0");
        fs::copy(box.path("wheels/alpha-2.0-py3-none-any.whl"), box.environment.at("UV_FIND_LINKS"));
        for (const char* file : {"uv.lock", "pyproject.toml"}) {
            box.require(file);
            CHECK_EQUAL(saidBy(box.fit({"--no-cache"})), "v1.0");
        }
        fs::remove(box.path("uv.lock"));
        CHECK_EQUAL(saidBy(box.fit()), "v2.0");
    }

    void whatCannotBeMetIsExplained()
    {
        const PackageBox box;
        addWheel(box, "alpha", "2.0");
        box.require("[--no-index, -f wheels, beta, alpha==2.0]");
        CHECK_CONTAINS(saidBy(box.fit()), "beta depend on alpha<2");
        box.require("[--no-index, -f wheels, alpha, python==3.99]");
        CHECK_CONTAINS(saidBy(box.fit()), "There is no Python for these requirements");
        box.require("absent.txt");
        CHECK_CONTAINS(box.trainyard({"validate", "pipeline.yaml"}).err, "absent.txt");
        box.require("[alpha]\n    image: some");
        CHECK_CONTAINS(box.trainyard({"validate", "pipeline.yaml"}).err, "brings its own packages");

        box.require("[--no-index, -f wheels, alpha]");
        CHECK_EQUAL(saidBy(box.fit()), "v2.0");
        removeTree(fs::path(box.environment.at("XDG_CACHE_HOME")) / "trainyard/python-1/environments");
        fs::remove(box.path("wheels/alpha-2.0-py3-none-any.whl"));
        CHECK_CONTAINS(saidBy(box.fit({"--no-cache"})), "The Python packages cannot be installed");
    }

    void aModelsLockHasNoPasswords()
    {
        CHECK_EQUAL(withoutPasswords(
                        "-i https://me:p@ss@host/a@b\n-f https://${TOKEN}@host\nx @ git+ssh://git@host/x\n"),
                    "-i https://host/a@b\n-f https://${TOKEN}@host\nx @ git+ssh://git@host/x\n");
    }
};

QTEST_GUILESS_MAIN(RequirementsTest)
#include "test_requirements.moc"
