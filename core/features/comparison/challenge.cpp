#include "features/comparison/challenge.h"

#include "contract/model_reference.h"
#include "features/comparison/comparison.h"
#include "features/comparison/requirements.h"
#include "features/registry/alias_guard.h"
#include "pipeline/requirement.h"
#include "protocol/worker_job.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/engine_steps.h"

namespace trainyard {
namespace {

class Challenge {
public:
    Challenge(const AttemptContext& context, const Json& evaluation)
        : m_context(context),
          m_storage(*context.storage),
          m_with(context.step->with),
          m_evaluation(evaluation),
          m_rival(plainReference(plainText(m_with.at("beat")))),
          m_model(digestAt("model"))
    {
        if (evaluation.value("model", m_model) != m_model)
            throw badInput(Tr::tr("The evaluation is of another model than the one at the input `model`."));
        const Strings parts = split(m_rival == kBaseRival ? "@" + m_rival : m_rival, '@');
        m_verdict = {.model = parts.at(0),
                     .alias = parts.at(1),
                     .candidate = api::textOrNull(m_model),
                     .level = m_with.value("level", kUsualLevel),
                     .margin = member(m_with, "margin"),
                     .metric = member(m_with, "metric"),
                     .rows = member(evaluation, "rows")};
    }

    GateVerdict decide()
    {
        if (m_rival == kBaseRival)
            compareWith(baseModelOf(m_storage, m_model, Tr::tr("its base")));
        else
            challengeHolder();
        Strings unmet = unmetRequirements(m_context, m_evaluation, m_comparison);
        if (!unmet.empty())
            m_verdict.passed = false;
        for (auto& failure : unmet)
            failure += ".";
        m_findings.insert(m_findings.begin(), unmet.begin(), unmet.end());
        m_verdict.summary = join(m_findings, " ");
        return m_verdict;
    }

private:
    void challengeHolder()
    {
        Registry& registry = m_storage.registry;
        const auto [champion, block] =
            callOnMainThread([&] { return std::pair(registry.find(m_rival), registry.blockOf(m_model)); });
        if (champion)
            m_verdict.baselineVersion = champion->version;
        if (champion && champion->digest == m_model)
            report(Tr::tr("This model is %1 already, so only the requirements apply.", m_rival), true);
        else if (!block.empty())
            report(Tr::tr("%1, and this is the same model. It stays out until a person runs `trainyard "
                          "models allow`.",
                          block),
                   false);
        else if (!champion)
            admitFirstVersion();
        else if (const std::string obstacle = obstacleTo(*champion); !obstacle.empty())
            report(Tr::tr("This model cannot take the place of %1: %2.", m_rival, obstacle), false);
        else
            compareWith(comparedModelOf(m_storage, *champion));
    }

    // The digest of that input, or else the one that the evaluation names for it.
    std::string digestAt(const std::string& port) const
    {
        const auto input = m_context.inputs.find(port);
        return input != m_context.inputs.end() ? input->second.digest : m_evaluation.value(port, "");
    }

    // A misspelt alias must not let every model through.
    void admitFirstVersion()
    {
        const ModelReference rival(m_rival);
        const auto known = callOnMainThread([&]() -> std::optional<RegisteredModel> {
            const auto latest = m_storage.registry.find(rival.name + "@latest");
            if (!latest)
                return std::nullopt;
            RegisteredModel model = m_storage.registry.model(rival.name);
            return model.versions == 1 && latest->digest == m_model ? std::nullopt
                                                                    : std::optional(std::move(model));
        });
        if (!known)
            report(Tr::tr("There is no %1 yet, so only the requirements apply.", m_rival), true);
        else
            report(Tr::tr("%1 has versions, but none has the alias '%2', so there is nothing to compare "
                          "with.%3 Correct "
                          "`beat`, or give a version that alias with `trainyard models alias`.",
                          rival.name, rival.wanted, suggestion(rival.wanted, keysOf(known->aliases))),
                   false);
    }

    std::string obstacleTo(const ModelVersion& champion) const
    {
        return m_model.empty() ? "" : aliasObstacle(m_storage.artifacts, m_model, {}, champion);
    }

    static std::string asSentence(const std::string& text)
    {
        return text.starts_with("the ") ? "T" + text.substr(1) : text;
    }

    void report(const std::string& finding, bool passes)
    {
        m_findings.push_back(asSentence(finding));
        logLine(m_context, m_findings.back());
        if (!passes)
            m_verdict.passed = false;
    }

