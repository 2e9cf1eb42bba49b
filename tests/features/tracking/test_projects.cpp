#include "contract/tracking.h"
#include "pipeline/project_name.h"
#include "store/migrations.h"
#include "store/project_store.h"
#include "support/sweeps.h"

using namespace trainyard;

class ProjectsTest : public QObject {
    Q_OBJECT

private slots:
    void aProjectIsTheRepositoryOrElseTheFolder()
    {
        const Sandbox box;
        box.write("home/.git/HEAD", "");
        box.write("home/vision/.git/HEAD", "");
        box.write("home/try/.git", phrase("gitdir: %1/worktrees/try\n", box.path("home/vision/.git")));
        const QByteArray home = qgetenv("HOME");
        const auto restore = qScopeGuard([&] { qputenv("HOME", home); });
        qputenv("HOME", box.path("home").c_str());
        for (const auto* folder :
             {"home/vision", "home/vision/", "home/vision/deep/inside", "home/try/inside"})
            CHECK_EQUAL(projectNameOf(box.path(folder)), "vision");
        CHECK_EQUAL(projectNameOf(box.path("home/notes/speech")), "speech");
        CHECK_EQUAL(projectNameOf("/"), "");
    }

    void earlierRunsGetTheFolderOfTheirFile()
    {
        const Sandbox box;
        Database database(box.path("old.db"));
        const Strings& all = schemaMigrations();
        migrate(database, {all.begin(), std::ranges::find_if(all, [](const std::string& script) {
                               return script.find("ADD COLUMN project") != std::string::npos;
                           })});
        for (const auto& [file, source] : {std::pair("/projects/José's/pipeline.yaml", "pipeline"),
                                           {"/elsewhere/José's/(command)", "pipeline"},
                                           {"/a/a/a", "pipeline"},
                                           {"/pipeline.yaml", "pipeline"},
                                           {"/logs/run1", "tensorboard"}})
            database.execute(
                "INSERT INTO runs (id, pipeline, file, params, retry_of, state, reason, cancelling, "
                "started, ended, source) VALUES (?1, 'p', ?1, '{}', '', 'succeeded', '', 0, 1, 2, ?2)",
                std::string(file), std::string(source));
        migrate(database);
        const Json projects = api::encode(storedProjects(database));
        CHECK_EQUAL(fieldOfEach(projects, "name"), Strings{"a", "José's"});
        CHECK_EQUAL(fieldOfEach(projects, "runs"), {1, 2});
    }

    void projectsFilterRunsModelsAndEndpoints()
    {
        const Sandbox box;
        const std::string own = "José's [project]";
        registerModel(box, "near");
        registerModel(box, "far", {"--project", "other"});
        box.json({"endpoints", "deploy", "front", "far@1"});
        const Json command = box.trainyard({"run", "--json", "--", "false"}).json();
        CHECK_EQUAL(command.at("project"), own);

        const auto listed = [&](Strings arguments, const std::string& project) {
            arguments.insert(arguments.end(), {"--project", project});
            return box.json(arguments);
        };
        CHECK_EQUAL(fieldOfEach(listed({"runs", "list"}, "."), "project"), Strings{own, own});
        CHECK_EQUAL(listed({"runs", "table"}, "other").at("total"), 1);
        CHECK_EQUAL(fieldOfEach(listed({"models", "list"}, own), "name"), Strings{"near"});
        CHECK_EQUAL(fieldOfEach(listed({"models", "names"}, "other"), "name"), Strings{"far"});
        CHECK_EQUAL(fieldOfEach(listed({"endpoints", "list"}, "other"), "name"), Strings{"front"});
        CHECK_EQUAL(listed({"endpoints", "list"}, own), Json::array());
        CHECK_CONTAINS(listed({"runs", "list"}, "othre").at("error"), "Did you mean 'other'?");

        // A retry stays where its run was moved to, and models and endpoints follow their run.
        box.json({"runs", "move", command.at("id"), "third"});
        CHECK_EQUAL(box.json({"runs", "retry", command.at("id")}).at("project"), "third");
        box.json({"runs", "move", listed({"runs", "list"}, "other").at(0).at("id"), "third"});
        const Json projects = box.json({"projects", "list"});
        CHECK_EQUAL(fieldOfEach(projects, "name"), Strings{own, "third"});
        CHECK_EQUAL(projects.at(1).at("runs"), 3);
        CHECK_EQUAL(projects.at(1).at("endpoints"), Strings{"front"});
    }

    void theDefaultColumnsAreTheValidationMetricAndWhatDiffers()
    {
        const Sandbox box;
        const auto client = clientOf(box);
        const auto columnsOf = [&](const Strings& runs) {
            return client->call(api::queryRuns, {{.runs = runs, .defaultColumns = true}}).columns;
        };
        const Strings sweep{runSweep(box, 1, 2), runSweep(box, 3, 2)};
        CHECK_EQUAL(columnsOf(sweep), Strings{"last:val/loss", "param:rate"});
        CHECK_CONTAINS(box.trainyard({"runs", "table"}).out, "last:val/loss  param:rate");
        CHECK_EQUAL(box.json({"runs", "table"}).at("columns"), Json::array());
        const std::string trainer =
            runReporting(box, {Json{{"loss", 1}, {"eval_runtime", 2}, {"eval_loss", 3}, {"eval_f1", 4}}});
        CHECK_EQUAL(columnsOf({trainer}), Strings{"last:eval_loss"});
        const std::string plain =
            runReporting(box, {Json{{"train/loss", 1}, {"lr", 2}, {"layers/grad_norm/00.val", 3}}});
        CHECK_EQUAL(columnsOf({plain}), Strings{"last:train/loss"});
        CHECK_EQUAL(columnsOf({}),
                    Strings{"last:eval_loss", "last:val/loss", "last:train/loss", "param:rate"});
        QVERIFY(!contains(client->call(api::listRunColumns).metrics, "layers/grad_norm/00.val"));

        box.json({"runs", "delete", sweep[0]});
        box.json({"runs", "rename", plain, "best"});
        CHECK_EQUAL(fieldOfEach(box.json({"runs", "table"}).at("rows"), "label"),
                    Strings{"best", "sweep #3", "sweep #2"});
    }
};

QTEST_GUILESS_MAIN(ProjectsTest)
#include "test_projects.moc"
