#include "pipeline/triggers/trigger_kinds.h"

#include "base/files.h"
#include "pipeline/names.h"
#include "pipeline/triggers/schedule.h"
#include "protocol/bucket.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

using enum SettingType;

std::string wholePath(const std::string& folder, const std::string& path)
{
    const fs::path whole = (fs::path(folder) / path).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

void finishSchedule(Json& settings, const std::string& /*folder*/)
{
    std::string cron = plainText(settings.at("cron"));
    std::string zone = plainText(settings.at("zone"));
    // As Vertex AI and Kubernetes write it.
    if (cron.starts_with("TZ=") || cron.starts_with("CRON_TZ=")) {
        const auto end = std::min(cron.find_first_of(" \t"), cron.size());
        const std::string named = zoneNamed(cron.substr(0, end).substr(cron.find('=') + 1));
        if (!zone.empty() && zoneNamed(zone) != named)
            throw badInput(Tr::tr("The schedule has two time zones: %1 and %2.", named, zone));
        zone = named;
        cron = trimmed(cron.substr(end));
    }
    [[maybe_unused]] const Cron checked(cron);
    if (zone.empty()) {
        throw badInput(Tr::tr("A schedule needs a time zone. This machine's is %1.",
                              QTimeZone::systemTimeZoneId().toStdString()));
    }
    settings.update({{"cron", cron}, {"zone", zoneNamed(zone)}});
    [[maybe_unused]] const Schedule limited(settings);
}

TriggerKind scheduleKind()
{
    return {
        "schedule",
        Tr::tr("On a schedule"),
        "triggers",
        "skip",
        {{"cron", Text, Tr::tr("Cron expression"),
          Tr::tr("Minute, hour, day of the month, month and day of the week, as in 30 6 * * mon-fri.")},
         {"zone", Zone, Tr::tr("Time zone"), Tr::tr("UTC or a place, such as Europe/Berlin."), ""},
         {"missed",
          Choice,
          Tr::tr("Missed times"),
          Tr::tr(
              "After the machine was off or asleep: run the latest time, all of them (up to 100), or none."),
          "latest",
          {"latest", "all", "none"}},
         {"start", Text, Tr::tr("Not before"), Tr::tr("A day or a time, such as 2027-03-28 14:05."), ""},
         {"end", Text, Tr::tr("Not after"), Tr::tr("A day or a time, such as 2027-03-28 14:05."), ""}},
        {{"time", "2026-01-01T06:00:00+01:00"}, {"date", "2026-01-01"}},
        finishSchedule,
        [](const Json& settings) {
            return Tr::tr("%1 in %2", plainText(settings.at("cron")), plainText(settings.at("zone")));
        }};
}

void finishFolder(Json& settings, const std::string& folder)
{
    settings["folder"] = wholePath(folder, settings.at("folder"));
    if (plainText(settings.at("pattern")).find('/') != std::string::npos)
        throw badInput(Tr::tr("A pattern is for a file's name, so it cannot have a '/'."));
}

TriggerKind folderKind()
{
    return {
        "folder",
        Tr::tr("When a file arrives"),
        "folder",
        "queue",
        {{"folder", Folder, Tr::tr("Folder"), Tr::tr("Each new file in it starts one run.")},
         {"pattern", Text, Tr::tr("File names"), Tr::tr("A pattern such as *.csv."), "*"},
         {"settle", Number, Tr::tr("Quiet seconds"),
          Tr::tr("How long a file that is written in place must stay unchanged. One that is renamed in "
                 "counts at once."),
          10},
         {"loop_limit", Number, Tr::tr("Loop limit"),
          Tr::tr("Pause when files have appeared during this many of its own runs in a row; 0 for never."),
          25},
         {"existing", Flag, Tr::tr("Existing files"),
          Tr::tr("Also run for the files that are there already."), false}},
        {{"path", "/example.csv"}, {"name", "example.csv"}},
        finishFolder,
        [](const Json& settings) {
            return Tr::tr("A new file %1/%2", plainText(settings.at("folder")),
                          plainText(settings.at("pattern")));
        }};
}

void finishBucket(Json& settings, const std::string& /*folder*/)
{
    settings["bucket"] = Bucket(plainText(settings.at("bucket")), {}).url();
}

TriggerKind bucketKind()
{
    return {
        "bucket",
        Tr::tr("When an object arrives in a bucket"),
        "folder",
        "queue",
        {{"bucket", Text, Tr::tr("Bucket"),
          Tr::tr("s3://BUCKET/PREFIX or gs://BUCKET/PREFIX. Each new or changed object below it starts one "
                 "run.")},
         {"objects", Text, Tr::tr("Object names"), Tr::tr("A pattern such as *.csv."), "*"},
         {"every", Number, Tr::tr("Seconds between looks"), Tr::tr("Each look lists the whole prefix."), 60}},
        {{"url", "s3://example/example.csv"}, {"name", "example.csv"}},
        finishBucket,
        [](const Json& settings) {
            return Tr::tr("A new object %1/%2", plainText(settings.at("bucket")),
                          plainText(settings.at("objects")));
        }};
}

void finishSuccess(Json& settings, const std::string& folder)
{
    if (const std::string named = settings.at("after"); namesPipelineFile(named))
        settings["after"] = wholePath(folder, named);
}

TriggerKind successKind()
{
    return {"success",
            Tr::tr("When a pipeline succeeds"),
            "succeeded",
            "queue",
            {{"after", SettingType::Pipeline, Tr::tr("After pipeline"),
              Tr::tr("The other pipeline's name, or the path of its file.")}},
            {{"run", "0123456789"}},
            finishSuccess,
            [](const Json& settings) { return Tr::tr("A success of %1", plainText(settings.at("after"))); }};
}

void finishAlias(Json& settings, const std::string& /*folder*/)
{
    const Strings parts = split(plainText(settings.at("alias")), '@');
    if (parts.size() != 2)
        throw badInput(Tr::tr("Write the alias as MODEL@ALIAS, such as churn@champion."));
    for (const auto& fault : {identifierFault(parts[0]), aliasFault(parts[1])}) {
        if (fault)
            throw badInput(*fault);
    }
}

TriggerKind aliasKind()
{
    return {"alias",
            Tr::tr("When an alias moves"),
            "models",
            "queue",
            {{"alias", Text, Tr::tr("Alias"), Tr::tr("MODEL@ALIAS, such as churn@champion.")}},
            {{"model", "example@1"}, {"version", "1"}},
            finishAlias,
            [](const Json& settings) { return Tr::tr("A move of %1", plainText(settings.at("alias"))); }};
}

TriggerKind driftKind()
{
    return {.name = "drift",
            .title = Tr::tr("When an endpoint's requests drift"),
            .icon = "endpoints",
            .overlap = "skip",
            .settings = {{"drift", Text, Tr::tr("Endpoint"),
                          Tr::tr("Each alert of skew or drift at it starts one run.")}},
            .values = {{"model", "example@1"}, {"endpoint", "example"}, {"alert", "skew of age (0.4)"}},
            .describe = [](const Json& settings) {
                return Tr::tr("An alert at %1", plainText(settings.at("drift")));
            }};
}

TriggerKind webhookKind()
{
    return {.name = "webhook",
            .title = Tr::tr("When a webhook is called"),
            .icon = "webhook",
            .overlap = "queue",
            .describe = [](const Json&) { return Tr::tr("A call of its webhook"); }};
}

} // namespace

bool namesPipelineFile(const std::string& text)
{
    return contains(Strings{".yaml", ".yml", ".json"}, lowered(fs::path(text).extension().native()));
}

const std::vector<TriggerKind>& triggerKinds()
{
    static const std::vector<TriggerKind> kinds = {scheduleKind(), folderKind(),  bucketKind(), successKind(),
                                                   aliasKind(),    webhookKind(), driftKind()};
    return kinds;
}

const TriggerKind& triggerKind(const std::string& name)
{
    Strings names;
    for (const auto& kind : triggerKinds()) {
        if (kind.name == name)
            return kind;
        names.push_back(kind.name);
    }
    throw badInput(Tr::tr("There is no kind of trigger '%1'.", shortened(name)) + suggestion(name, names));
}

} // namespace trainyard
