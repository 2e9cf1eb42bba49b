#include "pipeline/editing/command_line.h"
#include "pipeline/python_failure.h"
#include "support/checks.h"

using namespace trainyard;

class CommandLineWordsTest : public QObject {
    Q_OBJECT

private slots:
    void aLineIsSplitAsAShellWould()
    {
        CHECK_EQUAL(
            splitCommandLine("python fit.py --name 'a b' \\\n --to=${{ outputs.o }} \"it's\" '' a\\ b"),
            Strings{"python", "fit.py", "--name", "a b", "--to=${{ outputs.o }}", "it's", "", "a b"});
        for (const auto* line : {"a | b", "a > log", "SEED=1 a", "a \"$HOME\"", "a *.csv"})
            CHECK_EQUAL(splitCommandLine(line), Strings{"sh", "-c", line});
    }

    void anyWordsComeBackFromTheirLine()
    {
        const Strings words{
            "A=b", "", "it's", "a\nb", "$x | y", "\\", "${{ item[\"a b\"] }}", "${{ params.p }} '", "$${{ x"};
        CHECK_EQUAL(splitCommandLine(commandLineOf(words)), words);
    }

    void aFlagIsChangedAmongWordsThatStay()
    {
        const ScriptFlag data{{"data"}};
        const ScriptFlag rate{{"--rate", "-r"}};
        const ScriptFlag fast{.names = {"--fast"}, .isSwitch = true};
        const ScriptFlag sizes{.names = {"--sizes"}, .many = true};
        ScriptArguments arguments({data, rate, fast, sizes},
                                  splitWords("--other x -r -1 --fast a.csv --sizes=3"));
        CHECK_EQUAL(arguments.valuesOf(data).value_or(Strings()), Strings{"a.csv"});
        CHECK_EQUAL(arguments.valuesOf(rate).value_or(Strings()), Strings{"-1"});
        CHECK_EQUAL(arguments.valuesOf(sizes).value_or(Strings()), Strings{"3"});
        arguments.set(sizes, Strings{"1", "2"});
        arguments.set(rate, Strings{"-x"});
        arguments.set(fast, std::nullopt);
        arguments.set(data, std::nullopt);
        arguments.set(data, Strings{"b.csv"});
        CHECK_EQUAL(commandLineOf(arguments.words()), "b.csv --other x --rate=-x --sizes 1 2");
    }

    void aTracebackGivesTheUsersLastLine()
    {
        const std::string log = R"(Traceback (most recent call last):
  File "/w/scratch/fit.py", line 2, in <module>
ValueError: handled

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/w/scratch/fit.py", line 9, in <module>
    main()
  File "/w/scratch/lib/frame.py", line 4, in main
  File "/v/lib/python3.12/site-packages/pandas/lib/frame.py", line 4102, in __getitem__
pandas.errors.MergeError: no key (a, b)
)";
        const Strings own{"fit.py", "frame.py", "lib/frame.py"};
        const std::string text = PythonFailure::inLog(log, own).value_or(PythonFailure()).text();
        CHECK_EQUAL(text, "MergeError: no key (a, b) (lib/frame.py, line 4)");
        CHECK_EQUAL(PythonFailure::inReason("exited with code 1: " + text).value_or(PythonFailure()).file,
                    "lib/frame.py");
        QVERIFY(!PythonFailure::inLog(log + std::string(30, '\n'), own));
    }
};

QTEST_GUILESS_MAIN(CommandLineWordsTest)
#include "test_command_line_words.moc"
