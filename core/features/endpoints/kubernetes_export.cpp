#include "features/endpoints/kubernetes_export.h"

#include "base/content/digest.h"
#include "model_format/model_files.h"
#include "protocol/bucket.h"
#include "protocol/depot_wire.h"
#include "protocol/worker_job.h"
#include "qt/tr.h"

#include <QByteArray>

namespace trainyard {
namespace {

constexpr int kPodPort = 8080;
// Beside a user's own server, out of the way of the ports that servers commonly take.
constexpr int kSidecarPort = 18'080;
// A ConfigMap takes 1 MiB, and `kubectl apply` keeps a copy in an annotation of 256 KiB.
constexpr std::uint64_t kLargestEmbedded = 180'000;

class Manifests {
public:
    explicit Manifests(const std::string& endpoint)
        : m_name("trainyard-" + lowered(replaced(endpoint, "_", "-")))
    {
        while (m_name.ends_with('-'))
            m_name.pop_back();
    }

    void add(const char* version, const char* kind, const std::string& suffix, Json object)
    {
        object.update({{"apiVersion", version},
                       {"kind", kind},
                       {"metadata", {{"name", m_name + suffix}, {"labels", labels()}}}});
        m_items.push_back(std::move(object));
    }

    Json mount(const std::string& path, Json volume)
    {
        const std::string name = phrase("volume-%1", pod["volumes"].size());
        volume["name"] = name;
        pod["volumes"].push_back(std::move(volume));
        return container["volumeMounts"].emplace_back(Json{{"name", name}, {"mountPath", path}});
    }

    void mountFiles(const std::string& path, const std::string& suffix, Json configMap)
    {
        add("v1", "ConfigMap", suffix, std::move(configMap));
        mount(path, {{"configMap", {{"name", m_name + suffix}}}});
    }

    const std::string& name() const { return m_name; }
    Json labels() const { return {{"app.kubernetes.io/name", m_name}}; }
    Json list() const { return {{"apiVersion", "v1"}, {"kind", "List"}, {"items", m_items}}; }

