#include "support/sandbox.h"

#include <random>

using namespace trainyard;

namespace {

// In each, @ is a file's path.
const Strings kWaysToRead = {
    R"(cat "@")",
    R"(while read -r line; do echo "$line"; done < "@")",
    R"sh((. "@"))sh",
    R"("@")",
    R"(env sh -c 'sort "$0"' "@")",
    R"([ -e "@" ] && echo there)",
    R"([ -x "@" ] && echo runnable)",
    R"(stat -Lc %s "@")",
    R"(stat -Lc %y "@")",
    R"(readlink "@")",
    R"sh(ls "$(dirname "@")")sh",
    R"sh((cd "$(dirname "@")" && cat ./* ../f0))sh",
    R"(find "$ROOT" -name 'f1*' | sort)",
    R"(ln -sf "@" link && cat link)",
    R"(cp "@" copy && cat copy)",
    R"sh(t=$(mktemp); cat "@" > $t; cat $t; rm $t)sh",
    R"(tar -chf - "@" | tar -xOf -)",
    R"(cat "@" & wait)",
    R"(python3 -Sc 'import mmap, sys; f = open(sys.argv[1], "r+b"); print(mmap.mmap(f.fileno(), 0)[:])' "@" 2>/dev/null)",
    R"(echo "$CHOICE")"};

// In each, @ is a file's path and # a fresh number of two digits.
const Strings kChanges = {R"(echo 'echo #' > "@")",
                          R"(cp -p "@" "$ROOT.old"; echo 'echo #' > "@"; touch -r "$ROOT.old" "@")",
                          R"(echo 'echo #' > "$ROOT.new"; mv "$ROOT.new" "@")",
                          R"(echo 'echo #' >> "@")",
                          R"(rm "@")",
                          R"(chmod +x "@")",
                          R"(touch "@")",
                          R"(echo 'echo #' > "@.#")",
                          R"(ln -sf "$ROOT/f0" "@")",
                          R"sh(ln -sfn d$((# % 2)) "$ROOT/current")sh"};

} // namespace

class CachePropertyTest : public QObject {
    Q_OBJECT

private slots:
    void aCachedResultAlwaysEqualsAFreshOne_data()
    {
        QTest::addColumn<unsigned>("seed");
        const int count = qEnvironmentVariableIsSet("TRAINYARD_TEST_SEEDS")
                              ? qEnvironmentVariableIntValue("TRAINYARD_TEST_SEEDS")
                              : 3;
        for (unsigned seed = 1; std::cmp_less_equal(seed, count); ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    void aCachedResultAlwaysEqualsAFreshOne()
    {
        QFETCH(unsigned, seed);
        std::mt19937 random(seed);
        const auto oneOf = [&](const Strings& choices) { return choices[random() % choices.size()]; };
        const auto someFile = [&] {
            return phrase("$ROOT/%1f%2", oneOf({"", "d0/", "d1/", "current/"}), random() % 3);
        };
        Sandbox box;
        box.environment["ROOT"] = box.path("world");
        box.environment["PATH"] = "/usr/bin:/bin";
        for (const char* name : {"f0", "f1", "d0/f0", "d0/f1", "d1/f0", "d1/f2"})
            box.write(phrase("world/%1", name), phrase("echo %1\n", 10 + random() % 90));
        fs::create_symlink("d0", box.path("world/current"));

        Json steps;
        std::map<std::string, std::string> scripts;
        for (int step = 0; step < 12; ++step) {
            std::string& script = scripts[phrase("s%1", step)] =
                phrase("exec > \"$0\" 2>/dev/null; : %1", step);
            for (auto count = 1 + random() % 3; count > 0; --count)
                script += "\n" + replaced(oneOf(kWaysToRead), "@", someFile());
            script += "\ntrue";
            steps[phrase("s%1", step)] = {{"uses", "command"},
                                          {"outputs", {{"o", "file"}}},
                                          {"run", {"sh", "-c", script, "${{ outputs.o }}"}}};
        }
        box.runText(jsonText({{"steps", steps}}));

        int hits = 0;
        constexpr int kRounds = 15;
        for (int round = 0; round < kRounds; ++round) {
            const std::string change =
                replaced(replaced(oneOf(kChanges), "@", someFile()), "#", toText(10 + round));
            if (random() % 10 == 0)
                box.environment["CHOICE"] = toText(round);
            else
                box.execute("sh", {"-c", change});
            const Json run = box.run();
            for (const auto& [name, step] : run.at("steps").items()) {
                const TemporaryPath folder(box.workspace.parent_path());
                fs::create_directory(folder.path());
                box.execute("env",
                            {"-C", folder.path(), "sh", "-c", scripts.at(name), folder.path() / "fresh"});
                QVERIFY2(readFile(plainText(step["outputs"]["o"]["path"])) ==
                             readFile(folder.path() / "fresh"),
                         phrase("%1 after %2:\n%3", plainText(step.at("state")), change, scripts.at(name))
                             .c_str());
                hits += step.at("state") == "cached" ? 1 : 0;
            }
        }
        // A cache that never answers would pass too.
        QVERIFY2(hits > kRounds * std::ssize(scripts) / 2, toText(hits).c_str());
    }
};

QTEST_GUILESS_MAIN(CachePropertyTest)
#include "test_cache_property.moc"
