#include "contract/model_reference.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoint_update.h"
#include "features/endpoints/endpoints.h"
#include "features/endpoints/feature.h"
#include "features/endpoints/labels.h"
#include "features/registry/model_signatures.h"
#include "model_format/endpoint_contract.h"
#include "pipeline/endpoint_options.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/engine_steps.h"
#include "scheduler/step_outputs.h"
#include "store/access.h"

namespace trainyard {
namespace {

api::DeployRequest requestOf(const AttemptContext& context)
{
    const Json& with = context.step->with;
    api::DeployRequest request{
        .model = plainText(with.contains("model") ? with.at("model") : context.inputs.at("version").value),
        .percent = with.at("percent").get<int>(),
        .shadow = with.value("shadow", false)};
    for (const auto& [values, options] :
         {std::pair(&request.settings, &endpointOptions()), {&request.rules, &rolloutOptions()}}) {
        for (const auto& option : *options) {
            if (with.contains(option.name))
                (*values)[option.name] = with.at(option.name);
        }
    }
    if (const Environment& caller = context.job->submission.environment;
        caller.contains("PATH") && with.contains("command"))
        request.path = caller.at("PATH");
    return request;
}

// Fits the change to what this run has done with the version's aliases. Returns why it is refused, if it is.
std::string heedRegistry(const AttemptContext& context, const std::string& endpoint, EndpointChange& change)
{
    Registry& registry = context.storage->registry;
    const ModelVersion version = registry.resolve(change.request.model.value_or(""));
    if (const std::string block = registry.blockOf(version.digest); !block.empty())
        return blockedText(version, block);
    const auto plan = EndpointState::read(context.storage->database, endpoint);
    const bool partly = isRollout(context.step->with);
    for (const auto& entry : registry.historyOfRun(version, context.run)) {
        const std::string reference = phrase("%1@%2", version.name, entry.alias);
        const auto holder = registry.find(reference);
        if (entry.kind == HistoryKind::Refused)
            return plainText(member(entry.cause.evidence, "summary"));
        if (entry.kind == HistoryKind::Proposed && holder && holder->version != version.version &&
            !contains(change.aliases, entry.alias)) {
            change.aliases.push_back(entry.alias);
            change.stale = change.stale || holder->version != entry.previous;
        }
        if (entry.kind != HistoryKind::Moved || entry.cause.step == context.record.step ||
            entry.alias == kDefaultAlias)
            continue;
        if (plan && plan->follows(reference) && partly && entry.previous != 0)
            throw badInput(
                Tr::tr("%1 cannot get only a part of the traffic: this run has moved %2 to it, which the "
                       "endpoint follows. Connect the register step's `version` to this step, so that the "
                       "alias waits for the rollout.",
                       version.reference(), reference));
        // Naming the version would stop the endpoint from following the alias, which may have moved on.
        if (plan ? plan->follows(reference) : partly)
            change.request.model = reference;
    }
    return {};
}

std::string outcomeText(const api::Endpoint& endpoint, const std::string& model, const std::string& version)
{
    const auto& rollout = endpoint.rollout;
    if (rollout && endpoint.nextCandidate && endpoint.nextCandidate->candidate == version)
        return Tr::tr("%1 waits for the rollout of %2 at %3 to end.", version, rollout->candidate,
                      endpoint.url);
    if (rollout && rollout->state == RolloutState::Running && rollout->candidate == version)
        return (rollout->shadow ? Tr::tr("%1 gets copies of the requests to %2.", version, endpoint.url)
                                : Tr::tr("%1 has %2% of %3.", version, rollout->percent, endpoint.url)) +
               " " + rollout->reason;
    return Tr::tr("%1 is served at %2.", model, endpoint.url);
}

class DeployAttempt : public Attempt {
public:
    DeployAttempt(Endpoints& endpoints, AttemptContext context, Reports reports, QObject* parent)
        : Attempt(std::move(context), std::move(reports), parent), m_endpoints(endpoints)
    {
    }

private:
    void launch() override
    {
        try {
            begin();
        } catch (const std::exception&) {
            fail(std::current_exception());
        }
    }