    Json pod;
    Json container;

private:
    std::string m_name;
    Json m_items;
};

// Gives where the pod has it.
std::string addModel(Manifests& manifests, const ServedModel& model, std::size_t number,
                     const std::string& storage, const Environment& credentials)
{
    std::string inPod = phrase("/models/%1", number);
    const auto files = stampsBelow(model.path);
    std::uint64_t size = 0;
    for (const auto& file : files)
        size += file.name.empty() || contains(file.name, '/') ? kLargestEmbedded + 1 : file.size;
    if (storage.empty() && size > kLargestEmbedded)
        throw badInput(
            Tr::tr("%1 does not fit in a ConfigMap. Give a bucket as `storage`, and it is copied there.",
                   model.reference()));
    if (storage.empty()) {
        Json data;
        for (const auto& file : files)
            data[file.name] = QByteArray::fromStdString(readFile(fs::path(model.path) / file.name))
                                  .toBase64()
                                  .toStdString();
        manifests.mountFiles(inPod, phrase("-model-%1", number), {{"binaryData", data}});
        return inPod;
    }
    const Bucket copy = Bucket(storage, credentials) / fs::path(model.path).filename();
    copy.upload(model.path);
    manifests.pod["initContainers"].push_back(
        {{"name", phrase("model-%1", number)},
         {"image", "rclone/rclone:1.68"},
         {"args", {"copy", copy.remote(), inPod}},
         {"volumeMounts", Json::array({manifests.mount(inPod, {{"emptyDir", Json::object()}})})}});
    return inPod;
}

Json variableFromSecret(const Manifests& manifests, const std::string& variable, const std::string& key)
{
    return {{"name", variable},
            {"valueFrom", {{"secretKeyRef", {{"name", manifests.name()}, {"key", key}}}}}};
}

Json readinessProbe(const std::string& path, int port)
{
    return {{"httpGet", {{"path", path}, {"port", port}}}, {"periodSeconds", 2}};
}

void addFront(Manifests& manifests, EndpointConfig config, int port)
{
    std::tie(config.folder, config.token, config.standalone) = std::tuple("/tmp", "", true);
    // A pod is ready only once its models have loaded.
    config.warm = true;
    config.rollout = {};
    config.settings.update(
        {{"host", "0.0.0.0"}, {"port", port}, {"min_replicas", 1}, {"max_replicas", 1}, {"log_sample", 0}});
    for (const char* ofThisMachine : {"path", "workspace", "gpu_variables", "cpus"})
        config.settings.erase(ofThisMachine);
    const std::string job = jsonText(WorkerJob{"endpoint.serve", {{"config", config}}}.toJson(), 1);
    manifests.mountFiles("/config", "", {{"data", {{"job.json", job}}}});
    manifests.container["command"] = Strings{"trainyard-endpoint", "/config/job.json"};
    // So that applying another version starts new pods.
    manifests.container["env"].push_back(
        {{"name", "TRAINYARD_GENERATION"}, {"value", digestOf(job).substr(0, 16)}});
    if (!config.setting("open", false))
        manifests.container["env"].push_back(
            variableFromSecret(manifests, "TRAINYARD_ENDPOINT_TOKEN", "token"));
    manifests.container["ports"] = Json::array({{{"name", "http"}, {"containerPort", port}}});
    manifests.container["readinessProbe"] = readinessProbe("/v2/health/ready", port);
    manifests.pod["containers"].push_back(manifests.container);
}

// It takes the container that has the model and the GPU, and leaves a small one for the front.
void addOwnServer(Manifests& manifests, const EndpointConfig& config)
{
    if (!config.settings.contains("image") || config.models.size() > 1)
        throw badInput(
            Tr::tr("An endpoint with your own server is exported when it has an `image`, and one version."));
    Json server = std::exchange(manifests.container, {{"name", "endpoint"},
                                                      {"image", manifests.container.at("image")},
                                                      {"resources", {{"requests", {{"cpu", "100m"}}}}}});
    const auto variables = servingVariables(config, config.models[0], config.models[0].path, kPodServerPort);
    server.update({{"name", "server"},
                   {"image", config.settings.at("image")},
                   {"readinessProbe", readinessProbe(variables.at("AIP_HEALTH_ROUTE"), kPodServerPort)}});
    for (const auto& [name, value] : variables)
        server["env"].push_back({{"name", name}, {"value", value}});
    for (const auto& [variable, name] : config.secrets())
        server["env"].push_back(variableFromSecret(manifests, variable, name));
    if (config.settings.contains("command"))
        server["command"] = config.settings.at("command");
    manifests.pod["containers"].push_back(server);
    // Other pods could otherwise reach the server at this pod's address.
    const Json onlyTheFront = {{"ports", Json::array({{{"port", kSidecarPort}}})}};
    manifests.add("networking.k8s.io/v1", "NetworkPolicy", "",
                  {{"spec",
                    {{"podSelector", {{"matchLabels", manifests.labels()}}},
                     {"policyTypes", Strings{"Ingress"}},
                     {"ingress", Json::array({onlyTheFront})}}}});
}

} // namespace

Json kubernetesManifests(EndpointConfig config, const std::string& image, const std::string& storage,
                         const Environment& credentials)
{
    Manifests manifests(config.name);
    if (config.rollout.shadow)
        std::erase_if(config.models, [&](const ServedModel& model) {
            return model.reference() == config.rollout.candidate;
        });
    const int port = config.hasOwnServer() ? kSidecarPort : kPodPort;
    manifests.container = {
        {"name", "endpoint"}, {"image", image}, {"resources", {{"requests", {{"cpu", "1"}}}}}};
    if (config.setting("gpu", false))
        manifests.container["resources"]["limits"]["nvidia.com/gpu"] = "1";
    for (std::size_t number = 0; ServedModel & model : config.models) {
        if (!config.hasOwnServer() && !requireModelFiles(model.path).isOwn())
            throw badInput(Tr::tr("%1 is not a built-in model, so a pod needs its own server for it. Deploy "
                                  "it with --image first.",
                                  model.reference()));
        model.path = addModel(manifests, model, number++, storage, credentials);
        model.signature.clear();
    }
    if (config.hasOwnServer())
        addOwnServer(manifests, config);
    addFront(manifests, config, port);

    const Json scraped = {{"prometheus.io/scrape", "true"}, {"prometheus.io/port", toText(port)}};
    manifests.add("apps/v1", "Deployment", "",
                  {{"spec",
                    {{"selector", {{"matchLabels", manifests.labels()}}},
                     {"template",
                      {{"metadata", {{"labels", manifests.labels()}, {"annotations", scraped}}},
                       {"spec", manifests.pod}}}}}});
    manifests.add("v1", "Service", "",
                  {{"spec",
                    {{"selector", manifests.labels()},
                     {"ports", Json::array({{{"port", 80}, {"targetPort", "http"}}})}}}});
    Json metrics = Json::array(
        {{{"type", "Resource"},
          {"resource",
           {{"name", "cpu"}, {"target", {{"type", "Utilization"}, {"averageUtilization", 70}}}}}}});
    metrics.push_back(
        {{"type", "Pods"},
         {"pods",
          {{"metric", {{"name", "num_requests_waiting"}}},
           {"target",
            {{"type", "AverageValue"}, {"averageValue", numberText(config.setting<double>("scale_at"))}}}}}});
    manifests.add("autoscaling/v2", "HorizontalPodAutoscaler", "",
                  {{"spec",
                    {{"scaleTargetRef",
                      {{"apiVersion", "apps/v1"}, {"kind", "Deployment"}, {"name", manifests.name()}}},
                     {"minReplicas", std::max(1, config.setting<int>("min_replicas"))},
                     {"maxReplicas", config.setting<int>("max_replicas")},
                     {"metrics", metrics}}}});
    return manifests.list();
}

} // namespace trainyard
