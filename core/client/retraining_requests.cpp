#include "client/retraining_requests.h"

#include "base/process.h"
#include "contract/notices.h"
#include "contract/triggers.h"
#include "pipeline/endpoint_options.h"
#include "pipeline/importers/importers.h"
#include "pipeline/names.h"
#include "pipeline/yaml_writer.h"
#include "protocol/unfinished_files.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

constexpr auto kRetrainingTemplate =
    R"(# Each new file in the folder starts this. Only a model that beats the champion on rows that neither has
# seen gets a tenth of the requests, and only one that does well there becomes the champion.
version: 1
name: retrain-%1
steps:
  load:
    uses: table.read
    with:
      path: %2
  split:
    uses: table.split
    inputs: {table: load.table}
  train:
    uses: train.trees
    inputs: {train: split.train, validation: split.validation}
    with:
      target: %3
      ignore_case: true
      ignore: %4
  evaluate:
    uses: model.evaluate
    inputs: {model: train.model, table: split.test}
  gate:
    uses: model.gate
    inputs: {evaluation: evaluate.evaluation}
    with:
      beat: %1@champion
  register:
    uses: model.register
    inputs: {model: train.model, evaluation: gate.evaluation}
    with:
      name: %5
      aliases: [champion]
  deploy:
    uses: model.deploy
    inputs: {version: register.version}
    with:
      endpoint: %5
      percent: 10
)";

std::string pipelineText(const RetrainingSetup& setup)
{
    const auto text = [](const std::string& value) {
        return flowYaml(yamlText(templateSource({{{}, value}})));
    };
    Strings ignored;
    std::ranges::transform(setup.ignore, std::back_inserter(ignored), text);
    return phrase(kRetrainingTemplate, setup.endpoint,
                  text(setup.folder.lexically_proximate(setup.file.parent_path())), text(setup.target),
                  "[" + join(ignored) + "]", text(setup.endpoint));
}

void check(EngineClient& client, const RetrainingSetup& setup, const std::string& trigger)
{
    for (const auto& fault : {endpointNameFault(setup.endpoint), identifierFault(setup.endpoint)}) {
        if (fault)
            throw badInput(*fault);
    }
    if (client.isRemote())
        throw badInput(Tr::tr("The engine watches the folder, so set this up on the engine's machine."));
    if (!fs::is_directory(setup.folder))
        throw badInput(Tr::tr("%1 is not a folder.", setup.folder));
    if (trimmed(setup.target).empty())
        throw badInput(Tr::tr("Name the column to predict."));
    if (!setup.file.lexically_relative(setup.folder).native().starts_with(".."))
        throw badInput(Tr::tr("The pipeline's file cannot be inside the folder of data."));
    if (fs::exists(setup.file))
        throw Error(ErrorCode::Conflict, Tr::tr("%1 exists already.", setup.file));
    for (const auto& other : client.call(api::listTriggers)) {
        if (other.definition.name == trigger)
            throw Error(ErrorCode::Conflict, Tr::tr("There is a trigger named '%1' already.", trigger));
    }
}

} // namespace

RetrainingResult setUpRetraining(EngineClient& client, RetrainingSetup setup)
{
    const std::string name = "retrain-" + setup.endpoint;
    if (setup.folder.empty())
        throw badInput(Tr::tr("Name the folder where the files arrive."));
    setup.folder = (fs::absolute(setup.folder) / "").lexically_normal().parent_path();
    setup.file = setup.file.empty() ? setup.folder.parent_path() / (name + ".yaml")
                                    : fs::absolute(setup.file).lexically_normal();
    check(client, setup, name);
    const std::string text = pipelineText(setup);
    requireValid(readPipeline({text, setup.file}), setup.file);
    if (!setup.webhook.empty())
        client.call(api::saveChannel, {name, {.webhook = setup.webhook, .path = environmentValue("PATH")}});

    replaceFile(setup.file, text);
    const api::TriggerDefinition definition{
        .name = name,
        .file = setup.file.native(),
        .kind = "folder",
        // Its runs write no file, so files that come during them are no loop.
        .source = {{"folder", setup.folder.native()}, {"loop_limit", 0}},
        .searchPath = environmentValue("PATH")};
    client.call(api::createTrigger, {{definition, randomHex(16)}});

    RetrainingResult made{setup.file, name};
    const auto isData = [](const fs::directory_entry& entry) {
        return !isHiddenOrUnfinished(entry.path().filename().native());
    };
    if (std::any_of(fs::directory_iterator(setup.folder), {}, isData))
        made.run = client.call(api::fireTrigger, {.trigger = name, .idempotencyKey = "first"}).run;
    return made;
}

} // namespace trainyard
