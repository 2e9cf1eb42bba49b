#include "charts/chart_layout.h"

#include "charts/run_comparison.h"
#include "contract/metric_names.h"
#include "contract/training_steps.h"
#include "kit/text.h"
#include "pipeline/instance_names.h"
#include "protocol/readings.h"
#include "protocol/trainer_orders.h"

#include <QCollator>
#include <QRegularExpression>

#include <set>

namespace trainyard {
namespace {

// The other built-in steps report single values, which their nodes and the run's tables show.
bool makesCurves(const std::string& uses)
{
    return !uses.starts_with("table.") && !uses.starts_with("model.") && !uses.starts_with("images.");
}

// The timeline, the leaderboard or the evaluation shows it.
bool hasOwnView(const std::string& name, const std::string& uses)
{
    return isBuiltInTrainer(uses) &&
           std::ranges::any_of(
               std::array{"timeline/", "traffic/", "cv_", kMemberLossPrefix, kMemberWeightPrefix},
               [&](const char* prefix) { return name.starts_with(prefix); });
}

using CurvesByName = std::map<std::string, std::vector<ChartLayout::Curve>>;

// A heat map for each family, from the step's lowest rank.
void addHeatMaps(ChartLayout& plan, const api::SeriesSource& source, bool namesStep)
{
    const std::size_t index = plan.sources.size() - 1;
    const ChartedRun& run = plan.runs[plan.sources[index].run];
    std::map<std::string, std::vector<ChartLayout::Curve>> families;
    for (const std::string& name : source.names) {
        if (const auto family = layerFamilyOf(name))
            families[*family].push_back({index, name});
    }
    for (auto& [family, layers] : families) {
        const std::string key = join({family, run.id, source.step}, " ");
        if (std::ranges::find(plan.entries, key, &ChartLayout::Entry::name) != plan.entries.end())
            continue;
        std::ranges::stable_sort(layers, {}, [start = family.size() + 1](const ChartLayout::Curve& layer) {
            return parseInteger(split(layer.variant.substr(start), '.').front()).value_or(INT64_MAX);
        });
        QStringList title{qs(family)};
        if (plan.runs.size() > 1)
            title << run.label;
        if (namesStep)
            title << qs(source.step);
        plan.entries.push_back({key, title.join(", "), QStringLiteral("layers"), std::move(layers), true});
        plan.hasMetrics = true;
    }
}

bool hasLayers(const api::SeriesSource& source)
{
    return std::ranges::any_of(source.names,
                               [](const std::string& name) { return layerFamilyOf(name).has_value(); });
}

// Without its family and its number.
QString layerLabel(const std::string& name)
{
    static const QRegularExpression lead(QStringLiteral(R"(^layers/\w+/(\d+\.(?=.))?)"));
    return qs(name).remove(lead);
}

void addSource(ChartLayout& plan, CurvesByName& byName, std::size_t run, const api::SeriesSource& source,
               const ChartOptions& options)
{
    plan.sources.push_back({run, source.step, source.rank, source.gpus, source.fromLog});
    const std::size_t index = plan.sources.size() - 1;
    for (const std::string& name : source.names) {
        if (isReadingName(name)) {
            const auto at = name.find('@');
            byName[name.substr(0, at)].push_back({index, at == std::string::npos ? "" : name.substr(at)});
        } else if (makesCurves(source.uses) && !hasOwnView(name, source.uses) && !layerFamilyOf(name)) {
            auto& curves = byName[name];
            const auto* earlier = curves.empty() ? nullptr : &plan.sources[curves.back().source];
            if (options.allRanks || !earlier || earlier->run != run ||
                earlier->step != plan.sources[index].step)
                curves.push_back({index, {}});
            plan.hasMetrics = true;
        }
    }
}

bool isTwin(const ChartLayout::Curve& curve)
{
    return !curve.variant.empty() && curve.variant[0] != '@';
}

// In one run, a metric and its validation twin share a chart: loss and val_loss, or train/loss and eval/loss.
void pairValidation(CurvesByName& byName)
{
    static const QRegularExpression validation(
        QStringLiteral("^(?:validation|valid|val|eval)([_/])(?!(?:validation|valid|val|eval)[_/])(.+)"));
    std::erase_if(byName, [&](const auto& entry) {
        const auto parts = validation.match(qs(entry.first));
        if (!parts.hasMatch())
            return false;
        QStringList names{"train" + parts.captured(1) + parts.captured(2), parts.captured(2)};
        // A Trainer's train_loss is one mean over the whole training.
        if (entry.first == "eval_loss")
            names.swapItemsAt(0, 1);
        for (const QString& name : names) {
            const auto twin = byName.find(name.toStdString());
            if (twin == byName.end() || isTwin(twin->second.back()) || isReadingName(twin->first))
                continue;
            for (const auto& curve : entry.second)
                twin->second.push_back({curve.source, entry.first});
            return true;
        }
        return false;
    });
}

// The loss's group comes first and the machine second, so that both are in view. Numbers in names sort by
// value.
void sortEntries(std::vector<ChartLayout::Entry>& entries)
{
    const auto isLoss = [](const ChartLayout::Entry& entry) {
        return entry.title.contains("loss", Qt::CaseInsensitive);
    };
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::ranges::sort(entries, [&](const auto& one, const auto& other) {
        if (one.group != other.group)
            return one.group.isEmpty() || (!other.group.isEmpty() && collator(one.group, other.group));
        if (isReadingName(one.name) && isReadingName(other.name))
            return std::ranges::find(kReadingFields, one.name.substr(kReadingPrefix.size())) <
                   std::ranges::find(kReadingFields, other.name.substr(kReadingPrefix.size()));
        return isLoss(one) != isLoss(other) ? isLoss(one) : collator(one.title, other.title);
    });
    auto leader = std::ranges::find_if(entries, isLoss);
    if (leader == entries.end())
        leader = std::ranges::find_if(entries, [](const auto& entry) { return !isReadingName(entry.name); });
    const QString first = leader == entries.end() ? QString() : leader->group;
    const auto rest =
        std::ranges::stable_partition(entries, [&](const auto& entry) { return entry.group == first; });
    std::ranges::stable_partition(rest, [](const auto& entry) { return isReadingName(entry.name); });
}

QString gpuLabel(const ChartLayout::Source& source, const std::string& variant)
{
    for (const auto& gpu : source.gpus) {
        if (gpu.uuid == variant.substr(1))
            return ChartLayout::tr("GPU %1").arg(gpu.index);
    }
    return qs(variant.substr(1, 12));
}

void averageSeeds(std::vector<Trace>& traces, const QStringList& groups)
{
    std::vector<Trace> means;
    for (qsizetype i = 0; i < groups.size(); ++i) {
        if (groups.indexOf(groups[i]) < i)
            continue;
        std::vector<const Trace*> members;
        for (qsizetype other = i; other < groups.size(); ++other) {
            if (groups[other] == groups[i])
                members.push_back(&traces[static_cast<std::size_t>(other)]);
        }
        means.push_back(members.size() == 1 ? *members[0] : Trace::meanOf(members));
        means.back().label =
            members.size() == 1
                ? groups[i]
                : ChartLayout::tr("%1 (%2 runs)").arg(groups[i], QString::number(members.size()));
        means.back().isBaseline = std::ranges::any_of(members, &Trace::isBaseline);
    }
    traces = std::move(means);
}

} // namespace

ChartLook readingLook(std::string_view name)
{
    constexpr double kGibibyte = 1U << 30U;
    const std::array<ChartLook, 6> looks = {
        {{.title = ChartLayout::tr("GPU utilisation, %"), .ceiling = 100},
         {.title = ChartLayout::tr("GPU memory, GiB"), .unit = kGibibyte, .ceiling = 0},
         {.title = ChartLayout::tr("GPU power, W"), .ceiling = 0},
         {.title = ChartLayout::tr("GPU temperature, °C")},
         {.title = ChartLayout::tr("CPU, %"), .ceiling = 100},
         {.title = ChartLayout::tr("Memory, GiB"), .unit = kGibibyte, .ceiling = 0}}};
    const auto known = std::ranges::find(kReadingFields, name.substr(kReadingPrefix.size()));
    return known == kReadingFields.end() ? ChartLook{qs(std::string(name))}
                                         : looks.at(static_cast<std::size_t>(known - kReadingFields.begin()));
}

ChartLayout ChartLayout::fetch(EngineClient& client, const std::vector<ChartedRun>& runs,
                               const ChartOptions& options)
{
    ChartLayout plan{runs};
    CurvesByName byName;
    std::vector<api::RunDetails> details;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const auto sources = client.call(api::listSeries, {runs[run].id});
        const auto isChosen = [&](const api::SeriesSource& source) {
            return !options.step.empty() && liesIn(source.step, options.step) && makesCurves(source.uses);
        };
        const bool narrowed = std::ranges::any_of(sources, isChosen);
        const bool trains = std::ranges::any_of(
            sources, [](const api::SeriesSource& source) { return makesCurves(source.uses); });
        std::set<std::string> layered;
        for (const auto& source : sources) {
            if (hasLayers(source))
                layered.insert(source.step);
        }
        for (const auto& source : sources) {
            if (narrowed ? !isChosen(source) : trains && !makesCurves(source.uses))
                continue;
            addSource(plan, byName, run, source, options);
            addHeatMaps(plan, source, layered.size() > 1);
        }
        if (options.overSeeds)
            details.push_back(client.call(api::getRunDetails, {runs[run].id}));
    }
    plan.seedGroups = seedGroupsOf(details);
    if (runs.size() == 1)
        pairValidation(byName);
    for (auto& [name, curves] : byName) {
        const bool isReading = isReadingName(name);
        const auto slash = name.find('/');
        plan.entries.push_back({name, isReading ? readingLook(name).title : qs(name),
                                isReading                    ? tr("Machine")
                                : slash == std::string::npos ? QString()
                                                             : qs(name.substr(0, slash)),
                                std::move(curves)});
    }
    sortEntries(plan.entries);
    return plan;
}

