#include "features/triggers/trigger_box.h"

using namespace trainyard;

namespace {

std::string pipelineNamed(const std::string& name)
{
    return phrase("version: 1\nname: %1\nparams: {given: '', rate: 1, note: note.txt}\nsteps:\n"
                  "  first: {uses: file, with: {path: '${{ params.note }}'}}\n  second: {uses: file, with: "
                  "{path: note.txt}}\n",
                  name);
}

constexpr auto kRegister = R"(version: 1
params: {given: ""}
steps:
  make:
    uses: command
    outputs: {model: model}
    run: [sh, -c, 'echo "$TRAINYARD_RUN" > "$0/weights"', "${{ outputs.model }}"]
    cache: false
  keep: {uses: model.register, inputs: {model: make.model}, with: {name: churn, aliases: [champion]}}
)";

class Project : public TriggerBox {
public:
    Project()
    {
        write("note.txt", "");
        for (const std::string name : {"a", "b"})
            write(name + ".yaml", pipelineNamed(name));
    }

    // The answer, with its `status`.
    Json post(const std::string& url, const std::string& bearer, Strings arguments = {}) const
    {
        arguments.insert(arguments.begin(), {"-s", "--noproxy", "*", "-X", "POST", "-w", "\n%{http_code}",
                                             "-H", "Authorization: Bearer " + bearer, url});
        const Strings lines = split(execute("curl", arguments).out, '\n');
        Json answer = Json::parse(lines.front());
        answer["status"] = std::stoi(lines.back());
        return answer;
    }
};

} // namespace

class EventTriggersTest : public QObject {
    Q_OBJECT

private slots:
    void mistakesAreRefusedWhenATriggerIsAdded()
    {
        const Project box;
        box.add("taken", "a.yaml", {"--webhook"});
        for (const auto& [arguments, message] : std::vector<std::pair<Strings, std::string>>{
                 {{"x", "a.yaml"}, "one of --cron, --folder"},
                 {{"x", "a.yaml", "--webhook", "--folder", "."}, "one of --cron"},
                 {{"x", "a.yaml", "--cron", "@daily"}, "needs a time zone"},
                 {{"x", "a.yaml", "--webhook", "--zone", "UTC"}, "--zone goes with --cron"},
                 {{"x", "a.yaml", "--folder", "nowhere"}, "Cannot read the folder"},
                 {{"x", "a.yaml", "--folder", ".", "--settle", "-1"}, "`settle` is a number"},
                 {{"x", "a.yaml", "--folder", ".", "--pass", "gieven"}, "Did you mean 'given'"},
                 {{"x", "a.yaml", "--folder", ".", "--pass", "given=size"}, "It has: path, name"},
                 {{"x", "a.yaml", "--folder", ".", "--pass", "rate"}, "must be a number"},
                 {{"x", "a.yaml", "--alias", "churn"}, "MODEL@ALIAS"},
                 {{"x", "a.yaml", "--webhook", "-p", "note=lost.txt"}, "lost.txt"},
                 {{"x", "a.yaml", "--webhook", "--overlap", "never"}, "queue, skip, allow"},
                 {{"x", "lost.yaml", "--webhook"}, "lost.yaml"},
                 {{"a b", "a.yaml", "--webhook"}, "cannot be a name"},
                 {{"taken", "a.yaml", "--webhook"}, "already"}}) {
            Strings command{"triggers", "add"};
            command.insert(command.end(), arguments.begin(), arguments.end());
            const Finished refused = box.trainyard(command);
            CHECK_CONTAINS(refused.err, message);
            QCOMPARE(refused.exitCode, 2);
        }
        CHECK_EQUAL(box.json({"triggers", "list"}).size(), 1);
    }

