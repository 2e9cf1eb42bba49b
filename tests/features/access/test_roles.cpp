#include "support/documented_routes.h"
#include "support/sandbox.h"

using namespace trainyard;

namespace {

// An engine that stays up, since a run keeps it busy.
struct Shared : Sandbox {
    Shared() { runText("steps: {wait: {uses: command, run: [sleep, '1000']}}", {"--detach"}); }

    std::string tokenOf(const std::string& role) const
    {
        return json({"tokens", "add", role, "--role", role}).at("token");
    }

    int statusOf(const std::string& token, const std::string& method, const std::string& path,
                 const Json& body = Json::object()) const
    {
        Strings arguments{"-s",
                          "--noproxy",
                          "*",
                          "-o",
                          "/dev/null",
                          "-w",
                          "%{http_code}",
                          "-X",
                          method,
                          "-H",
                          "Authorization: Bearer " + token,
                          url + path};
        if (method != "GET")
            arguments.insert(arguments.end(), {"--json", jsonText(body)});
        return std::stoi(execute("curl", arguments).out);
    }

    std::string url = json({"engine", "start"}).at("url");
};

} // namespace

class RolesTest : public QObject {
    Q_OBJECT

private slots:
    void everyRouteTakesItsRoleAndNoLess()
    {
        const Shared box;
        std::map<Role, std::string> tokens;
        for (const Role role : {Role::Viewer, Role::Runner, Role::Promoter, Role::Admin})
            tokens[role] = box.tokenOf(roleName(role));
        for (const auto& route : documentedRoutes()) {
            const std::string& path = route.path;
            CHECK_EQUAL(box.statusOf("", route.method, path), 401);
            for (const auto& [role, token] : tokens) {
                const int status = box.statusOf(token, route.method, path + "?if_idle=true&run=none");
                QVERIFY2((status == 403) == (role < route.role) && status != 401 && status >= 200,
                         phrase("%1 %2 as %3: %4", route.method, path, roleName(role), status).c_str());
            }
        }
    }

    void onlyAPromoterOrTheirRunMovesAProtectedAlias()
    {
        const Shared box;
        const std::string runner = box.tokenOf("runner");
        const std::string promoter = box.tokenOf("promoter");
        const auto registerAs = [&](const std::string& token, int weights) {
            const Json body = {{"id", randomHex(10)},
                               {"text", phrase(R"(
steps:
  make: {uses: command, outputs: {model: folder}, run: [sh, -c, 'echo %1 > "$0/w"', "${{ outputs.model }}"]}
  register: {uses: model.register, inputs: {model: make.model}, with: {name: own, aliases: [champion]}})",
                                               weights)}};
            box.statusOf(token, "POST", "/api/v1/runs", body);
            return box.json({"runs", "wait", body.at("id")})["steps"]["register"];
        };
        CHECK_EQUAL(registerAs(runner, 1).at("state"), "succeeded");
        CHECK_EQUAL(box.json({"models", "protect", "own@champion"}), Strings{"own@champion"});
        CHECK_CONTAINS(plainText(registerAs(runner, 2).at("reason")), "is protected");
        CHECK_EQUAL(registerAs(promoter, 2).at("state"), "succeeded");
        CHECK_EQUAL(box.json({"models", "history", "own@champion"}).at(0).at("author"), "promoter");

        const Json alias = {{"name", "own"}, {"version", "1"}, {"alias", "champion"}};
        CHECK_EQUAL(box.statusOf(runner, "PUT", "/api/v1/models/own@1/aliases/champion"), 403);
        CHECK_EQUAL(box.statusOf(runner, "POST", "/api/v1/registered-models/own/aliases/champion/rollback"),
                    403);
        CHECK_EQUAL(box.statusOf(runner, "DELETE", "/api/v1/registered-models/own/aliases/champion"), 403);
        CHECK_EQUAL(box.statusOf(runner, "POST", "/api/2.0/mlflow/registered-models/alias", alias), 403);
        CHECK_EQUAL(box.statusOf(runner, "PUT", "/api/v1/models/own@1/aliases/staging"), 200);
        CHECK_EQUAL(box.statusOf(promoter, "POST", "/api/2.0/mlflow/registered-models/alias", alias), 200);
        box.trainyard({"tokens", "revoke", "promoter"});
        CHECK_EQUAL(box.statusOf(promoter, "GET", "/api/v1/runs"), 401);

        Strings audit;
        for (const auto& entry : box.json({"audit", "--limit", "4"}))
            audit.push_back(phrase("%1 %2 %3", plainText(entry.at("caller")), plainText(entry.at("method")),
                                   plainText(entry.at("status"))));
        CHECK_EQUAL(audit,
                    Strings{"(owner) DELETE 200", "promoter POST 200", "runner PUT 200", "runner POST 403"});
    }

    void aStepsTokenReachesOnlyItsRun()
    {
        const Shared box;
        const auto tokenOfAStep = [&] {
            const Json run = box.runText(
                R"(steps: {work: {uses: command, cache: false, outputs: {token: file},
                    run: [sh, -c, 'printenv MLFLOW_TRACKING_TOKEN > "$0"', "${{ outputs.token }}"]}})");
            return std::string(
                trimmed(readFile(plainText(run["steps"]["work"]["outputs"]["token"]["path"]))));
        };
        const std::string own = tokenOfAStep();
        const std::string other = tokenOfAStep();
        const auto idIn = [](const std::string& token) { return token.substr(token.find('.') + 1); };
        for (const auto& [id, status] : {std::pair(idIn(own), 200), std::pair(idIn(other), 403)}) {
            CHECK_EQUAL(box.statusOf(own, "POST", "/api/2.0/mlflow/runs/log-metric",
                                     {{"run_id", id}, {"key", "x"}, {"value", 1}}),
                        status);
            CHECK_EQUAL(box.statusOf(own, "GET", "/api/2.0/mlflow/runs/get?run_id=" + id), status);
            CHECK_EQUAL(
                box.statusOf(own, "PUT", phrase("/api/2.0/mlflow-artifacts/artifacts/%1/artifacts/a", id)),
                status);
            CHECK_EQUAL(
                box.statusOf(own, "GET", phrase("/api/2.0/mlflow-artifacts/artifacts?path=%1/artifacts", id)),
                status);
        }
        CHECK_EQUAL(box.statusOf(replaced(own, idIn(own), idIn(other)), "GET",
                                 "/api/2.0/mlflow/runs/get?run_id=" + idIn(other)),
                    401);
        CHECK_EQUAL(box.statusOf(own, "GET", "/api/v1/runs"), 401);
    }
};

QTEST_GUILESS_MAIN(RolesTest)
#include "test_roles.moc"
