#include "features/endpoints/endpoints.h"

#include "base/clock.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/monitoring.h"
#include "features/endpoints/rollouts.h"
#include "features/registry/batch_prediction.h"
#include "features/registry/lineage.h"
#include "features/registry/model_signatures.h"
#include "model_format/endpoint_contract.h"
#include "pipeline/endpoint_options.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/capacity.h"

namespace trainyard {
namespace {

constexpr auto kFrontJobFile = "job.json";

Pace monitoringPaceOf(const EndpointConfig& config)
{
    return monitoringPace(config.setting<double>("window", 86'400));
}

} // namespace

Endpoints::Endpoints(Storage& storage, EventHub& events, ResourceQueue& queue)
    : m_storage(storage), m_events(events), m_queue(queue), m_files(storage, [this] { applyChecked(); })
{
    events.onModelsChanged([self = QPointer(this)] {
        if (self)
            self->refresh();
    });
    m_checking.callOnTimeout([this] { checkDue(); });
}

void Endpoints::stop()
{
    for (auto& endpoint : m_endpoints)
        stopFront(endpoint.second);
}

const Endpoints::Endpoint& Endpoints::at(const std::string& name) const
{
    if (!m_endpoints.contains(name))
        throw Error(ErrorCode::NotFound,
                    Tr::tr("There is no endpoint '%1'.", shortened(name)) + suggestion(name, names()));
    return m_endpoints.at(name);
}

void Endpoints::start()
{
    for (const auto& record : EndpointStore(m_storage.database).all())
        m_endpoints[record.name].plan.record = record;
    refresh();
}

void Endpoints::refresh()
{
    for (auto& [name, endpoint] : m_endpoints) {
        try {
            if (!endpoint.proposal) {
                reviewRollouts(m_storage, name);
                endpoint.plan = EndpointState::read(m_storage.database, name).value_or(endpoint.plan);
            }
            apply(name, false);
        } catch (const std::exception& error) {
            endpoint.failure = error.what();
        }
    }
}

ServedModel Endpoints::served(const std::string& reference, int percent)
{
    const ModelVersion version = m_storage.registry.resolve(reference);
    const auto threshold = version.threshold.value_or(api::DecisionThreshold());
    return {version.name,
            version.version,
            m_storage.artifacts.path(version.digest),
            percent,
            missingWordsIn(lineageOf(m_storage, version)),
            signatureFolder(m_storage, version.digest),
            isLanguageModel(m_storage.artifacts.path(version.digest)),
            threshold.positive,
            threshold.value};
}

bool Endpoints::filesAreIntact(Endpoint& endpoint, bool warm)
{
    endpoint.damage.clear();
    endpoint.unloadable.clear();
    for (const auto& share : endpoint.plan.traffic()) {
        const ModelVersion version = m_storage.registry.resolve(share.model);
        const auto verdict = m_files.verdictOn(
            version.digest, !EndpointConfig{.settings = endpoint.plan.record.settings}.hasOwnServer());
        if (!verdict)
            endpoint.awaitsFiles = warm;
        else if (!verdict->intact)
            endpoint.damage = Tr::tr(
                "The stored files of %1@%2 are missing or damaged. Run its pipeline again to restore them.",
                version.name, version.version);
        else if (!verdict->unloadable.empty())
            endpoint.unloadable[version.reference()] = verdict->unloadable;
    }
    return !endpoint.awaitsFiles && endpoint.damage.empty();
}

// The main version sets it, provided that all the others can keep it.
void Endpoints::adoptContract(Endpoint& endpoint, const std::vector<ServedModel>& models)
{
    const fs::path main = served(endpoint.plan.mainModel(), 100).signature;
    if (const auto files = findModelFiles(main); !files || files->language)
        return;
    try {
        const Json contract = Contract::of(ModelManifest::read(main));
        const std::string candidate = endpoint.plan.running ? endpoint.plan.running->plan.candidate : "";
        if (std::ranges::any_of(models, [&](const ServedModel& model) {
                return model.reference() != candidate && !contractBreach(contract, model.signature).empty();
            }))
            return;
        endpoint.plan.record.contract = contract;
    } catch (const Error&) {
        // Its manifest cannot be read, which the front will say.
        return;
    }
    if (!endpoint.proposal)
        EndpointStore(m_storage.database).save(endpoint.plan.record);
}

bool Endpoints::hasItsGpu(Endpoint& endpoint, const EndpointConfig& config, bool warm)
{
    if (!endpoint.gpu) {
        endpoint.gpu = std::make_unique<EndpointGpu>(
            m_queue, [this] { QTimer::singleShot(0, this, [this] { applyChecked(); }); });
        endpoint.gpu->recover(fs::path(config.folder) / kFrontJobFile);
    }
    if (endpoint.gpu->follow(config))
        return true;
    endpoint.damage = endpoint.gpu->refusal();
    if (endpoint.damage.empty())
        endpoint.awaitsFiles = warm;
    return false;
}

void Endpoints::applyChecked()
{
    for (auto& [name, endpoint] : m_endpoints) {
        try {
            if (endpoint.awaitsFiles)
                apply(name, *endpoint.awaitsFiles);
        } catch (const std::exception& error) {
            endpoint.failure = error.what();
        }
    }
}

bool Endpoints::isPreparing(const std::string& name) const
{
    if (!at(name).damage.empty())
        throw Error(ErrorCode::Conflict, at(name).damage);
    return at(name).awaitsFiles.has_value();
}

void Endpoints::apply(const std::string& name, bool warm)
{
    Endpoint& endpoint = m_endpoints.at(name);
    // Until then, it serves what it has been serving.
    warm = std::exchange(endpoint.awaitsFiles, {}).value_or(false) || warm;
    if (!filesAreIntact(endpoint, warm))
        return;
    const EndpointRecord& record = endpoint.plan.record;
    EndpointConfig config{.name = name,
                          .folder = m_storage.workspace.root() / "endpoints" / name,
                          .token = record.settings.at("open") == true ? "" : record.token,
                          .settings = record.settings};
    config.settings["workspace"] = m_storage.workspace.root();
    // The front refuses such a version, and goes on with those that it has been serving.
    if (!endpoint.unloadable.empty())
        config.settings["unloadable"] = endpoint.unloadable;
    if (!hasItsGpu(endpoint, config, warm))
        return;
    if (config.setting("gpu", false))
        config.settings["gpu_variables"] = endpoint.gpu->variables();
    for (const auto& share : endpoint.plan.traffic()) {
        const ServedModel model = served(share.model, share.percent);
        const auto twin = std::ranges::find(config.models, model.reference(), &ServedModel::reference);
        twin == config.models.end() ? config.models.push_back(model) : void(twin->percent += model.percent);
    }
    if (config.usesLlama())
        config.settings["cpus"] = availableCpus();
    if (record.contract.is_null() && !config.hasOwnServer())
        adoptContract(endpoint, config.models);
    config.contract = record.contract;
    if (const auto& rollout = endpoint.plan.running)
        config.rollout = {servedIdOf(*rollout), rollout->plan.champion, rollout->plan.candidate,
                          rollout->plan.shadow};
    config.generation = digestOf(jsonText(config));
    config.warm = warm;
    config.newContract = endpoint.proposal && endpoint.proposal->change.request.newContract;
    if (config.generation == endpoint.config.generation && !warm)
        return;
    for (const char* key : {"host", "port"}) {
        if (member(config.settings, key) != member(endpoint.config.settings, key))
            stopFront(endpoint);
    }
    endpoint.config = config;
    // Not at once, when the versions may be starting.
    endpoint.monitoring.due = now() + monitoringPaceOf(config).pause;
    endpoint.judging.due = now() + 1;
    const fs::path file = fs::path(config.folder) / kFrontJobFile;
    fs::create_directories(config.folder);
    replaceFile(file, jsonText(WorkerJob{"endpoint.serve", {{"config", config}, {"file", file}}}.toJson()),
                0600);
    if (endpoint.front)
        endpoint.front->write("\n");
    else
        startFront(name);
    m_checking.start(1000);
    announce();
}

void Endpoints::startFront(const std::string& name)
{
    Endpoint& endpoint = m_endpoints.at(name);
    QProcess* front = endpoint.front = new QProcess(this);
    front->setProgram(siblingProgram("trainyard-endpoint").c_str());
    front->setArguments({(fs::path(endpoint.config.folder) / kFrontJobFile).c_str()});
    front->setProcessChannelMode(QProcess::MergedChannels);
    const auto ended = [this, name, front] {
        const std::string said =
            replaced(std::string(trimmed(front->readAll().toStdString())), kWorkerErrorPrefix, "");
        m_endpoints.at(name).failure = said.empty() ? Tr::tr("Its process has ended.") : said;
        QTimer::singleShot(250, front, [this, name, front] {
            if (m_endpoints.contains(name) && m_endpoints.at(name).front == front)
                front->start();
        });
    };
    connect(front, &QProcess::finished, this, ended);
    front->start();
}

// It answers what it has, and leaves.
void Endpoints::stopFront(Endpoint& endpoint)
{
    QProcess* front = std::exchange(endpoint.front, nullptr);
    if (!front)
        return;
    front->disconnect(this);
    connect(front, &QProcess::finished, front, &QObject::deleteLater);
    front->state() == QProcess::NotRunning ? front->deleteLater() : front->terminate();
}

void Endpoints::propose(const std::string& name, const EndpointChange& change)
{
    m_changing.insert(name);
    if (const auto fault = endpointNameFault(name))
        throw badInput(*fault);
    const EndpointState before = EndpointState::read(m_storage.database, name)
                                     .value_or(EndpointState{{.name = name, .token = randomHex(48)}});
    EndpointState plan = changedState(m_storage.registry, before, change);
    Endpoint& endpoint = m_endpoints[name];
    endpoint.plan = std::move(plan);
    endpoint.proposal = Proposal{before, change};
    endpoint.failure.clear();
    apply(name, true);
}

void Endpoints::settle(const std::string& name, bool keep)
{
    m_changing.erase(name);
    if (!m_endpoints.contains(name))
        return;
    Endpoint& endpoint = m_endpoints.at(name);
    const auto stored = EndpointState::read(m_storage.database, name);
    if (keep && endpoint.proposal) {
        const EndpointChange& change = endpoint.proposal->change;
        requireNotBlocked(m_storage.registry, change);
        if (stored && !stored->isSameAs(endpoint.proposal->before))
            throw Error(ErrorCode::Conflict, Tr::tr("A rollback has changed the endpoint meanwhile."));
        m_storage.database.transaction([&] {
            if (change.cause.step == 0 && change.request.model)
                m_storage.registry.allow(m_storage.registry.resolve(*change.request.model), change.cause);
            endpoint.plan.store(m_storage.database);
        });
    } else if (!stored) {
        remove(name);
        return;
    }
    endpoint.proposal.reset();
    refresh();
    announce();
}

void Endpoints::judgeSoon(const std::string& name)
{
    if (const auto found = m_endpoints.find(name); found != m_endpoints.end())
        found->second.judging.due = found->second.monitoring.due = 0;
}

void Endpoints::remove(const std::string& name)
{
    at(name);
    const fs::path folder = m_storage.workspace.root() / "endpoints" / name;
    if (QProcess* front = m_endpoints.at(name).front) {
        stopFront(m_endpoints.at(name));
        // So that its address is free, and its logs are not written again.
        if (!front->waitForFinished(300))
            front->kill();
    }
    m_endpoints.erase(name);
    EndpointStore(m_storage.database).remove(name);
    removeTree(folder);
    announce();
}

void Endpoints::repeat(const std::string& name, Routine Endpoint::* routine, Pace pace,
                       const std::function<void()>& work)
{
    Routine& state = m_endpoints.at(name).*routine;
    if (state.busy || now() < state.due)
        return;
    state = {HUGE_VAL, true};
    runInBackground(
        this,
        [work] {
            work();
            return true;
        },
        [this, name, routine, pace, began = std::chrono::steady_clock::now()](const Result<bool>&) {
            const double took =
                std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
            if (const auto found = m_endpoints.find(name); found != m_endpoints.end()) {
                Routine& ended = found->second.*routine;
                // Labels that came meanwhile have brought it forward.
                ended = {now() + pace.waitAfter(took, ended.due - now()), false};
            }
        },
        Lane::Long);
}

void Endpoints::checkDue()
{
    for (auto& [name, endpoint] : m_endpoints) {
        if (endpoint.proposal)
            continue;
        repeat(name, &Endpoint::monitoring, monitoringPaceOf(endpoint.config),
               [this, own = name] { checkForAlerts(*this, own); });
        if (const auto& rollout = endpoint.plan.running)
            repeat(name, &Endpoint::judging,
                   {.pause = std::clamp((now() - rollout->started) / 20, 1.0, 60.0)},
                   [this, own = name] { judgeRollout(*this, own); });
    }
    if (m_endpoints.empty())
        m_checking.stop();
}

EndpointFacts Endpoints::facts(const std::string& name) const
{
    const Endpoint& endpoint = at(name);
    const Json& settings = endpoint.plan.record.settings;
    const std::string host = reachableHost(settings);
    EndpointStore store(m_storage.database);
    const auto last = store.rollouts(name, 1);
    const auto waiting = store.rollout(name, RolloutState::Waiting);
    return {
        .endpoint = {.name = name,
                     .url = phrase("http://%1:%2%3", contains(host, ':') ? "[" + host + "]" : host,
                                   plainText(settings.at("port")), predictPath(name)),
                     .traffic = endpoint.plan.traffic(),
                     .settings = settings.get<std::map<std::string, Json>>(),
                     .contract =
                         api::decode<std::optional<api::EndpointContract>>(endpoint.plan.record.contract),
                     .rollout = last.empty() ? std::nullopt : std::optional(rolloutView(last.front(), now())),
                     .nextCandidate = waiting ? std::optional(rolloutView(*waiting, now())) : std::nullopt,
                     .alerting = store.alerting(name)},
        .gpuDelay = endpoint.gpu ? endpoint.gpu->delay() : "",
        .failure = endpoint.failure,
        .damage = endpoint.damage};
}

void Endpoints::announce()
{
    m_events.publish({}, [] { return api::EndpointsEvent(); });
}

} // namespace trainyard