    void aScheduleIsEditedPausedAndDeleted()
    {
        const Project box;
        const Json added =
            box.add("monthly", "a.yaml",
                    {"--cron", "0 6 1 * *", "--zone", "Asia/Kolkata", "--pass", "given", "-p", "rate=2"});
        CHECK_EQUAL(added["next"].size(), 5);
        CHECK_CONTAINS(box.trainyard({"triggers", "show", "monthly"}).out, added["next"][4]["text"]);
        CHECK_CONTAINS(added["next"][0]["text"], "-01T06:00:00+05:30");

        const Json edited =
            box.json({"triggers", "edit", "monthly", "--zone", "UTC", "--name", "first", "--unset", "rate"});
        CHECK_CONTAINS(edited["next"][0]["text"], "-01T06:00:00+00:00");
        CHECK_EQUAL(Json({edited["id"], edited["params"], edited["pass"]}),
                    Json::array({added["id"], Json::object(), Json{{"given", "time"}}}));
        CHECK_EQUAL(box.json({"triggers", "pause", "first"})["next"], Json::array());
        box.json({"triggers", "fire", "first", "time=2020-01-01"});
        CHECK_EQUAL(box.outcomes("first", 1), successes(1));
        CHECK_EQUAL(box.given("first", "given"), Strings{"2020-01-01"});
        box.json({"triggers", "delete", "first"});
        CHECK_EQUAL(box.json({"triggers", "list"}), Json::array());
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 1);
    }

    void onlyAWholeSuccessOfThatPipelineCounts()
    {
        const Project box;
        box.json({"run", "a.yaml"});
        box.add("by-name", "b.yaml", {"--after", "a", "--pass", "given"});
        box.add("by-file", "b.yaml", {"--after", "a.yaml", "--pass", "given"});
        CHECK_CONTAINS(box.add("misspelt", "b.yaml", {"--after", "aa"})["problem"], "has not run");
        box.write("failing.yaml", "version: 1\nname: a\nsteps:\n  x: {uses: command, run: ['false']}\n");
        CHECK_EQUAL(box.json({"run", "failing.yaml"})["state"], "failed");
        box.json({"run", "a.yaml", "--until", "first"});
        Strings runs;
        for (int round = 0; round < 3; ++round) {
            runs.push_back(box.json({"run", "a.yaml"})["id"]);
            box.killEngine();
        }
        for (const auto* name : {"by-name", "by-file"}) {
            CHECK_EQUAL(box.outcomes(name, 3), successes(3));
            CHECK_EQUAL(box.given(name, "given"), runs);
        }
    }

    void aLoopOfPipelinesGoesRoundOnce()
    {
        const Project box;
        box.add("a-to-b", "b.yaml", {"--after", "a"});
        box.add("b-to-a", "a.yaml", {"--after", "b"});
        box.json({"run", "a.yaml"});
        CHECK_EQUAL(box.outcomes("a-to-b", 2), Strings{"succeeded", "skipped"});
        CHECK_CONTAINS(box.history("a-to-b")[1]["reason"], "a-to-b → b-to-a → a-to-b");
        CHECK_EQUAL(box.json({"runs", "list"}).size(), 3);
    }

    void eachMoveOfTheAliasGivesItsVersion()
    {
        const Project box;
        box.write("pipeline.yaml", kRegister);
        box.add("deploy", "a.yaml",
                {"--alias", "churn@champion", "--pass", "given", "--pass", "rate=version"});
        box.run();
        box.run();
        box.json({"models", "alias", "churn@1", "other"});
        box.json({"models", "alias", "churn@2", "champion"});
        box.json({"models", "alias", "churn@1", "champion"});
        box.killEngine();
        CHECK_EQUAL(box.outcomes("deploy", 3), successes(3));
        CHECK_EQUAL(box.given("deploy", "given"), Strings{"churn@1", "churn@2", "churn@1"});
        CHECK_EQUAL(box.given("deploy", "rate"), Json::array({1, 2, 1}));

        box.add("retrain", "pipeline.yaml", {"--alias", "churn@champion"});
        box.json({"models", "alias", "churn@2", "champion"});
        CHECK_EQUAL(box.outcomes("retrain", 2), Strings{"succeeded", "skipped"});
    }

    void aWebhooksSecretOpensOnlyThatWebhook()
    {
        const Project box;
        const Json hook = box.add("hook", "a.yaml", {"--webhook"});
        const Json other = box.add("other", "a.yaml", {"--webhook"});
        box.add("timed", "a.yaml", {"--cron", "@yearly", "--zone", "UTC"});
        const std::string secret = hook["secret"];
        const std::string api = plainText(box.json({"engine", "status"})["url"]) + "/api/v1/";
        for (const auto& url : Strings{other["url"], api + "hooks/timed", api + "hooks/unknown", api + "runs",
                                       api + "engine/stop", api + "triggers/hook/secret"})
            CHECK_EQUAL(box.post(url, secret)["status"], 401);
        CHECK_EQUAL(box.post(api + "triggers", secret, {"-X", "GET"})["status"], 401);
        for (const auto& wrong : {std::string(), secret.substr(1), secret + "0"})
            CHECK_EQUAL(box.post(hook["url"], wrong)["status"], 401);
        QVERIFY(!box.trigger("hook").contains("secret"));
        CHECK_EQUAL(box.post(hook["url"], secret)["status"], 200);
        CHECK_EQUAL(box.post(api + "hooks/hook", secret, {"-d", "any text"})["status"], 200);

        const std::string renewed = box.json({"triggers", "secret", "hook"})["secret"];
        CHECK_EQUAL(box.post(hook["url"], secret)["status"], 401);
        box.json({"triggers", "edit", "hook", "-p", "rate=3"});
        CHECK_EQUAL(box.post(hook["url"], renewed)["status"], 200);
        CHECK_EQUAL(box.outcomes("hook", 3), successes(3));
        box.json({"triggers", "pause", "hook"});
        CHECK_EQUAL(box.post(hook["url"], renewed)["status"], 409);
        box.trainyard({"engine", "stop"});
        CHECK_EQUAL(box.execute("grep", {"-rl", renewed, box.workspace}).out, "");
    }

    void aCallThatIsRepeatedWithItsKeyStartsOneRun()
    {
        const Project box;
        const Json hook = box.add("hook", "a.yaml",
                                  {"--webhook", "--pass", "given=month", "--pass", "rate", "-p", "rate=5"});
        const auto call = [&](const std::string& key, const std::string& body) {
            return box.post(hook["url"], hook["secret"],
                            {"-H", "Idempotency-Key: " + key, "--data-binary", body});
        };
        const std::string january = R"({"month": "jan", "note": "other.txt"})";
        const Json first = call("k1", january);
        box.killEngine();
        box.trainyard({"engine", "start"});
        CHECK_EQUAL(call("k1", january)["run"], first["run"]);
        CHECK_EQUAL(call("k1", R"({"month": "feb"})")["status"], 409);
        CHECK_CONTAINS(call("k2", "{}")["error"], "needs the member 'month'");
        CHECK_EQUAL(call("k2", "month=feb")["status"], 400);
        box.write("large.json", std::string(std::size_t{1024} * 1024 + 1, ' '));
        CHECK_EQUAL(call("k2", "@large.json")["status"], 413);
        CHECK_EQUAL(call("k2", R"({"month": "feb", "rate": 0.5})")["status"], 200);

        CHECK_EQUAL(box.outcomes("hook", 2), successes(2));
        CHECK_EQUAL(box.given("hook", "given"), Strings{"jan", "feb"});
        CHECK_EQUAL(box.given("hook", "rate"), Json::array({5, 0.5}));
        CHECK_EQUAL(box.given("hook", "note"), Strings(2, "note.txt"));
    }

    void aPipelineThatCallsItsOwnWebhookRunsOnce()
    {
        const Project box;
        box.write(
            "pipeline.yaml",
            "version: 1\nparams: {url: x, secret: x}\nsteps:\n  call:\n    uses: command\n    cache: false\n"
            "    run: [curl, -sf, --noproxy, '*', -d, '', --oauth2-bearer, '${{ params.secret }}', '${{ "
            "params.url }}']\n");
        const Json hook = box.add("hook", "pipeline.yaml", {"--webhook"});
        box.json({"triggers", "edit", "hook", "-p", "url=" + plainText(hook["url"]), "-p",
                  "secret=" + plainText(hook["secret"])});
        box.post(hook["url"], hook["secret"]);
        CHECK_EQUAL(box.outcomes("hook", 2), Strings{"succeeded", "skipped"});
    }
};

QTEST_GUILESS_MAIN(EventTriggersTest)
#include "test_event_triggers.moc"