    void begin()
    {
        Storage& storage = *context().storage;
        const auto rights = Access(storage.database).rightsOf(context().run);
        if (!rights.mayPromote)
            throw Error(ErrorCode::Forbidden, Tr::tr("Only a run that a promoter has started may deploy."));
        const std::string name = context().step->with.at("endpoint");
        EndpointChange change{requestOf(context()),
                              {.step = context().record.step, .author = rights.author, .mayPromote = true}};
        const std::string version = storage.registry.resolve(change.request.model.value_or("")).reference();
        if (const std::string refusal = heedRegistry(context(), name, change); !refusal.empty()) {
            conclude([refusal](const AttemptContext& ended) -> AttemptResult {
                logLine(ended, refusal);
                return {State::Rejected, refusal};
            });
            return;
        }
        const auto report =
            [&endpoints = m_endpoints, name, version,
             model = change.request.model.value_or("")](const AttemptContext& ended) -> AttemptResult {
            const api::Endpoint endpoint = endpointStatus(endpoints, name);
            logLine(ended, outcomeText(endpoint, model, version));
            writeFile(ended.output("url"), endpoint.url);
            return {.outputs = storeOutputs(ended)};
        };
        m_update = std::make_unique<EndpointUpdate>(m_endpoints, name, change,
                                                    [this, report](const std::exception_ptr& failure) {
                                                        failure ? fail(failure) : conclude(report);
                                                    });
        // A timer cannot count further than some weeks.
        if (const double seconds = context().step->timeout; seconds > 0 && seconds < INT32_MAX / 1000)
            QTimer::singleShot(static_cast<int>(seconds * 1000), this, [this] { giveUp(); });
    }

    void cancelled() override { giveUp(); }

    void giveUp()
    {
        if (!m_update || m_update->isOver())
            return;
        m_update.reset();
        fail(std::make_exception_ptr(changeStopped()));
    }

    void fail(const std::exception_ptr& failure)
    {
        conclude([failure](const AttemptContext&) -> AttemptResult { std::rethrow_exception(failure); });
    }

    void conclude(const std::function<AttemptResult(const AttemptContext&)>& work)
    {
        finishWith(std::bind_front(runEngineStep, work), Lane::Waiting);
    }

    Endpoints& m_endpoints;
    std::unique_ptr<EndpointUpdate> m_update;
};

AttemptResult readLabelledRequests(Endpoints& endpoints, const AttemptContext& context)
{
    const Json& with = context.step->with;
    const auto rows =
        writeLabelledTable(endpoints, with.at("endpoint"), with.at("details"), context.output("table"));
    logLine(context, Tr::tr("%1 labelled rows", rows));
    return {.outputs = storeOutputs(context)};
}

} // namespace

void addEndpointSteps(Extensions& extensions, Endpoints& endpoints)
{
    extensions.handlers["model.deploy"].createAttempt =
        [&endpoints](AttemptContext context, Attempt::Reports reports, QObject* parent) {
            return new DeployAttempt(endpoints, std::move(context), std::move(reports), parent);
        };
    extensions.handlers["endpoint.labels"].run = std::bind_front(readLabelledRequests, std::ref(endpoints));
}

std::string contractVeto(Storage& storage, const std::string& reference, const std::string& digest)
{
    for (const auto& endpoint : callOnMainThread([&] { return EndpointStore(storage.database).all(); })) {
        if (!EndpointState{endpoint}.follows(reference))
            continue;
        const bool language = isLanguageModel(storage.artifacts.path(digest));
        if (const auto holder = callOnMainThread([&] { return storage.registry.find(reference); });
            holder && !EndpointConfig{.settings = endpoint.settings}.hasOwnServer() &&
            isLanguageModel(storage.artifacts.path(holder->digest)) != language)
            return Tr::tr(
                "it would break the contract of the endpoint %1, as only one of the two is a language model",
                endpoint.name);
        if (language || endpoint.contract.is_null() || !runnableFiles(storage.artifacts, digest))
            continue;
        if (const std::string breach = contractBreach(endpoint.contract, provideSignature(storage, digest));
            !breach.empty())
            return Tr::tr("it would break the contract of the endpoint %1, as %2", endpoint.name, breach);
    }
    return {};
}

} // namespace trainyard