std::vector<api::CurveAddress> ChartLayout::addressesOf(const Entry& entry) const
{
    std::vector<api::CurveAddress> addresses;
    for (const auto& [index, variant] : entry.curves) {
        const Source& source = sources[index];
        addresses.push_back({.run = runs[source.run].id,
                             .step = source.step,
                             .name = isTwin({index, variant}) ? variant : entry.name + variant,
                             .rank = source.rank});
    }
    return addresses;
}

ChartContent ChartLayout::contentOf(const Entry& entry, const api::ChartData& answer) const
{
    std::map<std::size_t, std::set<std::string>> stepsByRun;
    std::set<int> ranks;
    for (const auto& curve : entry.curves) {
        stepsByRun[sources[curve.source].run].insert(sources[curve.source].step);
        ranks.insert(sources[curve.source].rank);
    }
    ChartContent content{answer.from, answer.to};
    const auto addresses = addressesOf(entry);
    if (entry.isHeatMap) {
        for (std::size_t i = 0; i < addresses.size(); ++i) {
            Trace& layer = content.traces.emplace_back(Trace::of(answer.curves.at(i)));
            layer.address = addresses[i];
            layer.label = layerLabel(addresses[i].name);
        }
        return content;
    }
    const auto fromLog =
        static_cast<std::size_t>(std::ranges::count_if(entry.curves, [&](const Curve& curve) {
            return sources[curve.source].fromLog && !isReadingName(entry.name);
        }));
    content.remark = logRemark(fromLog, entry.curves.size());
    QStringList groups;
    for (std::size_t i = 0; i < entry.curves.size(); ++i) {
        const auto& [index, variant] = entry.curves[i];
        const Source& source = sources[index];
        const ChartedRun& run = runs[source.run];
        QStringList parts;
        if (stepsByRun[source.run].size() > 1)
            parts << qs(source.step);
        if (ranks.size() > 1)
            parts << tr("rank %1").arg(source.rank);
        if (!variant.empty())
            parts << (isTwin(entry.curves[i]) ? tr("validation") : gpuLabel(source, variant));
        else if (parts.empty() && isTwin(entry.curves.back()))
            parts << tr("training");
        if (source.fromLog && fromLog > 0 && fromLog < entry.curves.size())
            parts << tr("log");

        Trace& trace = content.traces.emplace_back(Trace::of(answer.curves.at(i)));
        trace.address = addresses[i];
        trace.label = (runs.size() > 1 ? QStringList(run.label) + parts : parts).join(", ");
        trace.colour = runs.size() > 1 ? run.colour : static_cast<int>(i);
        trace.dashed = runs.size() > 1 && i > 0 && sources[entry.curves[i - 1].source].run == source.run;
        trace.isBaseline = runs.size() > 1 && run.isBaseline && !trace.dashed;
        if (!seedGroups.empty())
            groups << (QStringList(seedGroups[static_cast<qsizetype>(source.run)]) + parts).join(", ");
    }
    if (!groups.empty())
        averageSeeds(content.traces, groups);
    return content;
}

} // namespace trainyard
