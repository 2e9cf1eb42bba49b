#include "engine/endpoints/endpoints.h"

#include "base/clock.h"
#include "engine/batch_prediction.h"
#include "engine/endpoints/endpoint_calls.h"
#include "engine/endpoints/monitoring.h"
#include "engine/lineage.h"
#include "pipeline/endpoint_options.h"
#include "pipeline/tr.h"
#include "protocol/free_ports.h"
#include "protocol/model_reference.h"
#include "tasks/background.h"

namespace trainyard {
namespace {

constexpr auto kFrontJobFile = "job.json";

// The model gets that share, and the others keep theirs in proportion.
Json trafficWith(const Json& traffic, const std::string& model, int percent)
{
    Json shares = Json::array();
    double total = 0;
    for (const auto& share : traffic) {
        if (plainText(share.at("model")) != model && percent < 100)
            total += shares.emplace_back(share).at("percent").get<double>();
    }
    if (shares.empty() && percent < 100)
        throw badInput(Tr::tr("The endpoint has no other version to take the other %1%.", 100 - percent));
    // Rounding the running sum keeps the total exact.
    double sum = 0;
    int given = 0;
    for (auto& share : shares) {
        sum +=
            total > 0 ? share.at("percent").get<double>() / total : 1.0 / static_cast<double>(shares.size());
        const int upTo = static_cast<int>(std::lround(sum * (100 - percent)));
        share["percent"] = upTo - std::exchange(given, upTo);
    }
    shares.push_back({{"model", model}, {"percent", percent}});
    return shares;
}

int percentIn(const Json& value)
{
    if (!value.is_number_integer() || value < 0 || value > 100)
        throw badInput(Tr::tr("A share of the traffic is a whole number from 0 to 100, not %1.",
                              shortened(jsonText(value))));
    return value;
}

Json changedTraffic(Registry& registry, const Json& traffic, const Json& change)
{
    const auto spelled = [&](const std::string& typed) {
        const ModelReference reference(typed);
        const ModelVersion version = registry.resolve(typed);
        return reference.number() ? version.reference() : phrase("%1@%2", version.name, reference.wanted);
    };
    if (change.contains("model"))
        return trafficWith(traffic, spelled(change.at("model")),
                           percentIn(change.value("percent", Json(100))));
    if (change.contains("percent"))
        throw badInput(Tr::tr("Name the model that is to get this share of the traffic."));
    Json shares;
    int total = 0;
    for (const auto& share : change.value("traffic", traffic)) {
        shares.push_back(
            {{"model", spelled(share.at("model"))}, {"percent", percentIn(share.at("percent"))}});
        total += share.at("percent").get<int>();
    }
    if (total != 100)
        throw badInput(shares.empty() ? Tr::tr("A new endpoint needs a `model`.")
                                      : Tr::tr("The shares add up to %1, not to 100.", total));
    return shares;
}

} // namespace

Endpoints::Endpoints(Services& services)
    : m_services(services), m_files(services.artifacts, [this] { applyChecked(); })
{
    m_checking.callOnTimeout([this] { checkDue(); });
}

Endpoints::~Endpoints()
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

bool Endpoints::load(const std::string& name)
{
    auto row =
        m_services.database.query("SELECT traffic, settings, token FROM endpoints WHERE name = ?", name);
    if (!row.next())
        return false;
    Endpoint& endpoint = m_endpoints[name];
    std::tie(endpoint.traffic, endpoint.settings, endpoint.token) =
        std::tuple(row.json(0), changedEndpointSettings(row.json(1), {}), row.text(2));
    return true;
}

void Endpoints::start()
{
    for (auto row = m_services.database.query("SELECT name FROM endpoints"); row.next();)
        load(row.text(0));
    followAliases();
}

void Endpoints::followAliases()
{
    for (auto& [name, endpoint] : m_endpoints) {
        try {
            apply(name, false);
        } catch (const std::exception& error) {
            endpoint.failure = error.what();
        }
    }
}

ServedModel Endpoints::served(const std::string& reference, int percent)
{
    const ModelVersion version = m_services.registry.resolve(reference);
    return {version.name, version.version, m_services.artifacts.path(version.digest), percent,
            missingWordsIn(lineageOf(m_services, version))};
}

bool Endpoints::filesAreIntact(Endpoint& endpoint, bool warm)
{
    warm = std::exchange(endpoint.awaitsFiles, {}).value_or(false) || warm;
    endpoint.damage.clear();
    for (const auto& share : endpoint.traffic) {
        const ModelVersion version = m_services.registry.resolve(share.at("model"));
        if (const auto intact = m_files.isIntact(version.digest); !intact)
            endpoint.awaitsFiles = warm;
        else if (!*intact)
            endpoint.damage = Tr::tr(
                "The stored files of %1@%2 are missing or damaged. Run its pipeline again to restore them.",
                version.name, version.version);
    }
    return !endpoint.awaitsFiles && endpoint.damage.empty();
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

bool Endpoints::isCheckingFiles(const std::string& name) const
{
    if (!at(name).damage.empty())
        throw Error(ErrorCode::Conflict, at(name).damage);
    return at(name).awaitsFiles.has_value();
}

void Endpoints::apply(const std::string& name, bool warm)
{
    Endpoint& endpoint = m_endpoints.at(name);
    // Until then, it serves what it has been serving.
    if (!filesAreIntact(endpoint, warm))
        return;
    EndpointConfig config{.name = name,
                          .folder = m_services.workspace.root() / "endpoints" / name,
                          .token = endpoint.settings.at("open") == true ? "" : endpoint.token,
                          .settings = endpoint.settings};
    config.settings["workspace"] = m_services.workspace.root();
    for (const auto& share : endpoint.traffic) {
        const ServedModel model = served(share.at("model"), share.at("percent"));
        const auto twin = std::ranges::find(config.models, model.reference(), &ServedModel::reference);
        twin == config.models.end() ? config.models.push_back(model) : void(twin->percent += model.percent);
    }
    config.generation = digestOf(jsonText(config));
    config.warm = warm;
    if (config.generation == endpoint.config.generation && !warm)
        return;
    for (const char* key : {"host", "port"}) {
        if (member(config.settings, key) != member(endpoint.config.settings, key))
            stopFront(endpoint);
    }
    endpoint.config = config;
    endpoint.nextCheck = 0;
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
    front->state() == QProcess::NotRunning ? front->deleteLater() : front->closeWriteChannel();
}

void Endpoints::propose(const std::string& name, const Json& change)
{
    if (const auto fault = endpointNameFault(name))
        throw badInput(*fault);
    const Endpoint known =
        m_endpoints.contains(name) ? m_endpoints.at(name) : Endpoint{.token = randomHex(48)};
    Json settings = changedEndpointSettings(known.settings, member(change, "settings"));
    settings.emplace("port", freePorts(1).front());
    if (change.contains("path") && settings.contains("command"))
        settings["path"] = change.at("path").get<std::string>();
    const Json traffic = changedTraffic(m_services.registry, known.traffic, change);
    Endpoint& endpoint = m_endpoints[name] = known;
    std::tie(endpoint.traffic, endpoint.settings, endpoint.failure) = std::tuple(traffic, settings, "");
    apply(name, true);
}

void Endpoints::settle(const std::string& name, bool keep)
{
    if (!m_endpoints.contains(name))
        return;
    Endpoint& endpoint = m_endpoints.at(name);
    if (keep) {
        m_services.database.execute(
            "INSERT INTO endpoints (name, traffic, settings, token) VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT DO UPDATE SET traffic = ?2, settings = ?3",
            name, endpoint.traffic, endpoint.settings, endpoint.token);
        announce();
    } else if (load(name)) {
        apply(name, false);
    } else {
        remove(name);
    }
}

void Endpoints::remove(const std::string& name)
{
    at(name);
    const fs::path folder = m_services.workspace.root() / "endpoints" / name;
    if (QProcess* front = m_endpoints.at(name).front) {
        stopFront(m_endpoints.at(name));
        // So that its address is free, and its logs are not written again.
        if (!front->waitForFinished(300))
            front->kill();
    }
    m_endpoints.erase(name);
    m_services.database.execute("DELETE FROM endpoints WHERE name = ?", name);
    m_services.database.execute("DELETE FROM endpoint_alerts WHERE endpoint = ?", name);
    removeTree(folder);
    announce();
}

void Endpoints::checkDue()
{
    for (auto& [name, endpoint] : m_endpoints) {
        if (const double window = endpoint.settings.at("window"); now() >= endpoint.nextCheck) {
            const bool first = std::exchange(endpoint.nextCheck, HUGE_VAL) == 0;
            const auto schedule = [this, name = name, window](double took) {
                if (m_endpoints.contains(name))
                    m_endpoints.at(name).nextCheck = now() + std::clamp(window / 24, 1.0, 900.0) + 20 * took;
            };
            // Not at once, when the versions may be starting.
            if (first)
                schedule(0);
            else
                runInBackground(
                    this, [&services = m_services, name = name] { return checkForAlerts(services, name); },
                    [schedule, began = now()](const Result<Json>&) { schedule(now() - began); });
        }
    }
    if (m_endpoints.empty())
        m_checking.stop();
}

Json Endpoints::view(const std::string& name) const
{
    const Endpoint& endpoint = at(name);
    const std::string host = reachableHost(endpoint.settings);
    auto stored = m_services.database.query("SELECT alerting FROM endpoints WHERE name = ?", name);
    return {{"name", name},
            {"url", phrase("http://%1:%2%3", contains(host, ':') ? "[" + host + "]" : host,
                           plainText(endpoint.settings.at("port")), predictPath(name))},
            {"traffic", endpoint.traffic},
            {"settings", endpoint.settings},
            {"alerting", stored.next() ? stored.json(0) : Json::array()},
            {"failure", endpoint.failure},
            {"damage", endpoint.damage}};
}

void Endpoints::announce()
{
    m_services.events.publish({}, [] { return Json{{"type", "endpoints"}}; });
}

} // namespace trainyard