    void note(const std::string& text)
    {
        m_verdict.notes.push_back(asSentence(text));
        logLine(m_context, std::string(kWorkerWarningPrefix) + asSentence(text));
    }

    void compareWith(const ComparedModel& baseline)
    {
        const std::string table = digestAt("table");
        if (table.empty())
            throw badInput(
                Tr::tr("The evaluation does not say which rows it scored. To beat an alias, make it with "
                       "model.evaluate or predictions.evaluate."));
        Json options = {{"diagrams", false}};
        for (const auto* name : {"metric", "level", "margin", "group", "keep_trained"}) {
            if (m_with.contains(name))
                options[name] = m_with.at(name);
        }
        const api::Comparison& comparison = m_comparison.emplace(std::get<api::Comparison>(compareModels(
            m_storage, {baseline, {"the candidate", m_model, {m_context.inputs.at("evaluation").digest}}},
            table, options)));
        recordScores(comparison);
        for (const auto& text : comparison.notes)
            note(text);

        const bool better = comparison.verdict == api::Verdict::Better;
        report(comparison.summary, better || m_with.contains("margin"));
        if (!better && m_with.contains("margin")) {
            const bool noWorse = comparison.versions[1].noWorse.value_or(false);
            const std::string margin = plainText(m_with.at("margin"));
            report(noWorse ? Tr::tr("It is no worse by more than %1.", margin)
                           : Tr::tr("These rows do not rule out that it is worse by more than %1.", margin),
                   noWorse);
        }
        if (!member(m_with, "slices").empty())
            checkSlices(comparison.id);
    }

    void recordScores(const api::Comparison& comparison)
    {
        m_verdict.metric = comparison.metric;
        m_verdict.rows = comparison.rows;
        m_verdict.verdict = comparison.verdict;
        m_verdict.delta = comparison.delta;
        m_verdict.interval = comparison.interval;
        m_verdict.baselineValue = comparison.versions[0].metrics.at(comparison.metric).value;
        m_verdict.value = comparison.versions[1].metrics.at(comparison.metric).value;
        m_verdict.table = comparison.table;
        m_verdict.leftOut = comparison.leftOut;
        m_verdict.group = comparison.group;
        m_verdict.groups.emplace(comparison.groups);
        m_verdict.resamples = comparison.resamples;
    }

    void checkSlices(const std::string& comparison)
    {
        constexpr std::size_t kMostNamed = 3;
        const double margin = m_with.value("slice_margin", m_with.value("margin", 0.0));
        const api::ComparedSlices view =
            comparedSlices(m_storage, {.id = comparison, .columns = m_with.at("slices")}, margin);
        const std::size_t judged = view.judged;
        std::vector<api::ComparedSlice> failed;
        std::ranges::copy_if(view.slices, std::back_inserter(failed), [](const api::ComparedSlice& slice) {
            return slice.beyondMargin.value_or(false);
        });
        m_verdict.slices = GateSlices{margin, judged, failed};
        if (judged < view.slices.size())
            note(Tr::tr("%1 of the %2 slices have too few rows to be judged.", view.slices.size() - judged,
                        view.slices.size()));
        if (failed.empty() && judged > 0)
            report(Tr::tr("None of %1 slices is clearly worse by more than %2.", judged, margin), true);
        for (std::size_t number = 0; number < std::min(failed.size(), kMostNamed); ++number) {
            const api::ComparedSlice& slice = failed[number];
            report(Tr::tr("Where %1 is %2, %3 goes from %4 to %5 on %6 rows, which is worse by more than %7.",
                          slice.column, shortened(slice.label), view.metric, roundedText(slice.baseline, 3),
                          roundedText(slice.value, 3), slice.rows, margin),
                   false);
        }
        if (failed.size() > kMostNamed)
            report(Tr::tr("So are %1 more slices.", failed.size() - kMostNamed), false);
    }

    const AttemptContext& m_context;
    Storage& m_storage;
    const Json& m_with;
    const Json& m_evaluation;
    std::string m_rival;
    std::string m_model;
    GateVerdict m_verdict;
    std::optional<api::Comparison> m_comparison;
    Strings m_findings;
};

} // namespace

GateVerdict challengeAlias(const AttemptContext& context, const Json& evaluation)
{
    return Challenge(context, evaluation).decide();
}

} // namespace trainyard
